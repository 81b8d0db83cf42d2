#include "graph/resolver/objects.h"

#include "base/regex.h"
#include "base/spelling.h"
#include "graph/resolver/cpp_names.h"
#include "graph/resolver/python_names.h"
#include "graph/resolver/short_names.h"
#include "graph/word_index.h"

namespace checkdocs {
namespace {

constexpr size_t most_files = 8;
constexpr size_t most_uses = 64;  // in one file
constexpr size_t most_classes = 3;
constexpr size_t reach = 80;

struct Habits {
  explicit Habits(const Codebase& /*code*/) {}
  LazyMap<std::vector<Symbol>> classes_of_variable;
};

struct Sighting {
  std::string type;
  Language language;
  size_t count = 0;
};

// The class that the code gives the variable which stands at `at`, if it does so there.
std::string_view type_beside(std::string_view text, size_t at, size_t length, Language language, bool only_if_made) {
  static const Regex made(R"(^ = (?:await )?(?:\w+\.)*(_?[A-Z]\w+)\()");
  static const Regex annotated(R"(^: ["']?(?:\w+\.)*(_?[A-Z]\w+))");
  const auto rest = text.substr(at + length, reach);
  if (language == Language::python) {
    if (rest.starts_with(" = ")) return made.find(rest)[1];
    return only_if_made || !rest.starts_with(':') ? "" : annotated.find(rest)[1];
  }
  const auto lead = trim_right(text.substr(0, at), " &*");
  const auto type =
      lead.substr(static_cast<size_t>(lead.rend() - std::find_if_not(lead.rbegin(), lead.rend(), is_word_char)));
  return !type.empty() && is_upper(type.front()) && !only_if_made ? type : "";
}

// The commonest first.
std::vector<Sighting> sightings_of(std::string_view variable, bool only_if_made, const Codebase& code) {
  auto files = code.view<WordIndex>().files_with(variable, use::token);
  std::erase_if(files, [](const File* file) {
    return file->role() > Role::example || (file->language() != Language::python && file->language() != Language::cpp);
  });
  std::vector<Sighting> seen;
  // Spread over the tree, so that no one folder sets the habit.
  for (size_t index = 0; index < files.size(); index += (files.size() + most_files - 1) / most_files) {
    const auto text = files[index]->text().view();
    const Language language = files[index]->language();
    size_t uses = 0;
    for (size_t at = find_word(text, variable); at != npos && ++uses <= most_uses;
         at = find_word(text, variable, at + 1)) {
      const auto type = type_beside(text, at, variable.size(), language, only_if_made);
      if (type.empty()) continue;
      const auto known = std::ranges::find(seen, type, &Sighting::type);
      ++(known == seen.end() ? seen.emplace_back(Sighting{std::string(type), language}) : *known).count;
    }
  }
  std::ranges::stable_sort(seen, std::greater(), &Sighting::count);
  seen.resize(std::min(seen.size(), most_classes));
  return seen;
}

std::string in_camel_case(std::string_view name) {
  std::string camel;
  for (const std::string& part : name_parts(name)) camel += upper(part.substr(0, 1)) + part.substr(1);
  return camel;
}

std::vector<Symbol> classes_of(std::string_view variable, const Codebase& code) {
  // The name of one of our packages means the package, unless the code makes objects under it.
  const bool is_package = code.view<PythonModules>().is_ours(variable);
  auto seen = sightings_of(variable, is_package, code);
  if (!is_package) seen.push_back({in_camel_case(variable), Language::python});
  std::vector<Symbol> classes;
  for (const Sighting& one : seen) {
    if ((code.view<WordIndex>().uses(one.type) & use::definition) == 0) continue;
    for (Symbol& symbol :
         one.language == Language::cpp ? CppNames(code).anywhere(one.type) : python_classes_named(one.type, code)) {
      if (symbol.kind == Symbol::Kind::type && symbol.place.file->role() == Role::product)
        classes.push_back(std::move(symbol));
    }
  }
  return found_as(std::move(classes)).symbols;
}

}  // namespace

Resolution resolve_on_object(std::string_view name, const Codebase& code) {
  const auto variable = before(name, ".");
  const auto parts = split(after(name, "."), ".");
  if (!is_lower(variable.front()) || is_standard_module(variable) || is_one_of(variable, {"self", "cls"}) ||
      (code.view<WordIndex>().uses(parts.front()) & use::definition) == 0) {
    return {};
  }
  const auto& classes =
      code.view<Habits>().classes_of_variable.get(variable, [&] { return classes_of(variable, code); });
  if (classes.empty()) return {};
  Resolution answer = walk(found_as(classes), parts, [&](const Symbol& owner, std::string_view part) {
    return owner.language == Language::cpp ? CppNames(code).member(owner, part) : PythonNames(code).member(owner, part);
  });
  answer.by_suffix = true;
  return answer.found() ? answer : Resolution();
}

}  // namespace checkdocs
