#include "graph/names/docstring_text.h"

#include "base/limits.h"
#include "base/strings.h"
#include "code/tokens.h"
#include "prose/rst.h"

namespace checkdocs {
namespace {

// The offsets of the suspects among the names in `name`, `~name`, `name()` and `title <name>`.
std::vector<size_t> find_suspects(std::string_view text, const std::function<bool(std::string_view)>& is_suspect) {
  std::vector<size_t> offsets;
  for (size_t at = text.find('`'); at != npos; at = text.find('`', at + 1)) {
    const auto lead = without_suffix(without_suffix(text.substr(0, at), ">"), "()");
    size_t begin = lead.size();
    while (begin > 0 && (is_word_char(lead[begin - 1]) || lead[begin - 1] == '.')) --begin;
    const auto name = trim(lead.substr(begin), ".");
    if (!name.empty() && begin > 0 && contains("`~<", lead[begin - 1]) && is_suspect(name)) offsets.push_back(begin);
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

Document read_suspect_docstrings(const File& file, const std::function<bool(std::string_view)>& is_suspect) {
  Document document{.language = Language::rst};
  const Text& text = file.text();
  if (text.view().size() > limits::source_bytes) return document;
  const auto offsets = find_suspects(text.view(), is_suspect);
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
