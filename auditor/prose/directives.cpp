#include "prose/directives.h"

#include <charconv>
#include <optional>

#include "base/limits.h"
#include "base/strings.h"

namespace checkdocs {
namespace {

using Kind = Block::Kind;

constexpr size_t most_cells = 200'000;

bool is_verbatim(std::string_view name) {
  return is_one_of(name, {"toctree",
                          "autosummary",
                          "raw",
                          "include",
                          "literalinclude",
                          "image",
                          "graphviz",
                          "graph",
                          "digraph",
                          "mermaid",
                          "uml",
                          "plantuml",
                          "tikz",
                          "blockdiag",
                          "productionlist",
                          "index",
                          "meta",
                          "bibliography",
                          "unicode",
                          "role",
                          "tabularcolumns",
                          "nbgallery",
                          "jinja",
                          "autosummary_toc",
                          "inheritance-diagram",
                          "wavedrom",
                          "drawio",
                          "csv-filter"});
}

// The language of a directive that holds code.
std::optional<std::string> code_language(const Block& directive, std::string_view body) {
  const std::string& name = directive.name;
  if (is_one_of(name, {"code", "code-block", "sourcecode", "code-cell", "code-tab", "prompt"})) {
    const auto words = split_words(directive.argument.view());
    return std::string(words.empty() ? "" : words.front());
  }
  if (is_one_of(name, {"doctest", "testcode", "testsetup", "testcleanup", "plot", "jupyter-execute", "ipython"})) {
    return name == "doctest" || body.starts_with(">>>") ? "pycon" : name == "ipython" ? "ipython" : "python";
  }
  if (is_one_of(name, {"testoutput", "parsed-literal"})) return "text";
  return std::nullopt;
}

void append_prose(Block& cell, Block& prose) {
  if (!cell.text.empty()) cell.text.append("\n", cell.text.source().end);
  const size_t shift = cell.text.size();
  cell.text.append(prose.text);
  for (auto& mark : prose.inlines) {
    mark.range = {mark.range.begin + shift, mark.range.end + shift};
    cell.inlines.push_back(std::move(mark));
  }
}

// Makes the prose in each cell of the document's last table the cell's own text, and drops the containers that held it.
void fold_cells(Document& document, BlockId table, size_t first_link) {
  auto& blocks = document.blocks;
  std::vector<BlockId> moved_to{table};  // for a block that is dropped, the one that takes its content
  BlockId end = table + 1;
  for (BlockId id = table + 1; id < blocks.size(); ++id) {
    Block& block = blocks[id];
    block.parent = moved_to[block.parent - table];
    Block& owner = blocks[block.parent];
    const bool is_container = block.kind >= Kind::list && block.kind != Kind::directive;
    if (owner.kind == Kind::cell ? block.is_prose() || is_container
                                 : owner.kind == Kind::row && block.kind != Kind::cell) {
      if (owner.kind == Kind::cell && block.is_prose()) append_prose(owner, block);
      moved_to.push_back(block.parent);
      continue;
    }
    if (end != id) blocks[end] = std::move(block);
    moved_to.push_back(end++);
  }
  blocks.resize(end);
  for (size_t index = first_link; index < document.links.size(); ++index) {
    BlockId& block = document.links[index].block;
    if (block >= table && block - table < moved_to.size()) block = moved_to[block - table];
  }
}

void skip_large_table(Document& document) {
  document.problem =
      "a table has more than " + count_of(limits::table_columns, "column") + " or " + count_of(most_cells, "cell");
}

size_t header_rows_of(const Block& directive) {
  size_t count = 0;
  if (const Excerpt* option = directive.option("header-rows")) {
    const auto digits = trim(option->view(), " \"'");
    std::from_chars(digits.data(), digits.data() + digits.size(), count);
  }
  return count;
}

// A list of lists is parsed as such, and then renamed.
void add_list_table(Document& document, const Excerpt& body, const ParseBody& parse) {
  auto& blocks = document.blocks;
  const BlockId table = blocks.size();
  const size_t first_link = document.links.size();
  size_t header_rows = header_rows_of(blocks.back());
  parse(body, table - 1);
  if (table == blocks.size() || blocks[table].kind != Kind::list || document.end_of(table) != blocks.size()) return;

  blocks[table].kind = Kind::table;
  size_t columns = 0;
  for (BlockId id = table + 1; id < blocks.size(); ++id) {
    Block& block = blocks[id];
    if (block.parent == table) {
      block.kind = Kind::row;
      block.level = header_rows > 0 ? 1 : 0;
      header_rows -= header_rows > 0 ? 1 : 0;
      columns = 0;
    } else if (block.kind == Kind::item && blocks[blocks[block.parent].parent].parent == table) {
      block.kind = Kind::cell;
      block.text = Excerpt("", block.span.end);
      if (++columns > limits::table_columns) {
        blocks.resize(table);
        document.links.resize(first_link);
        return skip_large_table(document);
      }
    }
  }
  fold_cells(document, table, first_link);
}

// Reads the field at `at`, and stops at the delimiter or line end after it.
Excerpt read_csv_field(const Excerpt& source, size_t& at, char delimiter, char quote) {
  const auto text = source.view();
  while (at < text.size() && text[at] == ' ' && delimiter != ' ') ++at;
  Excerpt field = source.slice(Span{at, at});
  while (at < text.size() && text[at] == quote) {
    const size_t close = std::min(text.find(quote, at + 1), text.size());
    const bool is_doubled = close + 1 < text.size() && text[close + 1] == quote;
    field.append(source.slice(Span{at + 1, close + (is_doubled ? 1 : 0)}));
    at = std::min(close + 1, text.size());
  }
  const size_t begin = at;
  while (at < text.size() && text[at] != delimiter && text[at] != '\n') ++at;
  field.append(source.slice(Span{begin, at}));
  return field;
}

void add_csv_rows(const Excerpt& source, char delimiter, char quote, TableText& table) {
  for (size_t at = 0; at < source.size() && !table.is_too_large; ++at) {
    if (source.view()[at] == '\n') continue;
    auto& row = table.rows.emplace_back();
    for (; table.admits(table.rows.size(), row.size() + 1); ++at) {
      row.push_back(read_csv_field(source, at, delimiter, quote));
      if (at == source.size() || source.view()[at] == '\n') break;
    }
  }
}

char character_option(const Block& directive, std::string_view name, char otherwise) {
  const Excerpt* option = directive.option(name);
  if (!option || option->empty()) return otherwise;
  return option->view() == "tab" ? '\t' : option->view() == "space" ? ' ' : option->view().front();
}

TableText read_csv_table(const Block& directive, const Excerpt& body) {
  const char delimiter = character_option(directive, "delim", ',');
  const char quote = character_option(directive, "quote", '"');
  TableText table;
  if (const Excerpt* header = directive.option("header")) {
    // Older docutils reads the header with commas whatever the body uses.
    add_csv_rows(*header, contains(header->view(), delimiter) ? delimiter : ',', quote, table);
  }
  table.header_rows = table.rows.size() + header_rows_of(directive);
  add_csv_rows(body, delimiter, quote, table);
  return table;
}

void add_label(Document& document, const Excerpt* name) {
  if (name && !name->empty()) document.anchors.push_back({Anchor::Kind::label, name->text(), name->source()});
}

}  // namespace

bool TableText::admits(size_t row_count, size_t column_count) {
  is_too_large = is_too_large || column_count > limits::table_columns || row_count * column_count > most_cells;
  return !is_too_large;
}

bool takes_argument(std::string_view directive) {
  return !is_one_of(directive, {"note",       "warning",     "tip",      "hint",           "important", "attention",
                                "caution",    "danger",      "error",    "seealso",        "todo",      "epigraph",
                                "highlights", "pull-quote",  "compound", "parsed-literal", "math",      "replace",
                                "toctree",    "autosummary", "glossary", "hlist",          "tabs",      "tab-set",
                                "line-block", "meta",        "header",   "footer",         "eval-rst",  "acks"});
}

bool is_known_prose(const Document& document, const Block& block) {
  static const auto with_argument = split_words(
      "admonition attribute card class container csv-table data deprecated details dropdown exception figure function "
      "grid grid-item grid-item-card group-tab info list-table method only rubric sidebar tab tab-item table topic "
      "versionadded versionchanged");
  for (const Block* outer = document.at(block.parent); outer; outer = document.at(outer->parent)) {
    const std::string& name = outer->name;
    const bool is_known =
        !takes_argument(name) || holds(with_argument, name) || contains(name, ':') || name.starts_with("auto");
    if (outer->kind == Kind::directive && !is_known) return false;
  }
  return true;
}

void add_directive_body(Document& document, const Excerpt& body, const ParseBody& parse) {
  const BlockId id = document.blocks.size() - 1;
  Block& directive = document.blocks[id];
  add_label(document, directive.option("name"));
  if (directive.name == "math") add_label(document, directive.option("label"));
  if (trim(body.view()).empty()) return;

  if (is_verbatim(directive.name)) {
    directive.text = body;
  } else if (auto language = code_language(directive, body.view())) {
    document.blocks.push_back(
        {.kind = Kind::code, .parent = id, .span = body.source(), .name = std::move(*language), .text = body});
  } else if (directive.name == "math") {
    document.blocks.push_back({.kind = Kind::math, .parent = id, .span = body.source(), .text = body});
  } else if (is_one_of(directive.name, {"list-table", "flat-table"})) {
    add_list_table(document, body, parse);
  } else if (directive.name == "csv-table") {
    add_table(document, read_csv_table(directive, body), id, body.source(), parse);
  } else {
    parse(body, id);
  }
}

void add_table(Document& document, const TableText& table, BlockId parent, Span span, const ParseBody& parse) {
  if (table.is_too_large) return skip_large_table(document);
  auto& blocks = document.blocks;
  const BlockId id = blocks.size();
  const size_t first_link = document.links.size();
  blocks.push_back({.kind = Kind::table, .parent = parent, .span = span});
  for (size_t index = 0; index < table.rows.size(); ++index) {
    const BlockId row = blocks.size();
    blocks.push_back({.kind = Kind::row, .parent = id, .span = {npos, 0}, .level = index < table.header_rows ? 1 : 0});
    for (const auto& cell : table.rows[index]) {
      const Span place = cell.source();
      blocks[row].span = {std::min(blocks[row].span.begin, place.begin), std::max(blocks[row].span.end, place.end)};
      blocks.push_back({.kind = Kind::cell, .parent = row, .span = place, .text = Excerpt("", place.begin)});
      if (!cell.empty()) parse(cell, blocks.size() - 1);
    }
  }
  fold_cells(document, id, first_link);
}

}  // namespace checkdocs
