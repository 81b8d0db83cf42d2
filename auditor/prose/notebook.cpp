// JSON libraries give a string's value but not where each of its characters stands, and build megabytes of outputs
// that we don't want. A notebook's shape is fixed, so one pass over its strings and brackets is enough.
#include <charconv>

#include "base/limits.h"
#include "base/strings.h"
#include "base/unicode.h"
#include "prose/formats.h"
#include "prose/prose_writer.h"

namespace checkdocs {
namespace {

struct Cell {
  std::string_view type;
  Excerpt source;
};

struct Notebook {
  std::vector<Cell> cells;
  std::string_view language = "python";
};

// Reads `\uXXXX` at `at`, and moves past it.
char32_t take_code_unit(std::string_view json, size_t& at) {
  const auto digits = json.substr(at + 2, 4);
  uint32_t unit = 0xFFFD;
  std::from_chars(digits.data(), digits.data() + digits.size(), unit, 16);
  at += 2 + digits.size();
  return unit;
}

std::string take_escape(std::string_view json, size_t& at) {
  const char letter = json[at + 1];
  if (letter != 'u') {
    at += 2;
    if (letter == 'r') return "";
    return {letter == 'n' ? '\n' : letter == 't' ? '\t' : is_letter(letter) ? ' ' : letter};
  }
  char32_t code_point = take_code_unit(json, at);
  if (code_point >> 10 == 0xD800 >> 10 && json.substr(at).starts_with("\\u")) {
    code_point = 0x10000 + ((code_point & 0x3FF) << 10) + (take_code_unit(json, at) & 0x3FF);
  }
  std::string text;
  append_code_point(text, code_point >> 11 == 0xD800 >> 11 ? 0xFFFD : code_point);
  return text;
}

void append_string(Excerpt& text, std::string_view json, Span string) {
  json = json.substr(0, string.end);
  for (size_t at = string.begin; at < string.end;) {
    const size_t escape = std::min(json.find('\\', at), string.end);
    text.append(json.substr(at, escape - at), at);
    at = escape;
    if (at + 1 >= string.end) return;
    const std::string meaning = take_escape(json, at);
    text.append(meaning, Span{escape, at});
  }
}

size_t end_of_string(std::string_view json, size_t at) {
  while (at < json.size() && json[at] != '"') at += json[at] == '\\' ? 2 : 1;
  return std::min(at, json.size());
}

// `keys` has the latest key of each open object, and nothing for an array.
void read_value(Notebook& notebook, const std::vector<std::string_view>& keys, std::string_view json, Span string) {
  if (keys.size() < 3) return;
  const auto value = json.substr(string.begin, string.size());
  if (keys[0] == "cells" && !notebook.cells.empty()) {
    if (keys[2] == "cell_type") notebook.cells.back().type = value;
    if (keys[2] == "source") append_string(notebook.cells.back().source, json, string);
  } else if (keys[0] == "metadata") {
    const bool names_language =
        (keys[1] == "language_info" && keys[2] == "name") || (keys[1] == "kernelspec" && keys[2] == "language");
    if (names_language) notebook.language = value;
  }
}

std::optional<Notebook> read_notebook(std::string_view json) {
  Notebook notebook;
  std::vector<std::string_view> keys;
  if (!trim_left(json).starts_with('{')) return std::nullopt;
  for (size_t at = json.find('{'); at != npos; at = json.find_first_of("\"{}[]", at + 1)) {
    if (json[at] == '"') {
      const Span string{at + 1, end_of_string(json, at + 1)};
      at = string.end;
      if (at < json.size() && trim_left(json.substr(at + 1)).starts_with(':')) {
        keys.back() = json.substr(string.begin, string.size());
      } else {
        read_value(notebook, keys, json, string);
      }
    } else if (json[at] == '{' || json[at] == '[') {
      if (keys.size() == 2 && keys[0] == "cells") notebook.cells.emplace_back();
      if (keys.size() == limits::nesting) break;
      keys.emplace_back();
    } else {
      keys.pop_back();
      if (keys.empty()) return notebook;
    }
  }
  return std::nullopt;
}

void add_code_cell(Document& document, const Excerpt& source, std::string_view language) {
  Block& block = document.blocks[add_block(document, Block::Kind::code, no_block, source.source())];
  block.name = language;
  block.text = source;
  // A cell magic, such as `%%bash`, says how the rest is to be read.
  if (!source.view().starts_with("%%")) return;
  const auto first_line = before(source.view(), "\n");
  const auto magic = before(first_line.substr(2), " ");
  if (!is_one_of(magic, {"time", "timeit", "capture", "prun"})) block.name = magic;
  block.text = source.slice(Span{first_line.size() + 1, source.size()});
}

}  // namespace

void parse_notebook(std::string_view text, Document& document) {
  if (text.empty() || text.starts_with("version https://git-lfs")) return;
  const auto notebook = read_notebook(text);
  if (!notebook) {
    document.problem = "it is not a valid notebook";
    return;
  }
  size_t budget = markdown_budget;
  for (const Cell& cell : notebook->cells) {
    if (cell.type == "markdown") parse_markdown(cell.source, document, budget);
    if (cell.type == "code" && !cell.source.empty()) add_code_cell(document, cell.source, notebook->language);
  }
}

}  // namespace checkdocs
