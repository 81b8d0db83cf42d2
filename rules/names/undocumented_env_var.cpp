// An environment variable that the product reads and no doc names.

#include "base/path.h"
#include "base/regex.h"
#include "base/spelling.h"
#include "code/words.h"
#include "graph/project/environment.h"
#include "graph/project/packaging.h"
#include "graph/word_index.h"
#include "rules/rule.h"

namespace checkdocs::rules {
namespace {

struct Capitals {
  std::vector<std::string_view> words;
};

Capitals read_capitals(const File& page) {
  Capitals found;
  for (const Word& word : scan_words(Language::other, page.text().view())) {
    if (is_variable_name(word.text)) found.words.push_back(word.text);
  }
  return found;
}

// `TOOL_LOG_*` and `TOOL_LOG_<PART>` document their whole family; the bare `TOOL_` says nothing of any one.
bool is_named(const std::unordered_set<std::string_view>& named, std::string_view name) {
  for (size_t at = name.find('_', name.find('_') + 1); at != npos; at = name.find('_', at + 1)) {
    if (named.contains(name.substr(0, at + 1))) return true;
  }
  return named.contains(name);
}

// A docstring's entry and an option's help are docs too.
bool is_documented_in_code(const Codebase& code, const VariableRead& read) {
  const Regex entry(R"((envvar::|\bhelp\s*=.*)\s*\b)" + Regex::escape(read.name) + R"(\b)");
  return std::ranges::any_of(code.view<WordIndex>().files_with(read.name, use::any), [&](const File* file) {
    return file->language() == Language::python && entry.is_in(file->text().view());
  });
}

// A variable that the product sets for its own child processes is a message to itself.
bool is_set_by_product(const Codebase& code, const VariableRead& read) {
  const Regex assignment(R"(\[["'])" + Regex::escape(read.name) + R"(["']\]\s*=[^=])");
  return std::ranges::any_of(code.view<WordIndex>().files_with(read.name), [&](const File* file) {
    return file->role() == Role::product && assignment.is_in(file->text().view());
  });
}

// What only tests, builds and scripts read needs no docs, and neither does what is private or another tool's.
bool needs_docs(const VariableRead& read) {
  const File& file = *read.place.file;
  return file.role() == Role::product && file.language() != Language::shell && is_variable_name(read.name) &&
         !read.name.starts_with('_') && !read.name.ends_with("_TESTING") && !is_standard_variable(read.name);
}

// A project whose variables start with its name reads the others for the sake of other tools.
bool is_foreign(std::string_view name, const StringSet& own_prefixes) {
  return !own_prefixes.empty() && !own_prefixes.contains(before(name, "_"));
}

StringSet own_prefixes_of(const Codebase& code, const std::unordered_set<std::string_view>& named) {
  constexpr size_t fewest_documented = 3;
  StringSet prefixes;
  for (const auto& project : code.view<Packaging>().names()) {
    const std::string prefix = upper(before(replace_all(project, "-", "_"), "_"));
    const auto has_prefix = [&](std::string_view word) { return word.starts_with(prefix + "_"); };
    if (static_cast<size_t>(std::ranges::count_if(named, has_prefix)) >= fewest_documented) prefixes.insert(prefix);
  }
  // The prefix is a convention only if the project keeps to it: in four of five documented variables that it reads.
  StringSet documented;
  for (const auto& read : code.view<Environment>().reads()) {
    if (needs_docs(read) && named.contains(read.name)) documented.insert(read.name);
  }
  const auto others = std::ranges::count_if(documented, [&](const auto& name) { return is_foreign(name, prefixes); });
  return 5 * static_cast<size_t>(others) > documented.size() ? StringSet() : prefixes;
}

// Whether a script that writes docs imports the module: a table of settings is made so.
bool may_be_tabulated(const File& module, const Codebase& code) {
  const auto stem = stem_of(module.path());
  const std::string import = fmt::format("{}.{} import", name_of(folder_of(module.path())), stem);
  return std::ranges::any_of(code.view<WordIndex>().files_with(stem), [&](const File* file) {
    return file->role() != Role::test && holds(name_parts(stem_of(file->path())), "docs") &&
           contains(file->text().view(), import);
  });
}

void run(const Context& context, Ledger& ledger) {
  if (context.docs.pages().empty()) return;
  std::unordered_set<std::string_view> named;
  for (const File* page : context.docs.pages()) {
    const auto& words = page->facts(read_capitals).words;
    named.insert(words.begin(), words.end());
  }
  const StringSet own_prefixes = own_prefixes_of(context.code, named);
  std::string_view last;
  for (const auto& read : context.code.view<Environment>().reads()) {
    if (read.name == last || !needs_docs(read)) continue;
    last = read.name;
    const bool is_listed = is_named(named, read.name);
    if (!is_listed && (is_foreign(read.name, own_prefixes) || may_be_tabulated(*read.place.file, context.code)))
      continue;
    if (!is_listed && is_set_by_product(context.code, read)) continue;
    ledger.record(read.place, read.name,
                  is_listed || is_documented_in_code(context.code, read)
                      ? verified({}, "a doc names it")
                      : drifted("no doc names the environment variable `{}`", read.name)
                            .because(read.fallback ? fmt::format("it is read with the default {}", *read.fallback)
                                                   : "it is read here",
                                     read.place)
                            .fixed_by("Document what it does and its default"));
  }
}

}  // namespace

extern const Rule undocumented_env_var{"undocumented-env-var", "names", Severity::info,
                                       "An environment variable that no doc names", run};

}  // namespace checkdocs::rules
