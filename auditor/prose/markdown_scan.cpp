#include "prose/markdown_scan.h"

#include <fmt/format.h>

#include "base/limits.h"
#include "base/regex.h"
#include "base/strings.h"
#include "prose/markdown_islands.h"

namespace checkdocs {
namespace {

// cmark spends about a kilobyte on each cell, and pads short rows.
constexpr size_t cost_of_cell = 1000;
// And two nodes on each character that might be markup.
constexpr size_t cost_of_mark = 400;
// Any line may be a block, and so is each list item and quote.
constexpr size_t cost_of_block = 600;

// What ends the raw HTML that starts here and may hold blank lines; empty if none does.
std::string_view end_of_raw_html(std::string_view content) {
  if (content.starts_with("<!--")) return "-->";
  if (content.starts_with("<pre>") || content.starts_with("<pre ")) return "</pre>";
  if (content.starts_with("<script")) return "</script>";
  return content.starts_with("<style") ? "</style>" : "";
}

bool ends_paragraph(std::string_view content) {
  const size_t hashes = std::min(content.find_first_not_of('#'), content.size());
  if (hashes > 0 && hashes <= 6) return hashes == content.size() || is_space(content[hashes]);
  return trim(content, "=").empty() || (content.size() > 2 && trim(content, "-*_ ").empty());
}

bool is_mark(char c) { return c == '*' || c == '_' || c == ']' || c == '`' || c == '<' || c == '\\'; }

// The marks that cmark may compare with every other of their paragraph.
size_t count_delimiters(std::string_view text) {
  size_t count = 0;
  char previous = ' ';
  for (const char c : text) {
    const bool opens_run = (c == '*' || c == '_') && c != previous && !is_word_char(previous);
    if (c == '[' || opens_run || (previous == '<' && (c == '!' || c == '?'))) ++count;
    previous = c;
  }
  return count;
}

// The offset of the `$` that ends the formula which starts at `open`, or npos.
size_t end_of_formula(std::string_view line, size_t open) {
  const size_t close = line.find_first_of("$`", open + 1);
  if (close == npos || line[close] != '$' || close == open + 1) return npos;
  const bool is_tight = !is_space(line[open + 1]) && !is_space(line[close - 1]) && line[close - 1] != '\\';
  const bool stands_apart = (open == 0 || !is_word_char(line[open - 1])) &&
                            (close + 1 == line.size() || (!is_word_char(line[close + 1]) && line[close + 1] != '{'));
  return is_tight && stands_apart ? close : npos;
}

class Scanner {
 public:
  Scanner(const Excerpt& text, size_t& budget) : text_(text), lines_(split_lines(text.view())), budget_(budget) {
    scan_.masked = text.text();
    std::ranges::replace_if(
        scan_.masked, [](char c) { return c == '\0' || c == '\r' || c == math_mark; }, ' ');
  }

  Scan run() && {
    for (; line_ < lines_.size() && !scan_.is_refused; ++line_) {
      scan_line();
      if (containers_.depth() > limits::nesting) refuse(fmt::format("it is nested over {} deep", limits::nesting));
      if (budget_ == 0) refuse("its markup would take too long to read");
    }
    return std::move(scan_);
  }

 private:
  void refuse(std::string why) {
    scan_.problem = std::move(why);
    scan_.is_refused = true;
  }

  void spend(size_t work) { budget_ -= std::min(budget_, work); }

  void end_paragraph() {
    in_paragraph_ = false;
    delimiters_ = 0;
    columns_ = 0;
  }

  void scan_line() {
    LineRest rest{lines_[line_]};
    spend(rest.text.size() + 8 * containers_.depth() + (rest.is_blank() ? 0 : cost_of_block));
    const size_t kept = containers_.enter(rest);
    if (kept < containers_.depth()) raw_html_end_ = {};
    if (!raw_html_end_.empty()) {
      if (contains(rest.text, raw_html_end_)) raw_html_end_ = {};
      return;
    }
    if (containers_.open(rest, kept, in_paragraph_)) {
      spend(2 * cost_of_block * (containers_.depth() - kept));
      end_paragraph();
    } else if (kept < containers_.depth() && !continues_lazily(rest)) {
      containers_.close_past(kept);
      end_paragraph();
    }
    if (rest.is_blank()) {
      end_paragraph();
    } else if (rest.indent() < 4 ? !scan_block_start(rest) : in_paragraph_) {
      scan_prose(rest.content());
    }
  }

  bool continues_lazily(const LineRest& rest) const {
    static const Regex block_start(R"(^(?:```|~~~|:::|!!!|\?\?\?|=== |\$\$|#+ |% |<[!/a-z]|\(.*\)=$))");
    return in_paragraph_ && !rest.is_blank() && (rest.indent() >= 4 || !block_start.is_in(rest.content()));
  }

  // Whether the line is not prose.
  bool scan_block_start(const LineRest& rest) {
    const auto content = rest.content();
    if (auto island = read_island({text_, lines_, containers_, line_, rest, in_paragraph_, budget_})) {
      take(std::move(*island), content);
    } else if (const auto end = end_of_raw_html(content); !end.empty()) {
      if (!contains(content, end)) raw_html_end_ = end;
    } else {
      return false;
    }
    end_paragraph();
    return true;
  }

  void take(Island island, std::string_view content) {
    island.first_line = line_;
    island.span = {text_.source(content).begin, text_.source(trim_right(lines_[island.last_line])).end};
    fill(content, ' ');
    fill(content.substr(0, 1), '#');
    while (line_ < island.last_line) blank(++line_);
    scan_.islands.push_back(std::move(island));
  }

  void scan_prose(std::string_view content) {
    if (const size_t columns = in_paragraph_ && columns_ == 0 ? delimited_columns(content) : 0) columns_ = columns;
    if (columns_ > limits::table_columns) {
      skip_table();
      return;
    }
    mask_urls(content);
    mask_formulas(content);
    mask_surplus_pipes(content);
    spend(cost_of_mark * static_cast<size_t>(std::ranges::count_if(content, is_mark)));
    spend(columns_ * cost_of_cell);
    if (columns_ > 0) delimiters_ = 0;
    const size_t count = count_delimiters(content);
    delimiters_ += count;
    spend(count * delimiters_);
    in_paragraph_ = true;
    if (ends_paragraph(content)) end_paragraph();
  }

  void skip_table() {
    scan_.problem = fmt::format("a table has over {} columns", limits::table_columns);
    blank(line_ - 1);
    blank(line_);
    while (line_ + 1 < lines_.size() && contains(lines_[line_ + 1], '|')) blank(++line_);
    end_paragraph();
  }

  // A bare URL's `__init__` is not emphasis.
  void mask_urls(std::string_view line) {
    for (size_t at = line.find("://"); at != npos; at = line.find("://", at)) {
      const auto url = line.substr(at, line.find_first_of(" \t<>()[]`|", at) - at);
      mask(trim_right(url, "_*.,:;"), "_");
      at += url.size();
    }
  }

  // cmark's time for a row grows with the square of its cells, even if it turns out to be no table.
  void mask_surplus_pipes(std::string_view line) {
    size_t at = line.find('|');
    for (size_t count = 0; at != npos && count <= limits::table_columns; ++count) at = line.find('|', at + 1);
    if (at != npos) mask(line.substr(at), "|");
  }

  void mask_formulas(std::string_view line) {
    if (!contains(line, '$')) return;
    bool in_code = false;
    for (size_t at = 0; at < line.size(); ++at) {
      if (line[at] == '`' && (at == 0 || line[at - 1] != '`')) in_code = !in_code;
      if (in_code) continue;
      const size_t close = line[at] == '$' ? end_of_formula(line, at) : npos;
      if (close != npos) {
        mask(line.substr(at, close - at), "[]*_<~{&");
        fill(line.substr(at, 1), math_mark);
        fill(line.substr(close, 1), math_mark);
        at = close;
      } else if (line[at] == '\\') {
        ++at;
      }
    }
  }

  void mask(std::string_view part, std::string_view characters) {
    const Span range = text_.range_of(part);
    for (size_t at = range.begin; at < range.end; ++at) {
      if (contains(characters, scan_.masked[at])) scan_.masked[at] = 'x';
    }
  }

  void fill(std::string_view part, char c) {
    scan_.masked.replace(text_.range_of(part).begin, part.size(), part.size(), c);
  }

  void blank(size_t line) {
    LineRest rest{lines_[line]};
    containers_.enter(rest);
    fill(rest.text, ' ');
  }

  const Excerpt& text_;
  std::vector<std::string_view> lines_;
  size_t& budget_;
  Scan scan_;
  Containers containers_;
  size_t line_ = 0;
  bool in_paragraph_ = false;
  size_t delimiters_ = 0;  // in the paragraph so far
  size_t columns_ = 0;     // of the table that we are in
  std::string_view raw_html_end_;
};

}  // namespace

Scan scan_markdown(const Excerpt& text, size_t& budget) { return Scanner(text, budget).run(); }

}  // namespace checkdocs
