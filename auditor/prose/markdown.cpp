#include <fmt/format.h>

#include <utility>

#include "base/limits.h"
#include "base/regex.h"
#include "prose/directives.h"
#include "prose/formats.h"
#include "prose/html_blocks.h"
#include "prose/markdown_inlines.h"
#include "prose/markdown_lines.h"
#include "prose/markdown_scan.h"
#include "prose/rst.h"

namespace checkdocs {
namespace {

// What the nested bodies of one page share.
struct Page {
  Document& document;
  size_t& budget;
  LinkDefinitions definitions;
  size_t depth = 0;
};

void parse_body(Page& page, const Excerpt& text, BlockId parent);

// Moves a MyST directive's options, as `:key: value` lines or YAML between `---` lines, from its body to the block.
Excerpt take_options(const Excerpt& body, Block& directive) {
  static const Regex colon_option(R"(\s*:([\w-]+):(?:\s+(.*?))?\s*)");
  static const Regex yaml_option(R"(([\w-]+):(?:\s+(.*?))?\s*)");
  const auto lines = split_lines(body.view());
  const bool is_yaml = !lines.empty() && trim(lines[0]) == "---";
  size_t next = is_yaml ? 1 : 0;
  while (next < lines.size()) {
    const Match option = (is_yaml ? yaml_option : colon_option).match(lines[next]);
    if (!option && !is_yaml) break;
    if (trim(lines[next++]) == "---") break;
    if (!option) continue;
    auto value = option[2].empty() ? option[0].substr(option[0].size()) : option[2];
    if (value.size() > 1 && contains("\"'", value[0]) && value.back() == value[0]) value = trim(value, "\"'");
    directive.options.push_back({std::string(option[1]), body.slice(value)});
  }
  while (next < lines.size() && trim(lines[next]).empty()) ++next;
  return body.slice(Span{next < lines.size() ? body.range_of(lines[next]).begin : body.size(), body.size()});
}

void add_directive(Page& page, const Island& island) {
  Document& document = page.document;
  if (island.name == "eval-rst") {
    parse_rst(island.body, document.blocks.size() - 1, document);
    return;
  }
  Block& directive = document.blocks.back();
  Excerpt body = take_options(island.body, directive);
  if (!takes_argument(island.name) && !island.argument.empty()) {
    Excerpt joined = std::exchange(directive.argument, Excerpt("", island.argument.source().begin));
    joined.append("\n", joined.source(Span{joined.size(), joined.size()}));
    joined.append(body);
    body = std::move(joined);
  }
  add_directive_body(document, body, [&](const Excerpt& text, BlockId parent) { parse_body(page, text, parent); });
}

// Code keeps no final line end.
Excerpt without_last_line_end(const Excerpt& text) { return text.slice(trim_right(text.view(), "\n")); }

void add_island(Page& page, const Island& island, BlockId parent) {
  using Kind = Island::Kind;
  Document& document = page.document;
  if (island.kind == Kind::label || island.kind == Kind::footnote) {
    const auto kind = island.kind == Kind::label ? Anchor::Kind::label : Anchor::Kind::target;
    document.anchors.push_back({kind, island.argument.text(), island.argument.source()});
    if (island.kind == Kind::footnote) parse_body(page, island.body, parent);
    return;
  }
  if (island.kind == Kind::definition) {
    // It is not shown, and `[//]: # (words)` is a common way to write a comment.
    const BlockId id = add_block(document, Block::Kind::comment, parent, island.span);
    document.blocks[id].text = island.body;
    const bool is_address = island.argument.view().find_first_of("./#") != npos;
    if (is_address) document.links.push_back({Link::Kind::link, unescape_markdown(island.argument), id});
    return;
  }
  const auto kind = island.kind == Kind::code      ? Block::Kind::code
                    : island.kind == Kind::math    ? Block::Kind::math
                    : island.kind == Kind::comment ? Block::Kind::comment
                                                   : Block::Kind::directive;
  const BlockId id = add_block(document, kind, parent, island.span);
  document.blocks[id].name = island.name;
  document.blocks[id].argument = island.argument;
  if (island.kind == Kind::directive) {
    add_directive(page, island);
  } else if (island.kind == Kind::container) {
    parse_body(page, island.body, id);
  } else {
    document.blocks[id].text = without_last_line_end(island.body);
  }
}

// Turns cmark's tree of one body into blocks, and puts the islands back.
class BlockReader {
 public:
  BlockReader(Page& page, const Excerpt& text, const Scan& scan)
      : page_(page),
        document_(page.document),
        scan_(scan),
        source_{text, scan.masked, page.definitions},
        lines_(split_lines(scan.masked)) {}

  void read(BlockId parent) {
    const std::string preamble = page_.definitions.preamble_for(scan_.masked);
    first_line_ = static_cast<size_t>(std::ranges::count(preamble, '\n')) + 1;
    const CmarkTree tree = parse_cmark(preamble + scan_.masked);
    read_children(tree.get(), parent);
    add_islands_before(lines_.size(), parent);
  }

 private:
  size_t line_of(int cmark_line) const {
    return std::min(std::max(static_cast<size_t>(cmark_line), first_line_) - first_line_, lines_.size() - 1);
  }
  size_t first_line(cmark_node* node) const { return line_of(cmark_node_get_start_line(node)); }
  size_t last_line(cmark_node* node) const {
    return std::max(first_line(node), line_of(cmark_node_get_end_line(node)));
  }
  Span range_of(std::string_view part) const {
    const auto begin = static_cast<size_t>(part.data() - scan_.masked.data());
    return {begin, begin + part.size()};
  }

  // A line of a block, without the marks of its containers.
  std::string_view content(cmark_node* node, size_t line) const {
    auto text = lines_[line];
    if (line == first_line(node)) {
      const auto column = static_cast<size_t>(std::max(cmark_node_get_start_column(node), 1));
      return trim(text.substr(std::min(column - 1, text.size())));
    }
    for (size_t depth = 0; depth < source_.quote_depth; ++depth) text = without_prefix(trim_left(text), ">");
    return trim(text);
  }
  Span range_of(cmark_node* node, size_t last) const {
    const size_t begin = range_of(content(node, first_line(node))).begin;
    return {begin, std::max(begin, range_of(trim_right(lines_[last])).end)};
  }
  BlockId add(Block::Kind kind, BlockId parent, Span range) {
    return add_block(document_, kind, parent, source_.text.source(range));
  }

  bool is_island_at(size_t line) const {
    return next_island_ < scan_.islands.size() && scan_.islands[next_island_].first_line == line;
  }
  void add_islands_before(size_t line, BlockId parent) {
    while (next_island_ < scan_.islands.size() && scan_.islands[next_island_].first_line < line) {
      add_island(page_, scan_.islands[next_island_++], parent);
    }
  }

  void read_children(cmark_node* node, BlockId parent) {
    if (++page_.depth > 2 * limits::nesting) {
      document_.problem = fmt::format("it is nested over {} deep", limits::nesting);
    } else {
      HtmlBlocks html(document_, parent);
      for (cmark_node* child = cmark_node_first_child(node); child; child = cmark_node_next(child)) {
        add_islands_before(first_line(child), html.parent());
        read_block(child, html);
      }
    }
    --page_.depth;
  }

  void read_block(cmark_node* node, HtmlBlocks& html) {
    switch (cmark_node_get_type(node)) {
      case CMARK_NODE_BLOCK_QUOTE:
        ++source_.quote_depth;
        read_container(node, Block::Kind::quote, html.parent());
        --source_.quote_depth;
        return;
      case CMARK_NODE_LIST:
        return read_container(node, Block::Kind::list, html.parent());
      case CMARK_NODE_ITEM:
        return read_container(node, Block::Kind::item, html.parent());
      case CMARK_NODE_HEADING:
        return read_heading(node, html.parent());
      case CMARK_NODE_PARAGRAPH:
        // One that runs into a table has no position; the table reads it.
        if (cmark_node_get_start_line(node) > 0) read_paragraph(node, range_of(node, last_line(node)), html);
        return;
      case CMARK_NODE_CODE_BLOCK:
        return read_code(node, html.parent());
      case CMARK_NODE_HTML_BLOCK:
        return read_html(node, html);
      default:
        if (std::string_view(cmark_node_get_type_string(node)) == "table") read_table(node, html);
    }
  }

  void read_container(cmark_node* node, Block::Kind kind, BlockId parent) {
    const BlockId id = add(kind, parent, range_of(node, first_line(node)));
    document_.blocks[id].level = cmark_node_get_list_type(node) == CMARK_ORDERED_LIST ? 1 : 0;
    read_children(node, id);
    Span& span = document_.blocks[id].span;
    for (const Block* last = &document_.blocks.back(); last && last > &document_.blocks[id];
         last = document_.at(last->parent)) {
      span.end = std::max(span.end, last->span.end);
    }
  }

  void read_paragraph(cmark_node* node, Span range, HtmlBlocks& html) {
    read_inlines(node, source_, range, document_, html.paragraph(source_.text.source(range)));
  }

  void read_heading(cmark_node* node, BlockId parent) {
    static const Regex opening(R"(^#{1,6}(?:\s+|$))");
    size_t last = first_line(node);
    if (is_island_at(last)) {
      add_islands_before(last + 1, parent);
      return;
    }
    const size_t marks = opening.find(content(node, last))[0].size();
    while (marks == 0 && last < last_line(node) && !trim(content(node, ++last), "=-").empty()) continue;
    const Span range = range_of(node, last);
    const BlockId id = add(Block::Kind::heading, parent, range);
    document_.blocks[id].level = cmark_node_get_heading_level(node);
    read_inlines(node, source_, {range.begin + marks, range.end}, document_, id);
  }

  // The original of a line of code or HTML, which cmark copies from the end of a line of the source.
  Excerpt verbatim_line(size_t line, std::string_view literal) const {
    while (!lines_[line].ends_with(literal)) literal.remove_prefix(1);  // the spaces that stand for part of a tab
    const size_t end = range_of(lines_[line]).end;
    return source_.text.slice(Span{end - literal.size(), end + 1});
  }

  void read_code(cmark_node* node, BlockId parent) {
    int length = 0;
    int offset = 0;
    char mark = 0;
    size_t line = first_line(node) + (cmark_node_get_fenced(node, &length, &offset, &mark) ? 1 : 0);
    Excerpt code;
    for (const auto literal : split_lines(literal_of(node))) {
      if (line < lines_.size()) code.append(verbatim_line(line++, literal));
    }
    const BlockId id = add(Block::Kind::code, parent, range_of(node, std::max(line, first_line(node) + 1) - 1));
    document_.blocks[id].text = without_last_line_end(code);
  }

  void read_html(cmark_node* node, HtmlBlocks& html) {
    Excerpt piece;
    const auto flush = [&] { html.read(piece.slice(trim(piece.view()))); };
    size_t line = first_line(node);
    size_t resume = line;
    for (const auto literal : split_lines(literal_of(node))) {
      if (is_island_at(line)) {
        flush();
        piece = {};
        resume = scan_.islands[next_island_].last_line + 1;
        add_islands_before(line + 1, html.parent());
      } else if (line >= resume && line < lines_.size()) {
        piece.append(verbatim_line(line, literal));
      }
      ++line;
    }
    flush();
  }

  // Rows and cells have no true positions, but each row is one line.
  void read_table(cmark_node* node, HtmlBlocks& html) {
    size_t rows = 0;
    for (cmark_node* row = cmark_node_first_child(node); row; row = cmark_node_next(row)) ++rows;
    size_t header = first_line(node);
    cmark_node* lead = cmark_node_previous(node);
    if (lead && cmark_node_get_start_line(lead) == 0) {
      do {
        ++header;
      } while (header + 2 < lines_.size() && delimited_columns(content(node, header + 1)) == 0);
      read_paragraph(lead, range_of(node, header - 1), html);
    }
    if (header + rows >= lines_.size()) return;
    const Span range{range_of(content(node, header)).begin, range_of(node, header + rows).end};
    const BlockId table = add(Block::Kind::table, html.parent(), range);
    size_t line = header;
    for (cmark_node* row = cmark_node_first_child(node); row; row = cmark_node_next(row)) {
      read_row(row, content(node, line), table, line == header);
      line += line == header ? 2 : 1;
    }
  }

  void read_row(cmark_node* node, std::string_view text, BlockId table, bool is_header) {
    const BlockId row = add(Block::Kind::row, table, range_of(text));
    document_.blocks[row].level = is_header ? 1 : 0;
    const auto cells = split_cells(text);
    size_t index = 0;
    for (cmark_node* cell = cmark_node_first_child(node); cell; cell = cmark_node_next(cell), ++index) {
      const Span range = range_of(index < cells.size() ? cells[index] : text.substr(text.size()));
      read_inlines(cell, source_, range, document_, add(Block::Kind::cell, row, range));
    }
  }

  Page& page_;
  Document& document_;
  const Scan& scan_;
  InlineSource source_;
  std::vector<std::string_view> lines_;  // of the masked text
  size_t first_line_ = 1;                // as cmark counts, after the preamble
  size_t next_island_ = 0;
};

void parse_body(Page& page, const Excerpt& text, BlockId parent) {
  if (trim(text.view()).empty()) return;
  const Scan scan = scan_markdown(text, page.budget);
  if (!scan.problem.empty()) page.document.problem = scan.problem;
  if (scan.is_refused) return;
  for (const Island& island : scan.islands) {
    if (island.kind == Island::Kind::definition) page.definitions.add(island.name, unescape_markdown(island.argument));
  }
  if (page.depth >= limits::nesting) {
    page.document.problem = fmt::format("it is nested over {} deep", limits::nesting);
    return;
  }
  BlockReader(page, text, scan).read(parent);
}

}  // namespace

void parse_markdown(const Excerpt& text, Document& document, size_t& budget) {
  static const Regex front_matter(
      R"((?s)\A(?:---[ \t]*\n((?:#|[\w"'][^\n]*:).*?)\n(?:---|\.\.\.)|\+\+\+\n(\w.*?)\n\+\+\+)[ \t]*(?:\n|\z))");
  const bool may_have = text.view().starts_with("---") || text.view().starts_with("+++");
  const Match match = may_have ? front_matter.find(text.view()) : Match();
  if (match) {
    const BlockId id = add_block(document, Block::Kind::front_matter, no_block, text.source(trim_right(match[0])));
    document.blocks[id].text = text.slice(match[1].empty() ? match[2] : match[1]);
  }
  Page page{document, budget};
  parse_body(page, text.slice(Span{match[0].size(), text.size()}), no_block);
}

}  // namespace checkdocs
