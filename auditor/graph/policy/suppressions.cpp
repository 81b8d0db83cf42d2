#include "graph/policy/suppressions.h"

#include <algorithm>

#include "base/regex.h"
#include "code/syntax.h"
#include "prose/document.h"

namespace checkdocs {
namespace {

constexpr std::string_view marker = "check-docs:";
// These bound the work that a file full of comments can cause.
constexpr size_t most_comments = 2000;
constexpr size_t longest_comment = 4096;
constexpr size_t most_lines_between = 50;  // a comment and what it covers

// A notebook's lines are JSON strings, whose escapes are no words.
bool has_words(std::string_view text) {
  for (size_t at = 0; at < text.size(); ++at) {
    if (is_word_char(text[at])) return true;
    if (text[at] == '\\') at += text.substr(at).starts_with("\\u") ? 5 : 1;
  }
  return false;
}

// What opens the comment that begins with the marker at `offset`; empty if nothing does.
std::string_view opener_before(std::string_view text, size_t offset) {
  const auto lead = trim_right(text.substr(0, offset), " \t\n");
  for (const std::string_view opener : {"<!--", "\\u003c!--", "/*", "//", "#", "%", ".."}) {
    if (lead.ends_with(opener)) return lead.substr(lead.size() - opener.size());
  }
  return {};
}

auto first_block_from(const Document& document, size_t offset) {
  return std::ranges::partition_point(document.blocks, [&](const Block& block) { return block.span.begin < offset; });
}

// The innermost block around an offset.
const Block* block_at(const Document& document, size_t offset) {
  const auto next = first_block_from(document, offset + 1);
  const Block* block = next == document.blocks.begin() ? nullptr : &*std::prev(next);
  while (block && !block->span.contains(offset)) block = document.at(block->parent);
  return block;
}

enum class Standing { none, comment, example };

Standing standing_in_doc(const File& file, size_t offset, std::string_view opener) {
  const Block* block = block_at(file.document(), offset);
  const bool is_code_comment = opener == "#" || opener == "//";
  if (block && block->kind == Block::Kind::code) return is_code_comment ? Standing::example : Standing::none;
  if (block && block->kind == Block::Kind::comment) return Standing::comment;
  if (block && block->kind == Block::Kind::front_matter) return opener == "#" ? Standing::comment : Standing::none;
  if (is_code_comment || opener == "%" || opener == "..") return Standing::none;
  const auto quotes_it = [&](const Inline& part) {
    return (part.kind == Inline::Kind::code || part.kind == Inline::Kind::role) &&
           block->text.source(part.range).contains(offset);
  };
  return block && std::ranges::any_of(block->inlines, quotes_it) ? Standing::none : Standing::comment;
}

Standing standing_in_source(const File& file, size_t offset) {
  if (!file.tree().root()) return Standing::comment;
  const auto holds_it = [&](Span comment) { return comment.contains(offset); };
  return std::ranges::any_of(file.tree().comments(), holds_it) ? Standing::comment : Standing::none;
}

// The statement after a line: with its decorators, all that is indented under it, and its closing brackets.
size_t end_of_next_statement(const Text& text, size_t line) {
  static const Regex lead_in(R"(\s*(?:(?:# |#$|//|/\*|@|template\b).*)?)");
  size_t last = line + 1;
  const size_t indent = indent_of(text.line(line));
  const auto is_inside = [&](std::string_view next) {
    return is_blank(next) || indent_of(next) > indent || contains(")]}{", next[indent_of(next)]);
  };
  while (last < std::min(text.line_count(), line + most_lines_between) && lead_in.is_all_of(text.line(last))) {
    const bool is_decorator = trim(text.line(last++)).starts_with('@');
    while (is_decorator && last < text.line_count() && is_inside(text.line(last))) ++last;
  }
  while (last < text.line_count() && is_inside(text.line(last + 1))) ++last;
  return last;
}

size_t end_of_next_block(const File& file, size_t line) {
  const Text& text = file.text();
  const Document& document = file.document();
  const auto is_filler = [&](size_t number) {
    const Block* block = block_at(document, text.line_span(number).end - 1);
    return trim(text.line(number), " \t>\",\\n").empty() || (block && block->kind == Block::Kind::comment);
  };
  size_t next = line + 1;
  while (next < std::min(text.line_count(), line + most_lines_between) && is_filler(next)) ++next;
  const auto block = first_block_from(document, text.line_span(next).begin);
  if (block != document.blocks.end() && !block->span.empty() && text.line_of(block->span.begin) == next) {
    return text.line_of(block->span.end - 1);
  }
  // Link definitions are no block.
  while (next < line + most_lines_between && has_words(text.line(next + 1))) ++next;
  return next;
}

void set_reach(const File& file, size_t offset, std::string_view opener, Suppression& suppression) {
  const Text& text = file.text();
  const size_t start = text.span_of(opener).begin;
  const std::string_view closer = opener == "<!--"         ? "-->"
                                  : opener.ends_with("--") ? "--"
                                  : opener == "/*"         ? "*/"
                                                           : "\n";
  const auto rest = text.view().substr(offset, longest_comment);
  const size_t end = offset + std::min(rest.find(closer), rest.size());
  suppression.first_line = text.line_of(start);
  suppression.last_line = text.line_of(end);
  const bool is_alone = !has_words(text.slice({text.line_span(suppression.first_line).begin, start})) &&
                        !has_words(text.slice({end, text.line_span(suppression.last_line).end}));
  if (!is_alone) return;
  if (suppression.is_in_example) {
    ++suppression.last_line;
  } else {
    suppression.last_line = is_doc(file.language()) ? end_of_next_block(file, suppression.last_line)
                                                    : end_of_next_statement(text, suppression.last_line);
  }
}

std::optional<Suppression> read_suppression(const File& file, size_t offset) {
  static const Regex directive(R"(^check-docs:[ \t]*(ignore(-file)?)\b(?:[ \t]*\[([^\]\n]*)\])?)");
  const Text& text = file.text();
  const auto match = directive.find(text.view().substr(offset, longest_comment));
  const auto opener = match ? opener_before(text.view(), offset) : std::string_view();
  if (opener.empty()) return std::nullopt;
  const auto standing =
      is_doc(file.language()) ? standing_in_doc(file, offset, opener) : standing_in_source(file, offset);
  Suppression suppression{.is_whole_file = !match[2].empty(), .is_in_example = standing == Standing::example};
  if (standing == Standing::none || (suppression.is_in_example && suppression.is_whole_file)) return std::nullopt;

  for (const auto part : split(match[3], ",")) {
    if (const auto name = trim(part); !name.empty())
      suppression.names.push_back({std::string(name), text.span_of(name)});
  }
  if (suppression.names.empty()) suppression.names.push_back({"", text.span_of(match[1])});
  set_reach(file, offset, opener, suppression);
  return suppression;
}

std::vector<Suppression> read_suppressions(const File& file) {
  std::vector<Suppression> found;
  const auto text = file.text().view();
  size_t at = text.find(marker);
  for (size_t count = 0; at != npos && count < most_comments; at = text.find(marker, at + 1), ++count) {
    if (auto suppression = read_suppression(file, at)) found.push_back(std::move(*suppression));
  }
  return found;
}

}  // namespace

const std::vector<Suppression>& suppressions_in(const File& file) {
  static const std::vector<Suppression> none;
  return file.language() == Language::other ? none : file.facts(read_suppressions);
}

}  // namespace checkdocs
