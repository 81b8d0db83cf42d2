#include "graph/resolver/cpp_index.h"

#include <fmt/format.h>

#include <tuple>

#include "base/path.h"
#include "base/regex.h"
#include "code/cpp_macros.h"
#include "graph/resolver/answers.h"
#include "graph/word_index.h"

namespace checkdocs {
namespace {

constexpr Language cpp = Language::cpp;

// The namespaces that a macro's body opens, or the name that it is.
std::string namespaces_in(std::string_view body) {
  static const Regex opening(R"((inline\s+)?\bnamespace\s+([\w:]+))");
  std::string name;
  for (const Match& match : opening.find_all(body)) {
    if (match[1].empty()) name = qualify(name, match[2], cpp);
  }
  const auto words = split_words(body);
  if (contains(body, "namespace") || words.empty()) return name;
  // An attribute may stand before the name.
  return std::string(words.size() == 2 && is_macro_name(words.front()) ? words.back() : words.front());
}

// The body of a macro's first definition, other than one that a comment shows as an example.
std::optional<std::string> body_of(const std::string& macro, const std::vector<const File*>& files) {
  const Regex definition(R"(#\s*define\s+)" + macro + R"(\b((?:\\\n|.)*))");
  for (const File* file : files) {
    const auto text = file->text().view();
    if (!contains(text, "define")) continue;
    for (const Match& match : definition.find_all(text)) {
      const auto lead = text.substr(0, file->text().span_of(match[0]).begin);
      const bool is_in_comment = contains(after_last(lead, "\n"), "//") || contains(after_last(lead, "*/"), "/*");
      if (!is_in_comment) return replace_all(match[1], "\\\n", " ");
    }
  }
  return std::nullopt;
}

bool is_well_known_namespace(std::string_view root) {
  return is_one_of(
      root, {"std",  "at",    "c10",  "c10d",    "torch",  "boost",      "thrust",   "cub",        "cuda",    "nvcuda",
             "sycl", "Eigen", "absl", "testing", "metal",  "tvm",        "pybind11", "nanobind",   "cutlass", "cute",
             "fmt",  "llvm",  "mlir", "dnnl",    "oneapi", "executorch", "google",   "tensorflow", "detail"});
}

}  // namespace

bool is_header(const File& file) {
  return !is_one_of(suffix_of(file.path()), {".c", ".cc", ".cpp", ".cxx", ".cu", ".mm", ".metal"});
}

std::string CppIndex::expand_namespace(const std::string& name) const {
  if (!is_macro_name(name)) return name;
  return expansions_.get(name, [&] {
    const auto expand = [&](const std::string& macro) {
      const auto body = is_macro_name(macro) ? body_of(macro, candidates(macro).files) : std::nullopt;
      return body ? namespaces_in(*body) : macro;
    };
    // The macro that opens a namespace often takes its name from another.
    return expand(expand(name));
  });
}

void CppIndex::add_members(const Definition& holder, const File& file, const std::string& owner,
                           Symbols& symbols) const {
  for (const Definition& member : holder.members) {
    if (member.kind != Definition::Kind::name_space) {
      Symbol symbol = symbol_of(member, file, owner, cpp);
      if (holder.kind == Definition::Kind::type) symbol.parent = &holder;
      if (member.is_transparent) add_members(member, file, owner, symbols);
      if (member.name.empty()) continue;
      add_members(member, file, symbol.name, symbols);
      symbols[member.name].push_back(std::move(symbol));
      continue;
    }
    std::string name = owner;
    const std::string expanded = expand_namespace(member.name);
    for (const auto part : split(expanded, "::")) {
      if (!member.is_transparent) name = qualify(name, part, cpp);
      if (part.empty() || member.is_forward) continue;
      // An inline namespace is found under its own name, and stands for the one around it.
      symbols[std::string(part)].push_back({Symbol::Kind::name_space, cpp, name, {&file, member.name_span}});
    }
    add_members(member, file, name, symbols);
  }
}

const CppIndex::Symbols& CppIndex::symbols_of(const File& file) const {
  return symbols_.get(file.path(), [&] {
    Symbols symbols;
    add_members(file.facts(read_definitions).top, file, "", symbols);
    return symbols;
  });
}

const CppIndex::Candidates& CppIndex::candidates(std::string_view name) const {
  return candidates_.get(name, [&] {
    const auto& index = code_.view<WordIndex>();
    const auto marked = index.files_with(name, use::definition);
    const std::unordered_set<const File*> defining(marked.begin(), marked.end());
    const std::string lower_name = lower(name);
    std::vector<std::pair<std::tuple<bool, bool, bool, bool>, const File*>> ranked;
    Candidates found;
    for (const File* file : index.files_with(name, use::token)) {
      if (file->language() != cpp) continue;
      const bool is_likely = defining.contains(file);
      const bool is_namesake = replace_all(lower(stem_of(file->path())), "_", "") == replace_all(lower_name, "_", "");
      ranked.push_back({{!is_likely, file->role() != Role::product, !is_namesake, !is_header(*file)}, file});
      found.likely += static_cast<size_t>(is_likely);
    }
    std::stable_sort(ranked.begin(), ranked.end(), [](const auto& a, const auto& b) { return a.first < b.first; });
    for (const auto& entry : ranked) found.files.push_back(entry.second);
    return found;
  });
}

bool CppIndex::is_ours(std::string_view root) const {
  return ours_.get(root, [&] {
    const std::string name = lower(root);
    const bool is_well_known = is_well_known_namespace(root);
    size_t headers = 0;
    size_t named = 0;
    for (const File* file : code_.files().all()) {
      if (file->language() != cpp || file->role() != Role::product || !is_header(*file)) continue;
      ++headers;
      const std::string path = "/" + lower(file->path());
      const bool is_included_so = contains(path, "/include/" + name + "/") || path.starts_with("/" + name + "/");
      named += static_cast<size_t>(is_included_so || (!is_well_known && contains(path, name)));
    }
    // Headers that we include from a folder of that name, and do not have, are a dependency's.
    const auto& users = candidates(root).files;
    const auto includes_it = [include = "#include <" + name + "/"](const File* file) {
      return contains(file->text().view(), include);
    };
    if (code_.files().ending_with(name).empty() && std::ranges::any_of(users, includes_it)) return false;
    if (named > 0) return true;
    // So are those that start with the name, when none of ours has it.
    const auto includes_namesake = [&](const File* file) {
      const auto text = file->text().view();
      return contains(text, fmt::format("#include <{}_", root)) || contains(text, fmt::format("#include <{}.h", root));
    };
    return !is_well_known && users.size() * 2 >= headers && std::ranges::none_of(users, includes_namesake);
  });
}

}  // namespace checkdocs
