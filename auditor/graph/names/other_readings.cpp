#include "graph/names/other_readings.h"

#include <fmt/format.h>

#include "base/path.h"
#include "base/regex.h"
#include "code/definitions.h"
#include "graph/word_index.h"

namespace checkdocs {
namespace {

// The modules that the repository's own Python imports under a name.
struct CodeAliases {
  explicit CodeAliases(const Codebase& /*code*/) {}
  LazyMap<std::vector<std::string>> meanings;
};

std::vector<std::string> meanings_of(std::string_view alias, const Codebase& code) {
  constexpr size_t most_meanings = 8;
  static const Regex import(R"(\s*(?:from ([\w.]+) )?import ([\w.]+))");
  const std::string ending = fmt::format(" as {}\n", alias);
  std::vector<std::string> meanings;
  for (const File* file : code.view<WordIndex>().files_with(alias, use::token)) {
    const auto text = file->text().view();
    const size_t at = file->language() == Language::python ? text.find(ending) : npos;
    const Match match = at == npos ? Match() : import.match(after_last(text.substr(0, at), "\n"));
    const std::string module = fmt::format("{}{}{}", match[1], match[1].empty() ? "" : ".", match[2]);
    if (match && !holds(meanings, module) && meanings.size() < most_meanings) meanings.push_back(module);
  }
  return meanings;
}

// A file of settings has each part of the name as a key, with either separator between its words.
bool is_key_of_settings(std::string_view name, const Codebase& code) {
  const auto parts = split(name, ".");
  const auto has_keys = [&](const File* file) {
    const bool is_settings = file->language() == Language::yaml || file->language() == Language::toml;
    const std::string text = is_settings ? replace_all(file->text().view(), "-", "_") : "";
    const auto is_key = [&](std::string_view part) {
      return Regex(fmt::format(R"((?m)(^[ \t]*|[\[.]){}[ \t]*[:=.\]])", Regex::escape(part))).is_in(text);
    };
    return !text.empty() && std::ranges::all_of(parts, is_key);
  };
  return parts.size() > 2 && std::ranges::any_of(code.view<WordIndex>().files_with(parts[1], use::any), has_keys);
}

// An application, a fixture and a tree of settings are all apt to be called what their package is.
bool may_be_an_objects(std::string_view name, const Resolution& resolution, const Codebase& code) {
  const std::string& member = resolution.missing;
  const bool is_class = is_upper(member.front()) && !is_variable_name(member);
  if (resolution.owner.kind != Symbol::Kind::module || resolution.owner.name != before(name, ".") || is_class)
    return false;
  const auto namesakes = code.view<Resolver>().resolve(member, {.language = Language::python}).symbols;
  return std::ranges::any_of(namesakes, [](const Symbol& symbol) { return symbol.parent != nullptr; });
}

// Authors write `Class.option` for what its constructor takes, or a class inside it holds, such as a hidden `Impl`.
bool is_held_inside(const Resolution& resolution, const Codebase& code) {
  const Definition* type = resolution.owner.definition;
  if (resolution.owner.kind != Symbol::Kind::type || !type) return false;
  const auto is_option = [&](const Parameter& parameter) { return parameter.name == resolution.missing; };
  return std::ranges::any_of(type->members, [&](const Definition& member) {
    return (member.name == "__init__" && std::ranges::any_of(member.parameters, is_option)) ||
           (resolution.owner.language == Language::python && member.member(resolution.missing)) ||
           (member.is_forward && (code.view<WordIndex>().uses(resolution.missing) & use::definition));
  });
}

// A constructor that takes any keywords knows its options by their strings, or hands them to a base or a helper that
// does.
bool is_keyword_of_its_class(const Resolution& resolution, const Codebase& code) {
  if (resolution.owner.kind != Symbol::Kind::type || !resolution.owner.place) return false;
  const Regex use(fmt::format(R"(kwargs(\.(get|pop|setdefault)\(|\[)["']{}["'])", Regex::escape(resolution.missing)));
  return std::ranges::any_of(code.view<WordIndex>().files_with(resolution.missing, use::string),
                             [&](const File* file) { return use.is_in(file->text().view()); });
}

bool is_cmake_target(std::string_view name, const Resolution& resolution, const Codebase& code) {
  const auto makes_it = [&](const File* file) {
    return file->language() == Language::cmake && find_word(file->text().view(), name) != npos;
  };
  return contains(name, "::") && std::ranges::any_of(code.view<WordIndex>().files_with(resolution.missing), makes_it);
}

// Bindings for other languages repeat the names of the package and its classes.
const File* binding_with(std::string_view name, const Resolution& resolution, const Codebase& code) {
  const auto& words = code.view<WordIndex>();
  const auto with_owner = words.files_with(before(before(name, "."), "::"), use::token);
  for (const File* file : words.files_with(resolution.missing, use::token)) {
    const auto suffix = suffix_of(file->path());
    const bool writes_it_so = contains(name, "::")
                                  ? is_one_of(suffix, {".rs", ".rb", ".php", ".R"})
                                  : is_one_of(suffix, {".go", ".java", ".kt", ".scala", ".cs", ".swift", ".js", ".ts",
                                                       ".jl", ".lua", ".rb", ".proto"});
    if (writes_it_so && holds(with_owner, file)) return file;
  }
  return nullptr;
}

}  // namespace

bool is_found_under_an_alias(std::string_view name, const Codebase& code) {
  const auto alias = before(name, ".");
  if (alias == name) return false;
  const auto& meanings = code.view<CodeAliases>().meanings.get(alias, [&] { return meanings_of(alias, code); });
  return std::ranges::any_of(meanings, [&](const std::string& module) {
    const std::string whole = fmt::format("{}.{}", module, after(name, "."));
    return code.view<Resolver>().resolve(whole, {.language = Language::python}).found();
  });
}

bool may_be_pasted(std::string_view name, const Codebase& code) {
  constexpr size_t telling_piece = 6;
  const auto& words = code.view<WordIndex>();
  const auto pastes = [&](std::string_view piece, std::string_view rest, std::string_view pattern) {
    if (piece.size() < telling_piece && !words.is_alive(rest)) return false;
    const auto files = words.files_with(piece, use::token);
    if (files.empty()) return false;
    const Regex pasted(fmt::format(fmt::runtime(pattern), Regex::escape(piece)));
    return std::ranges::any_of(files, [&](const File* file) { return pasted.is_in(file->text().view()); });
  };
  for (size_t at = name.find('_', 1); at != npos && at + 1 < name.size(); at = name.find('_', at + 1)) {
    if (pastes(name.substr(at), name.substr(0, at), R"(## ?{}\b)") ||
        pastes(name.substr(0, at + 1), name.substr(at + 1), R"(\b{} ?##)")) {
      return true;
    }
  }
  return false;
}

std::string other_reading(std::string_view name, const Resolution& resolution, const Codebase& code) {
  if (is_key_of_settings(name, code)) return "it is a key of the project's settings";
  if (may_be_an_objects(name, resolution, code))
    return "its first part may be an object that is named like the package";
  if (is_cmake_target(name, resolution, code)) return "it is a CMake target";
  if (is_held_inside(resolution, code) || is_keyword_of_its_class(resolution, code))
    return "it may be short for something that the class takes or holds";
  if (resolution.owner.language == Language::cpp && may_be_pasted(resolution.missing, code))
    return "a macro may put this name together";
  const File* binding = binding_with(name, resolution, code);
  return binding ? fmt::format("it may be a name in {}", binding->path()) : "";
}

}  // namespace checkdocs
