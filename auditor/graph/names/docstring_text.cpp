#include "graph/names/docstring_text.h"

#include <fmt/format.h>

#include "base/limits.h"
#include "base/path.h"
#include "base/regex.h"
#include "base/spelling.h"
#include "graph/word_index.h"
#include "prose/rst.h"

namespace checkdocs {
namespace {

// Whether the files that define a class all lack a word. It may still be inherited.
bool is_unseen_in_class(std::string_view type, std::string_view member, const WordIndex& words) {
  const auto homes = words.files_with(type, use::definition);
  const auto has_it = [&](const File* home) { return holds(words.files_with(member), home); };
  constexpr size_t most_homes = 8;
  return !homes.empty() && homes.size() <= most_homes && std::ranges::none_of(homes, has_it);
}

bool is_suspect_path(const std::vector<std::string_view>& parts, std::string folder, const Codebase& code) {
  const Files& files = code.files();
  size_t at = 1;
  for (; at < parts.size() && files.is_folder(join_path(folder, parts[at])); ++at)
    folder = join_path(folder, parts[at]);
  const File* module = at < parts.size() ? files.find(join_path(folder, parts[at]) + ".py") : nullptr;
  if (module) ++at;
  if (!module) module = files.find(join_path(folder, "__init__.py"));
  if (at == parts.size() || parts[at].empty()) return false;
  if (!code.view<WordIndex>().is_alive(parts.back())) return true;
  const auto text = module ? module->text().view() : "";
  const bool may_be_module = at + 1 < parts.size() && is_lower(parts[at][0]);
  return module && !holds(code.view<WordIndex>().files_with(parts[at]), module) &&
         (may_be_module || !contains(text, "import *"));
}

// The files in which a comment, and no code, has the last part of some `Owner::name`, or copies another's.
struct SuspectHeaders {
  explicit SuspectHeaders(const Codebase& code) {
    const auto& index = code.view<WordIndex>();
    for (const File* file : index.files_with("copydoc", use::comment)) files.insert(file);
    for (const Word& word : index.words()) {
      // Comments have too many plain words to look each one up, so for those the indexed occurrence decides. A
      // comment's word never starts its file.
      if (word.uses != use::comment || (word.text.data()[-1] != ':' && !contains(word.text, '_'))) continue;
      const std::string scoped = fmt::format("::{}", word.text);
      for (const File* file : index.files_with(word.text, use::comment)) {
        if (file->language() == Language::cpp && contains(file->text().view(), scoped)) files.insert(file);
      }
    }
  }
  std::unordered_set<const File*> files;
};

void read_doxygen_comments(const File& file, const Codebase& code, Document& document) {
  static const Regex scoped(R"(\w+::\w+(?:::\w+)*)");
  static const Regex example(R"([@\\]code\b|```)");
  if (!code.view<SuspectHeaders>().files.contains(&file)) return;
  const auto is_suspect = [&](const Match& name) { return is_suspect_name(name[0], code); };
  Lexer lexer(Language::cpp, file.text().view());
  while (const Token token = lexer.next()) {
    if (!contains(token.text, "::") || !is_documentation(token, Language::cpp)) continue;
    if (example.is_in(token.text) || std::ranges::none_of(scoped.find_all(token.text), is_suspect)) continue;
    Excerpt words;
    for (const auto line : split_lines(token.text)) {
      auto rest = trim_left(trim_left(line), "*/!<");
      // What is indented is an example, with names of its own.
      rest.remove_prefix(indent_of(rest) > 4 ? rest.size() : indent_of(rest));
      const size_t begin = file.text().span_of(rest).begin;
      words.append(rest, begin);
      words.append("\n", Span{begin + rest.size(), begin + rest.size()});
    }
    parse_rst(words, no_block, document);
  }
}

// The offsets of the suspects among the names in `name`, `~name`, `name()` and `title <name>`.
std::vector<size_t> find_suspects(std::string_view text, const Codebase& code) {
  std::vector<size_t> offsets;
  for (size_t at = text.find('`'); at != npos; at = text.find('`', at + 1)) {
    const auto lead = without_suffix(without_suffix(text.substr(0, at), ">"), "()");
    size_t begin = lead.size();
    while (begin > 0 && (is_word_char(lead[begin - 1]) || lead[begin - 1] == '.')) --begin;
    const auto name = trim(lead.substr(begin), ".");
    if (!name.empty() && begin > 0 && contains("`~<", lead[begin - 1]) && is_suspect_name(name, code))
      offsets.push_back(begin);
  }
  return offsets;
}

Excerpt dedented(std::string_view docstring, size_t indent, const Text& text) {
  Excerpt excerpt;
  while (!docstring.empty()) {
    auto line = docstring.substr(0, before(docstring, "\n").size() + 1);
    docstring.remove_prefix(line.size());
    line.remove_prefix(std::min(indent, line.size() - trim_left(line, " \t").size()));
    excerpt.append(line, text.span_of(line).begin);
  }
  return excerpt;
}

}  // namespace

bool is_documentation(const Token& token, Language language) {
  if (language == Language::python) return token.kind == Token::Kind::string;
  static const Regex lead(R"(^(//[^/]|/!|[*!]\s))");
  return token.kind == Token::Kind::comment && lead.is_in(token.text);
}

bool is_suspect_name(std::string_view name, const Codebase& code) {
  const auto& words = code.view<WordIndex>();
  if (contains(name, "::")) {
    const auto member = after_last(name, "::");
    const auto owner = after_last(before_last(name, "::"), "::");
    // A namespace is spread over many files, and parsing them all costs too much.
    const bool is_class = !owner.empty() && is_upper(owner[0]) && !is_variable_name(owner);
    return is_class && is_unseen_in_class(owner, member, words);
  }
  if (!contains(name, '.')) return !words.is_alive(name) && name_parts(name).size() > 1;
  const auto parts = split(name, ".");
  const auto roots = code.files().ending_with(fmt::format("{}/__init__.py", parts.front()));
  if (!roots.empty()) return is_suspect_path(parts, std::string(folder_of(roots.front())), code);
  return is_upper(name[0]) && (!words.is_alive(parts.front()) || !words.is_alive(parts.back()) ||
                               is_unseen_in_class(parts[0], parts[1], words));
}

Document read_suspect_docstrings(const File& file, const Codebase& code) {
  Document document{.language = Language::rst};
  if (file.language() != Language::python && file.language() != Language::cpp) return document;
  const Text& text = file.text();
  if (text.view().size() > limits::source_bytes) return document;
  if (file.language() == Language::cpp) {
    read_doxygen_comments(file, code, document);
    return document;
  }
  const auto offsets = find_suspects(text.view(), code);
  auto next = offsets.begin();
  Lexer lexer(Language::python, text.view());
  Token last;
  for (Token token; next != offsets.end() && (token = lexer.next()); last = token) {
    if (token.kind != Token::Kind::string) continue;
    const Span span = text.span_of(token.text);
    next = std::lower_bound(next, offsets.end(), span.begin);
    const bool stands_alone = token.starts_line || (last.starts_line && last.text == "r");
    const bool is_triple = text.view().substr(0, span.begin).ends_with(R"(""")");
    if (next != offsets.end() && *next < span.end && stands_alone && is_triple && !last.is('(') && !last.is(','))
      parse_rst(dedented(token.text, token.indent, text), no_block, document);
  }
  return document;
}

}  // namespace checkdocs
