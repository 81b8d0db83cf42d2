#include "prose/prose_writer.h"

#include <optional>

#include "base/regex.h"
#include "base/strings.h"

namespace checkdocs {
namespace {

std::optional<Inline::Kind> mark_of_tag(std::string_view name) {
  if (is_one_of(name, {"code", "tt", "samp"})) return Inline::Kind::code;
  if (is_one_of(name, {"b", "strong"})) return Inline::Kind::strong;
  if (is_one_of(name, {"i", "em"})) return Inline::Kind::emphasis;
  if (is_one_of(name, {"s", "del", "strike"})) return Inline::Kind::struck;
  if (name == "a") return Inline::Kind::link;
  return std::nullopt;
}

// Without the punctuation of the sentence around it.
std::string_view trim_url(std::string_view url) {
  auto unopened = std::ranges::count(url, ')') - std::ranges::count(url, '(');
  url = trim_right(url, "?!.,:;*_~'");
  for (; unopened > 0 && url.ends_with(')'); --unopened) url = trim_right(url.substr(0, url.size() - 1), "?!.,:;*_~'");
  return url;
}

}  // namespace

BlockId add_block(Document& document, Block::Kind kind, BlockId parent, Span span) {
  document.blocks.push_back({.kind = kind, .parent = parent, .span = span});
  return document.blocks.size() - 1;
}

void add_attributes(Document& document, const HtmlToken& tag, BlockId block) {
  const auto kind = is_one_of(tag.name, {"img", "image", "source"}) ? Link::Kind::image : Link::Kind::link;
  const auto add_link = [&](Excerpt target) {
    if (!target.empty()) document.links.push_back({kind, std::move(target), block, true});
  };
  for (const auto& [name, value] : tag.attributes) {
    if (name == "id" || (name == "name" && tag.name == "a")) {
      document.anchors.push_back({Anchor::Kind::id, value.text(), value.source()});
    } else if (is_one_of(name, {"href", "src", "poster"})) {
      add_link(value.slice(trim(value.view())));
    } else if (name == "srcset" && !contains(value.view(), "data:")) {
      for (const auto candidate : split(value.view(), ", ")) add_link(value.slice(before(trim(candidate), " ")));
    }
  }
}

ProseWriter::ProseWriter(Document& document, BlockId block)
    : document_(document),
      id_(block),
      start_(document.blocks[block].text.size()),
      first_mark_(document.blocks[block].inlines.size()) {
  const Excerpt& earlier = document.blocks[block].text;
  if (!earlier.empty()) spaces_ = Excerpt("\n", earlier.source().end);
}

void ProseWriter::write(const Excerpt& text) {
  const size_t end = trim_right(text.view()).size();
  if (end > 0) {
    const bool is_first = block().text.empty();
    if (!is_first && !spaces_.empty()) block().text.append(spaces_);
    block().text.append(text.slice(Span{is_first ? text.view().find_first_not_of(" \t\r\n") : 0, end}));
    spaces_ = {};
  }
  if (end < text.size()) spaces_.append(text.slice(Span{end, text.size()}));
}

void ProseWriter::open(Inline::Kind kind, Excerpt target, std::string role) {
  const size_t at = block().text.empty() ? 0 : block().text.size() + spaces_.size();
  open_[kind].push_back(block().inlines.size());
  block().inlines.push_back({kind, {at, at}, std::move(role), std::move(target)});
}

bool ProseWriter::is_open(Inline::Kind kind) const {
  const auto* marks = lookup(open_, kind);
  return marks && !marks->empty();
}

void ProseWriter::close(Inline::Kind kind) {
  if (!is_open(kind)) return;
  Span& range = block().inlines[open_[kind].back()].range;
  range.end = std::max(range.begin, block().text.size());
  open_[kind].pop_back();
}

void ProseWriter::apply(const HtmlToken& token) {
  if (token.kind == HtmlToken::Kind::comment) {
    const BlockId parent = block().kind == Block::Kind::cell ? id_ : block().parent;
    document_.blocks[add_block(document_, Block::Kind::comment, parent, token.span)].text = token.text;
  } else if (token.kind == HtmlToken::Kind::text) {
    write(token.text);
  } else if (token.kind == HtmlToken::Kind::open) {
    apply_tag(token);
  } else if (const auto mark = mark_of_tag(token.name)) {
    close(*mark);
  }
}

void ProseWriter::apply_tag(const HtmlToken& tag) {
  add_attributes(document_, tag, id_);
  if (tag.name == "br") {
    spaces_.append("\n", tag.span);
  } else if (const Excerpt* source = tag.attribute("src"); source && tag.name == "img") {
    open(Inline::Kind::image, *source);
    if (const Excerpt* alt = tag.attribute("alt")) write(*alt);
    close(Inline::Kind::image);
  } else if (tag.name == "a") {
    if (const Excerpt* target = tag.attribute("href")) open(Inline::Kind::link, *target);
  } else if (const auto mark = mark_of_tag(tag.name)) {
    open(*mark);
  }
}

void ProseWriter::mark_bare_urls() {
  static const Regex bare_url(R"(\bhttps?://[^\s<>"`|\]\x{3000}-\x{303F}\x{FF00}-\x{FFEF}\x{2018}-\x{201F}]+)");
  const Excerpt& text = block().text;
  const auto added = text.view().substr(start_);
  if (!contains(added, "://")) return;
  auto& inlines = block().inlines;
  const size_t marked = inlines.size();
  size_t next = first_mark_;
  size_t covered = 0;
  for (const Match& match : bare_url.find_all(added)) {
    const Span range = text.range_of(trim_url(match[0]));
    for (; next < marked && inlines[next].range.begin <= range.begin; ++next) {
      const auto kind = inlines[next].kind;
      const bool is_style = kind >= Inline::Kind::strong && kind <= Inline::Kind::struck;
      if (!is_style) covered = std::max(covered, inlines[next].range.end);
    }
    if (range.begin < covered) continue;
    inlines.push_back({Inline::Kind::link, range, "", text.slice(range)});
    document_.links.push_back({Link::Kind::link, text.slice(range), id_});
  }
  std::stable_sort(inlines.begin() + static_cast<std::ptrdiff_t>(first_mark_), inlines.end(),
                   [](const Inline& a, const Inline& b) { return a.range.begin < b.range.begin; });
}

void ProseWriter::finish() {
  for (const auto& [kind, marks] : open_) {
    while (!marks.empty()) close(kind);
  }
  const size_t size = block().text.size();
  for (size_t index = first_mark_; index < block().inlines.size(); ++index) {
    Span& range = block().inlines[index].range;
    range = {std::min(range.begin, size), std::min(range.end, size)};
  }
  if (size == 0) block().text = Excerpt("", block().span.begin);
  mark_bare_urls();
}

}  // namespace checkdocs
