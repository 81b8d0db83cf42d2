#include "prose/html_blocks.h"

#include "base/limits.h"
#include "base/regex.h"
#include "base/strings.h"

namespace checkdocs {
namespace {

int heading_level(std::string_view tag) {
  return tag.size() == 2 && tag[0] == 'h' && tag[1] >= '1' && tag[1] <= '6' ? tag[1] - '0' : 0;
}

bool breaks_prose(std::string_view tag) {
  return is_one_of(
      tag, {"p",          "div", "li",     "ul",         "ol",      "dl",     "dt",      "dd",    "details", "summary",
            "blockquote", "hr",  "figure", "figcaption", "caption", "center", "section", "thead", "tbody",   "tfoot"});
}

}  // namespace

void HtmlBlocks::read(const Excerpt& html) {
  if (html.empty()) return;
  if (html.view().starts_with("<pre")) {
    read_preformatted(html);
    return;
  }
  bool is_preformatted = false;
  for (const HtmlToken& token : tokenize_html(html)) {
    // Code inside other HTML is left out: it is no prose, and has lost its indentation.
    if (token.name == "pre") is_preformatted = token.kind == HtmlToken::Kind::open;
    if (!is_preformatted || token.kind != HtmlToken::Kind::text) read_token(token);
  }
  end_prose();
  for (const BlockId id : open_) document_.blocks[id].span.end = html.source().end;
}

BlockId HtmlBlocks::paragraph(Span span) {
  return is_in(Block::Kind::cell) ? open_.back() : add_block(document_, Block::Kind::paragraph, parent(), span);
}

void HtmlBlocks::read_preformatted(const Excerpt& html) {
  static const Regex language(R"(^<pre[^\n]*?(?:language-|lang=["']?)([\w+-]+))");
  const BlockId id = add_block(document_, Block::Kind::code, parent(), html.source());
  document_.blocks[id].name = language.find(html.view())[1];
  for (const HtmlToken& token : tokenize_html(html, true)) {
    if (token.kind == HtmlToken::Kind::text) document_.blocks[id].text.append(token.text);
    add_attributes(document_, token, id);
  }
}

void HtmlBlocks::read_token(const HtmlToken& token) {
  const bool opens = token.kind == HtmlToken::Kind::open;
  const bool is_table_tag = is_one_of(token.name, {"table", "tr", "td", "th"});
  const int level = heading_level(token.name);
  if (is_table_tag || level > 0 || breaks_prose(token.name)) {
    end_prose();
    if (is_table_tag) read_table_tag(token);
    if (level > 0 && opens && open_.empty()) {
      prose_ = add_block(document_, Block::Kind::heading, root_, token.span);
      document_.blocks[prose_].level = level;
      writer_.emplace(document_, prose_);
    }
    add_attributes(document_, token, writer_ ? prose_ : parent());
    return;
  }
  if (!writer_) {
    if (token.kind == HtmlToken::Kind::comment) {
      document_.blocks[add_block(document_, Block::Kind::comment, parent(), token.span)].text = token.text;
      return;
    }
    if (!opens && trim(token.text.view()).empty()) return;
    prose_ = paragraph(token.span);
    writer_.emplace(document_, prose_);
  }
  document_.blocks[prose_].span.end = token.span.end;
  writer_->apply(token);
}

void HtmlBlocks::read_table_tag(const HtmlToken& tag) {
  const auto close = [&](Block::Kind kind) {
    if (!is_in(kind)) return;
    document_.blocks[open_.back()].span.end = tag.kind == HtmlToken::Kind::close ? tag.span.end : tag.span.begin;
    open_.pop_back();
  };
  const bool opens = tag.kind == HtmlToken::Kind::open;
  if (tag.name == "table" && opens) {
    open(Block::Kind::table, tag.span);
    return;
  }
  // The end tags of cells and rows are optional.
  close(Block::Kind::cell);
  if (is_one_of(tag.name, {"tr", "table"})) close(Block::Kind::row);
  if (tag.name == "table") close(Block::Kind::table);
  if (!opens) return;
  if (is_in(Block::Kind::table)) {
    open(Block::Kind::row, tag.span);
    document_.blocks.back().level = 1;
  }
  if (tag.name == "tr" || !is_in(Block::Kind::row)) return;
  if (tag.name == "td") document_.blocks[open_.back()].level = 0;
  open(Block::Kind::cell, tag.span);
}

void HtmlBlocks::open(Block::Kind kind, Span span) {
  if (open_.size() < limits::nesting) {
    open_.push_back(add_block(document_, kind, parent(), span));
  } else {
    document_.problem = "its HTML tables are nested too deeply";
  }
}

void HtmlBlocks::end_prose() {
  if (writer_) writer_->finish();
  writer_.reset();
}

}  // namespace checkdocs
