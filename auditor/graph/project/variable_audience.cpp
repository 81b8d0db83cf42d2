#include "graph/project/variable_audience.h"

#include <fmt/format.h>

#include "base/path.h"
#include "base/regex.h"
#include "base/spelling.h"
#include "code/definitions.h"
#include "graph/project/packaging.h"
#include "graph/word_index.h"

namespace checkdocs {
namespace {

// Python beside the product's packages, and in none of them.
bool is_loose_script(const File& file, const Files& files) {
  if (file.language() != Language::python) return false;
  const auto packages = files.named("__init__.py");
  const auto is_product = [](const File* init) { return init->role() == Role::product; };
  const auto holds_it = [&](const File* init) { return is_within(file.path(), folder_of(init->path())); };
  return std::ranges::any_of(packages, is_product) && std::ranges::none_of(packages, holds_it);
}

bool is_for_contributors(const File& file) {
  static const Regex folder(R"((^|/)_?(testing|test_?\w+|sandbox|experiment(s|al)|prototypes?|bench\w*)/)");
  return folder.is_in(file.path());
}

// The end of the text before a read.
std::string_view lead_of(const VariableRead& read) {
  constexpr size_t length = 400;
  const size_t end = read.place.span.begin;
  return read.place.file->text().slice({end - std::min(end, length), end});
}

// By the comment or docstring that ends just above its read.
bool is_called_private(const VariableRead& read) {
  static const Regex remark(
      R"((?i)\b(secret\s+(env\w*\s+)?(var|option|switch|flag)\w*|undocumented|internal\s+(use|only)|own\s+tests?|)"
      R"(not\s+(meant\s+|intended\s+)?for\s+(end\s+)?users|(only|just)\s+(\w+\s+){0,2}(for|by|in)\s+(\S+\s+){0,2}tests?)\b)"
      R"([^\n]*\n(\s*(#|//|""")[^\n]*\n)*[^\n]*$)");
  return remark.is_in(lead_of(read));
}

Span public_docstring_with(std::string_view word, const Definition& definition, const Text& text) {
  if (definition.name.starts_with('_') && definition.name != "__init__") return {};
  if (find_word(text.slice(definition.doc), word) != npos) return definition.doc;
  for (const Definition& member : definition.members) {
    if (const Span doc = public_docstring_with(word, member, text); !doc.empty()) return doc;
  }
  return {};
}

Span description_in(const File& file, std::string_view variable) {
  const bool is_python = file.language() == Language::python;
  if (!is_python && !is_one_of(suffix_of(file.path()), {".h", ".hh", ".hpp", ".hxx", ".cuh"})) return {};
  // Python's are a directive, an option's help, and the two ways to document a module's variable.
  const auto* lead = is_python ? R"(envvar::\s*|\bhelp\s*=(?:.*|[\s(]*(?:"[^"]*"\s*)*"[^"]*)|)"
                                 R"((?m:^)(?:#:.*|[A-Za-z].*=.*\n"""[^"]*))"
                               : R"((?m:^)\s*(?://[/!]|/?\*).*)";
  const Match entry = Regex(fmt::format(R"((?:{})\b({})\b)", lead, Regex::escape(variable))).find(file.text().view());
  if (entry) return file.text().span_of(entry[1]);
  return is_python ? public_docstring_with(variable, file.facts(read_definitions).top, file.text()) : Span();
}

}  // namespace

bool is_setting(const VariableRead& read, const Codebase& code) {
  static const Regex inward(
      R"(^_|__|(^|_)(PRIVATE|INTERNAL|TESTS?|TESTING|CI)(_|$)|_(RUNNING|ACTIVE|PROCESS|PID|FD)$)");
  const File& file = *read.place.file;
  return file.role() == Role::product && file.language() != Language::shell && is_variable_name(read.name) &&
         !inward.is_in(read.name) && !is_standard_variable(read.name) && !is_for_contributors(file) &&
         !is_loose_script(file, code.files()) && !is_called_private(read);
}

StringSet project_prefixes(const Codebase& code) {
  std::vector<std::string> names = code.view<Packaging>().names();
  for (const File* init : code.files().named("__init__.py")) {
    const auto folder = folder_of(init->path());
    if (init->role() == Role::product && is_one_of(folder_of(folder), {"", "src"})) names.emplace_back(name_of(folder));
  }
  StringSet prefixes;
  for (const auto& name : names) {
    auto words = name_parts(name);
    prefixes.insert(upper(join(words, "")));
    std::erase_if(words, [](const auto& word) {
      return is_one_of(word, {"py", "python", "torch", "pytorch", "cuda"});
    });
    if (!words.empty()) prefixes.insert(upper(words.front()));
  }
  return prefixes;
}

bool is_diagnostic(const VariableRead& read) {
  static const Regex word(
      R"(DEBUG|(^|_)(DBG|DEV|DUMP|TRACE|VERBOSE|BENCH(MARK)?|ASSERTS?|(EN)?FORCE|EXPERIMENTAL|STATS|PROFILING)(_|$))");
  static const Regex kept_in(R"((?i)(\b|_)(debug\w*|trace|log|profiler?)\s*=[^=\n][^\n]*$)");
  static const Regex comment_above(
      R"((?i)(#|//)[^\n]*(\b(for|in)\s+(unit\s+)?(tests|testing|debugging|benchmark(s|ing)|development)\b|\(tests\b|)"
      R"(\b(temporary (workaround|switch|flag)|(test|debug)(ing)?[- ](only|hook))\b))"
      R"([^\n]*\n(\s*(#|//)[^\n]*\n)*[^\n]*$)");
  return word.is_in(read.name) || kept_in.is_in(lead_of(read)) || comment_above.is_in(lead_of(read));
}

bool is_second_name(const VariableRead& read) {
  static const Regex other_read(R"(["'][A-Z0-9_]+["'](\)\s*or|,)\s*[\w.]*(getenv|environ\.get)\(\s*["']$)");
  return other_read.is_in(lead_of(read));
}

bool is_set_by_product(const VariableRead& read, const Codebase& code) {
  const auto is_set_as = [&](const std::string& word, std::string_view spelling) {
    // A key that is assigned, a key of a mapping, the first argument of a setter, or a keyword of `update`.
    const Regex setting(
        fmt::format(R"({0}\]\s*=[^=]|[{{,]\s*{0}:|(?i:(set|put)_?env\w*)\(\s*{0}|(update\(|,\n)\s*{1}=)", spelling,
                    Regex::escape(word)));
    return std::ranges::any_of(code.view<WordIndex>().files_with(word), [&](const File* file) {
      const bool runs_product = file->role() == Role::product || name_of(file->path()) == "conf.py";
      return runs_product && setting.is_in(file->text().view());
    });
  };
  return is_set_as(read.name, fmt::format(R"(["']{}["'])", Regex::escape(read.name))) ||
         (!read.constant.empty() && is_set_as(read.constant, R"([\w.]*\b)" + Regex::escape(read.constant)));
}

Place described_in_code(std::string_view variable, const Codebase& code) {
  for (const File* file : code.view<WordIndex>().files_with(variable, use::comment | use::string)) {
    const Span span = file->role() == Role::product ? description_in(*file, variable) : Span();
    if (!span.empty()) return {file, span};
  }
  return {};
}

}  // namespace checkdocs
