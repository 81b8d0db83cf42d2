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
  static const Regex folder(
      R"((^|/)_?(testing|test_?\w+|sandbox|experiment(s|al)|prototypes?|bench\w*)/|^(contrib|studies)/|(^|/)bench(mark)?_[^/]*$)");
  return folder.is_in(file.path());
}

// The end of the text before a read.
std::string_view lead_of(const VariableRead& read) {
  constexpr size_t length = 400;
  const size_t end = read.place.span.begin;
  return read.place.file->text().slice({end - std::min(end, length), end});
}

// The rest of a read's line, and the comments or the docstring directly below it.
std::string_view remark_after(const VariableRead& read) {
  static const Regex remark(R"(\A[^\n]*(\n[ \t]*(#|//)[^\n]*)*)");
  constexpr size_t length = 600;
  return remark.find(read.place.file->text().view().substr(read.place.span.end, length))[0];
}

// By the comment or docstring that ends just above its read, or the comment that opens the branch which it guards.
bool is_called_private(const VariableRead& read) {
  static const Regex disclaimer(
      R"((?i)(#|//).*\b(not\s+(guaranteed|supported|public|documented)|undocumented(\s+\w+|$)|internal[\s-]+(use|only)|for\s+test(s|ing))\b)");
  const auto line = after_last(lead_of(read), "\n");
  const bool guards = trim_left(line).starts_with("if");
  if (disclaimer.is_in(guards ? remark_after(read) : before(remark_after(read), "\n"))) return true;
  static const Regex remark(
      R"((?i)\b(secret\s+(env\w*\s+)?(var|option|switch|flag)\w*|undocumented(\s+\w+|$)|internal[\s-]+(use|only)|own\s+tests?|)"
      R"(not\s+(meant\s+|intended\s+)?for\s+(end\s+)?users|(only|just)\s+(\w+\s+){0,2}(for|by|in)\s+(\S+\s+){0,2}tests?)\b)"
      R"([^\n]*\n(\s*(#|//|""")[^\n]*\n)*([^\n]*\(\n)?[^\n]*$)");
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
                                 R"((?m:^)(?:#:.*|[A-Za-z].*=.*\n"""[^"]*|[ \t]+\w+(?::.*)? =.*\n[ \t]+"""[^"]*))"
                               : R"((?m:^)\s*(?://[/!]|/?\*).*)";
  const Match entry = Regex(fmt::format(R"((?:{})\b({})\b)", lead, Regex::escape(variable))).find(file.text().view());
  if (entry) return file.text().span_of(entry[1]);
  return is_python ? public_docstring_with(variable, file.facts(read_definitions).top, file.text()) : Span();
}

}  // namespace

bool is_setting(const VariableRead& read, const Codebase& code) {
  static const Regex inward(
      R"(^_|__|(^|_)(PRIVATE|INTERNAL|EXPERIMENTAL|TESTS?|TESTONLY|TESTING|CI)(_|$)|_(RUNNING|ACTIVE|PROCESS|PID|FD)$)");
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
      R"(DEBUG|(^|_)(DBG|PDB|DEV|DIAG|DUMP|TRACE|VERBOSE|BENCH(MARK)?|ASSERTS?|(EN)?FORCE|STATS|PROFILING|)"
      R"(WARPS|TILE[MNK]?|STAGES|UNROLL)(_|$))");
  static const Regex kept_in(R"((?i)(\b|_)(debug\w*|trace|log|profiler?)\s*=[^=\n][^\n]*$)");
  static const Regex comment_above(
      R"((?i)(#|//)[^\n]*(\b(for|in)\s+(unit\s+)?(tests|testing|debugging|benchmark(s|ing)|development)\b|\(tests\b|)"
      R"(\b(temporary (workaround|switch|flag)|(test|debug)(ging|ing)?[- ](only|hook|aid|override|setting|switch|flag|knob|suite)|)"
      R"(A/B|tuning knobs?)\b))"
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

bool is_retired(const VariableRead& read) {
  const Regex notice(
      fmt::format(R"(\b{}\b['"`]*\s+((environment\s+)?(variable|env\s+var|setting)\s+)?(is|was|has\s+been)\s+(now\s+)?)"
                  R"((deprecated|removed|renamed|obsolete|no\s+longer)|\b{}( \(.*\))?:\W+(?i:deprecated))",
                  Regex::escape(read.name), Regex::escape(lower(after(read.name, "_")))));
  return notice.is_in(read.place.file->text().view());
}

Place offered_in_message(std::string_view variable, const Codebase& code) {
  // Only advice counts: a complaint about its value, or a log of its effect, is read by those who know of it already.
  const Regex sentence(fmt::format(
      R"((?m)^[^#/\n]*["'][^"'\n]*?(?:\b(?i:set(?:ting)?|export|use|using|try|specify|define|via|with|or) +(?:[\w-]+ +){{0,3}}[`'$]?({0})\b|)"
      R"(\b({0})[`']?(?:=\S+(?: +\S+)?| +env\w*(?: +var\w*)?)? +(?:to|can|is not set|must be set)\b))",
      Regex::escape(variable)));
  for (const File* file : code.view<WordIndex>().files_with(variable, use::string)) {
    const Match match = file->role() == Role::product ? sentence.find(file->text().view()) : Match();
    if (match) return {file, file->text().span_of(match[1].empty() ? match[2] : match[1])};
  }
  return {};
}

bool is_set_by_harness(std::string_view variable, const Codebase& code) {
  const Regex setting(fmt::format(R"(\b{}(=|: |["']? = ))", Regex::escape(variable)));
  return std::ranges::any_of(code.files().all(), [&](const File* file) {
    const bool is_harness = file->path().starts_with(".github/workflows/") ||
                            is_one_of(file->path(), {"pyproject.toml", "tox.ini", "pytest.ini", "setup.cfg"});
    return is_harness && setting.is_in(file->text().view());
  });
}

bool has_attribute_docstring(const VariableRead& read) {
  static const Regex assignment(R"((\A|\n)[A-Za-z][^\n]*=[^\n]*(\(\n[^\n]*)?$)");
  static const Regex docstring(R"(\A[^\n]*(\n\))?\n""")");
  return assignment.is_in(lead_of(read)) && docstring.is_in(read.place.file->text().view().substr(read.place.span.end));
}

Place described_in_code(std::string_view variable, const Codebase& code) {
  for (const File* file : code.view<WordIndex>().files_with(variable, use::comment | use::string)) {
    const Span span = file->role() == Role::product ? description_in(*file, variable) : Span();
    if (!span.empty()) return {file, span};
  }
  return {};
}

}  // namespace checkdocs
