#include "prose/rst.h"

#include "base/limits.h"
#include "base/strings.h"
#include "base/unicode.h"
#include "prose/directives.h"
#include "prose/rst_inline.h"
#include "prose/rst_lines.h"
#include "prose/rst_markers.h"
#include "prose/rst_tables.h"

namespace checkdocs {
namespace rst {
namespace {

using Kind = Block::Kind;

// What the parsers of a page and of the bodies within it share.
struct Page {
  Document& document;
  size_t work_left;
  size_t marks = 0;  // characters that may be inline markup, each of which can cost some hundred bytes
  size_t depth = 0;
  std::vector<std::string> title_styles;  // in the order met, which is their rank
};

// Each `read_` function takes the lines from a block's first on, and returns how many it used: 0 if it is not its kind.
class Parser {
 public:
  static void parse(const Excerpt& text, BlockId parent, Page& page) {
    Parser parser(text, page);
    if (!parser.spend(text.size())) return;
    auto lines = lines_of(text);
    parser.read_blocks(dedent(lines), parent);
  }

 private:
  using MarkerLength = size_t (*)(Lines);

  Parser(const Excerpt& source, Page& page) : source_(source), page_(page), blocks_(page.document.blocks) {}

  bool spend(size_t work) {
    constexpr size_t most_blocks = 400'000;
    constexpr size_t most_marks = 750'000;
    const bool is_too_large = blocks_.size() > most_blocks || page_.marks > most_marks;
    page_.work_left -= is_too_large ? page_.work_left : std::min(work, page_.work_left);
    if (page_.work_left == 0) page_.document.problem = "its markup takes too much work to read";
    return page_.work_left > 0;
  }

  ParseBody body_parser() {
    return [this](const Excerpt& text, BlockId parent) { parse(text, parent, page_); };
  }

  void read_blocks(Lines lines, BlockId parent) {
    if (page_.depth >= limits::nesting) {
      page_.document.problem = "it is nested more than " + std::to_string(limits::nesting) + " deep";
      return;
    }
    if (!spend(lines.size())) return;
    ++page_.depth;
    while (!lines.empty() && spend(0)) lines = lines.subspan(read_block(lines, parent));
    --page_.depth;
  }

  size_t read_block(Lines lines, BlockId parent) {
    const auto text = lines[0].text;
    if (text.empty()) return 1;
    if (lines[0].indent > 0) return read_quote(lines, parent);
    for (const MarkerLength marker : {bullet_length, enumerator_length, field_length, options_length}) {
      if (marker(lines) > 0) return read_list(lines, marker, parent);
    }
    if (starts_with_word(text, ">>>")) return add_verbatim(Kind::code, until_blank(lines), parent, "pycon");
    if (starts_with_word(text, "|")) return read_line_of_block(lines, parent);
    if (starts_with_word(text, "..")) return read_explicit(lines, parent);
    if (starts_with_word(text, "__")) return read_anonymous_target(lines, parent);
    if (const size_t used = read_table(lines, parent)) return used;
    if (const size_t used = read_title(lines, parent)) return used;
    if (const size_t used = read_definitions(lines, parent)) return used;
    return read_paragraph(lines, parent);
  }

  BlockId add(Kind kind, Lines lines, BlockId parent) {
    blocks_.push_back({.kind = kind, .parent = parent, .span = span_of_lines(source_, lines)});
    return blocks_.size() - 1;
  }

  size_t add_verbatim(Kind kind, Lines lines, BlockId parent, std::string_view name = "") {
    Block& block = blocks_[add(kind, lines, parent)];
    block.name = name;
    block.text = join_lines(source_, dedent(lines));
    return lines.size();
  }

  void add_paragraph(Lines lines, BlockId parent) {
    add(Kind::paragraph, lines, parent);
    add_text(join_lines(source_, lines));
  }

  void add_text(const Excerpt& marked_up) {
    page_.marks +=
        std::ranges::count_if(marked_up.view(), [](char c) { return c == '`' || c == '*' || c == '_' || c == '|'; });
    if (spend(0)) add_inlines(marked_up, page_.document);
  }

  // The body of a block that starts on its marker's line.
  static Lines after_marker(Lines lines, size_t marker_length) {
    lines[0].text = trim_left(lines[0].text.substr(marker_length));
    dedent(lines.subspan(1));
    return lines;
  }

  // The text after a bullet fixes the edge of its item, so that what is indented further is a quote or code.
  static Lines after_bullet(Lines lines, size_t marker_length) {
    const auto text = trim_left(lines[0].text.substr(marker_length));
    if (text.empty()) return after_marker(lines, marker_length);
    size_t edge = display_width(lines[0].text.substr(0, lines[0].text.size() - text.size()));
    // A later paragraph that is indented less does not part the lines of the first.
    const Lines first = until_blank(lines);
    for (const Lines part : {first.subspan(1), lines.subspan(first.size())}) {
      for (const auto& line : part) edge = line.is_blank() ? edge : std::min(edge, line.indent);
      for (auto& line : part) line.indent -= std::min(edge, line.indent);
    }
    lines[0].indent = 0;
    lines[0].text = text;
    return lines;
  }

  size_t read_quote(Lines lines, BlockId parent) {
    const Lines body = indented_run(lines, 0);
    const BlockId quote = add(Kind::quote, body, parent);
    read_blocks(dedent(body), quote);
    return body.size();
  }

  // Reads items for as long as `read_item` finds one.
  template <typename ReadItem>
  size_t read_items(Lines lines, BlockId list, const ReadItem& read_item) {
    size_t used = 0;
    while (used < lines.size() && lines[used].indent == 0 && spend(0)) {
      const BlockId item = blocks_.size();
      const size_t length = lines[used].is_blank() ? 1 : read_item(lines.subspan(used));
      if (length == 0) break;
      if (item < blocks_.size()) blocks_[list].span.end = blocks_[item].span.end;
      used += length;
    }
    return used;
  }

  size_t read_list(Lines lines, MarkerLength marker, BlockId parent) {
    const BlockId list = add(Kind::list, lines.first(1), parent);
    blocks_[list].level = marker == enumerator_length ? 1 : 0;
    return read_items(lines, list, [&](Lines rest) -> size_t {
      const auto mark = rest[0].text.substr(0, marker(rest));
      if (mark.empty()) return 0;
      const Lines body = indented_run(rest, 1);
      const BlockId item = add(Kind::item, body, list);
      if (marker == field_length) blocks_[item].name = mark.substr(1, mark.size() - 2);
      if (marker == options_length) add_option_names(mark, item);
      const bool is_bulleted = marker == bullet_length || marker == enumerator_length;
      read_blocks(is_bulleted ? after_bullet(body, mark.size()) : after_marker(body, mark.size()), item);
      return body.size();
    });
  }

  void add_option_names(std::string_view names, BlockId item) {
    blocks_.push_back({.parent = item, .span = source_.source(names), .text = source_.slice(names)});
    blocks_.back().inlines.push_back({.kind = Inline::Kind::code, .range = {0, names.size()}});
  }

  // docutils takes `text::` with no blank line under it for a term, but its author meant code.
  static bool starts_definition(Lines lines) {
    const auto text = lines[0].text;
    const auto is_marker = [&](std::string_view marker) { return starts_with_word(text, marker); };
    return lines.size() > 1 && lines[1].indent > 0 && !text.ends_with("::") && !is_adornment(text) &&
           std::ranges::none_of(std::initializer_list<std::string_view>{"..", "__", "|", ">>>"}, is_marker) &&
           bullet_length(lines) + enumerator_length(lines) + field_length(lines) + options_length(lines) == 0;
  }

  size_t read_definitions(Lines lines, BlockId parent) {
    if (!starts_definition(lines)) return 0;
    const BlockId list = add(Kind::list, lines.first(1), parent);
    return read_items(lines, list, [&](Lines rest) -> size_t {
      if (!starts_definition(rest)) return 0;
      const Lines body = indented_run(rest, 1);
      const BlockId item = add(Kind::item, body, list);
      add_paragraph(body.first(1), item);
      read_blocks(dedent(body.subspan(1)), item);
      return body.size();
    });
  }

  // The indented lines under the first, up to a blank one.
  static Lines with_continuations(Lines lines) {
    size_t count = 1;
    while (count < lines.size() && lines[count].indent > 0) ++count;
    return lines.first(count);
  }

  size_t read_line_of_block(Lines lines, BlockId parent) {
    lines = with_continuations(lines);
    if (const Lines text = without_blank_edges(after_marker(lines, 1)); !text.empty()) add_paragraph(text, parent);
    return lines.size();
  }

  size_t read_table(Lines lines, BlockId parent) {
    const DrawnTable table = read_drawn_table(source_, lines);
    if (table.line_count == 0) return 0;
    lines = lines.first(table.line_count);
    if (table.text.rows.empty() && !table.text.is_too_large) return add_verbatim(Kind::code, lines, parent, "text");
    if (spend(table.text.rows.empty() ? 0 : table.text.rows.size() * table.text.rows[0].size() * 16)) {
      add_table(page_.document, table.text, parent, span_of_lines(source_, lines), body_parser());
    }
    return lines.size();
  }

  static bool underlines(const Line& line, const Line& title) {
    return line.indent == 0 && is_adornment(line.text) && !title.is_blank() &&
           (line.text.size() >= 4 || line.text.size() >= display_width(title.text));
  }

  size_t read_title(Lines lines, BlockId parent) {
    const bool has_overline = lines.size() > 2 && lines[0].text == lines[2].text && underlines(lines[2], lines[1]);
    if (!has_overline) {
      if (is_adornment(lines[0].text) && lines[0].text.size() >= 4) return 1;  // a transition
      if (lines.size() < 2 || !underlines(lines[1], lines[0])) return 0;
    }
    lines = lines.first(has_overline ? 3 : 2);
    const std::string style(has_overline ? 2 : 1, lines.back().text[0]);
    auto& styles = page_.title_styles;
    if (!holds(styles, style)) styles.push_back(style);
    const BlockId heading = add(Kind::heading, lines, parent);
    blocks_[heading].level = static_cast<int>(std::ranges::find(styles, style) - styles.begin()) + 1;
    add_text(source_.slice(lines[lines.size() - 2].text));
    return lines.size();
  }

  size_t read_paragraph(Lines lines, BlockId parent) {
    size_t count = 1;
    while (count < lines.size() && !lines[count].is_blank() && lines[count].indent == 0) ++count;
    auto& last = lines[count - 1].text;
    const bool introduces_code = last.ends_with("::") && !last.ends_with("\\::");
    if (introduces_code) {
      const bool shows_colon = last.size() > 2 && !is_space(last[last.size() - 3]);
      last = trim_right(last.substr(0, last.size() - (shows_colon ? 1 : 2)));
    }
    if (const Lines text = without_blank_edges(lines.first(count)); !text.empty()) add_paragraph(text, parent);
    return count + (introduces_code ? read_literal_block(lines.subspan(count), parent) : 0);
  }

  // Indented, or else with the same punctuation mark at the start of each line.
  size_t read_literal_block(Lines lines, BlockId parent) {
    size_t blanks = 0;
    while (blanks < lines.size() && lines[blanks].is_blank()) ++blanks;
    lines = lines.subspan(blanks);
    size_t count = indented_run(lines, 0).size();
    if (count == 0 && !lines.empty() && is_punctuation(lines[0].text[0]) && !starts_with_word(lines[0].text, "..")) {
      while (count < lines.size() && lines[count].indent == 0 && lines[count].text.starts_with(lines[0].text[0]))
        ++count;
    }
    return blanks + (count == 0 ? 0 : add_verbatim(Kind::code, lines.first(count), parent));
  }

  // Whatever starts with two dots.
  size_t read_explicit(Lines lines, BlockId parent) {
    const auto text = trim_left(lines[0].text.substr(2));
    if (text.empty() && (lines.size() == 1 || lines[1].is_blank())) return 1;
    if (text.starts_with('_')) {
      if (const size_t used = read_target(with_continuations(lines), parent)) return used;
    }
    lines = indented_run(lines, 1);
    if (!read_footnote(lines, text, parent) && !read_directive(lines, text, parent)) {
      const BlockId comment = add(Kind::comment, lines, parent);
      blocks_[comment].text = join_lines(source_, without_blank_edges(after_marker(lines, 2)));
    }
    return lines.size();
  }

  size_t read_anonymous_target(Lines lines, BlockId parent) {
    lines = with_continuations(lines);
    add_destination(join_lines(source_, after_marker(lines, 2)), parent, page_.document);
    return lines.size();
  }

  size_t read_target(Lines lines, BlockId parent) {
    const Excerpt target = join_lines(source_, lines);
    const auto text = after(target.view(), "_");
    size_t colon = find_closing_colon(text, text.starts_with('`') ? text.find('`', 1) : 0);
    while (colon != npos && text.substr(0, colon).ends_with(" :")) colon = find_closing_colon(text, colon + 1);
    if (colon == npos || colon == 0) return 0;
    const auto name = trim(text.substr(0, colon), "` ");
    const auto destination = trim(text.substr(colon + 1));
    if (name != "_") {
      page_.document.anchors.push_back({destination.empty() ? Anchor::Kind::label : Anchor::Kind::target,
                                        replace_all(name, "\\", ""), target.source(name)});
    }
    add_destination(target.slice(destination), parent, page_.document);
    return lines.size();
  }

  // And a citation.
  bool read_footnote(Lines lines, std::string_view text, BlockId parent) {
    const auto label = before(text, " ");
    if (label.size() < 3 || !label.starts_with('[') || !label.ends_with(']')) return false;
    const auto name = trim(label, "[#*]");
    if (name_length(name) != name.size()) return false;
    if (!name.empty())
      page_.document.anchors.push_back({Anchor::Kind::target, std::string(name), source_.source(name)});
    const BlockId note = add(Kind::item, lines, parent);
    read_blocks(after_marker(lines, lines[0].text.size() - text.size() + label.size()), note);
    return true;
  }

  // And a substitution's definition, which is a directive behind a `|name|`.
  bool read_directive(Lines lines, std::string_view text, BlockId parent) {
    if (text.starts_with('|')) text = trim_left(after(text.substr(1), "|"));
    const auto name = text.substr(0, name_length(text));
    const auto marker = without_prefix(text.substr(name.size()), " ");
    if (name.empty() || !starts_with_word(marker, "::")) return false;

    Block& directive = blocks_[add(Kind::directive, lines, parent)];
    directive.name = lower(name);
    lines = after_marker(lines, lines[0].text.size() - marker.size() + 2);
    if (lines[0].is_blank()) lines = lines.subspan(1);
    const Excerpt body = read_directive_head(lines, directive);
    add_directive_body(page_.document, body, body_parser());
    return true;
  }

  // Gives a directive its argument and options, and returns its body.
  Excerpt read_directive_head(Lines lines, Block& directive) {
    const Lines head = until_blank(lines);
    size_t first_option = 0;
    while (first_option < head.size() && field_length(head.subspan(first_option)) == 0) ++first_option;
    read_options(dedent(head.subspan(first_option)), directive);

    std::vector<Line> body(head.begin(), head.begin() + static_cast<ptrdiff_t>(first_option));
    if (takes_argument(directive.name)) {
      // A language is one word, so code that follows it with no blank line between is still the body.
      const bool names_language = is_one_of(directive.name, {"code", "code-block", "sourcecode"});
      const size_t count = names_language ? std::min<size_t>(first_option, 1) : first_option;
      for (auto& line : head.first(count)) line.indent = 0;
      directive.argument = join_lines(source_, head.first(count));
      body.erase(body.begin(), body.begin() + static_cast<ptrdiff_t>(count));
    }
    body.insert(body.end(), lines.begin() + static_cast<ptrdiff_t>(head.size()), lines.end());
    return join_lines(source_, dedent(without_blank_edges(body)));
  }

  void read_options(Lines lines, Block& directive) {
    while (!lines.empty()) {
      const Lines option = with_continuations(lines);
      if (const auto mark = option[0].text.substr(0, field_length(option)); !mark.empty()) {
        const Lines value = after_marker(option, mark.size());
        directive.options.push_back({std::string(mark.substr(1, mark.size() - 2)),
                                     join_lines(source_, value.size() > 1 ? without_blank_edges(value) : value)});
      }
      lines = lines.subspan(option.size());
    }
  }

  const Excerpt& source_;
  Page& page_;
  std::vector<Block>& blocks_;
};

}  // namespace
}  // namespace rst

void parse_rst(const Excerpt& text, BlockId parent, Document& document) {
  // Each level of nesting reads its text again.
  rst::Page page{.document = document, .work_left = 32 * text.size() + (size_t{1} << 20)};
  rst::Parser::parse(text, parent, page);
}

}  // namespace checkdocs
