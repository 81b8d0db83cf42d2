#include "prose/markdown_inlines.h"

#include <fmt/format.h>

#include <charconv>
#include <utility>

#include "base/regex.h"
#include "prose/markdown_scan.h"
#include "prose/prose_writer.h"

namespace checkdocs {
namespace {

constexpr std::string_view definition_scheme = "check-docs-definition:";

bool is_escape(std::string_view text) {
  return text.size() > 1 && text[0] == '\\' && contains(R"(!"#$%&'()*+,-./:;<=>?@[\]^_`{|}~)", text[1]);
}

std::string normal_label(std::string_view label) { return lower(join(split_words(label), " ")); }

class InlineReader {
 public:
  InlineReader(const InlineSource& source, Span range, Document& document, BlockId block)
      : source_(source),
        masked_(source.masked.substr(0, range.end)),
        at_(range.begin),
        document_(document),
        block_(block),
        writer_(document, block) {}

  void read(cmark_node* root) {
    const std::unique_ptr<cmark_iter, void (*)(cmark_iter*)> walk(cmark_iter_new(root), cmark_iter_free);
    for (auto event = cmark_iter_next(walk.get()); event != CMARK_EVENT_DONE; event = cmark_iter_next(walk.get())) {
      cmark_node* node = cmark_iter_get_node(walk.get());
      const bool enters = event == CMARK_EVENT_ENTER;
      if (enters && cmark_node_get_type(node) == CMARK_NODE_LINK && rest().starts_with('<')) {
        read_autolink(node);
        cmark_iter_reset(walk.get(), node, CMARK_EVENT_EXIT);
      } else {
        read_node(node, enters);
      }
    }
    writer_.finish();
  }

 private:
  std::string_view rest() const { return masked_.substr(std::min(at_, masked_.size())); }
  Excerpt original(size_t begin, size_t end) const { return source_.text.slice(Span{begin, end}); }
  void seek(std::string_view characters) { at_ = std::min(masked_.find_first_of(characters, at_), masked_.size()); }
  void skip(std::string_view characters) { at_ = std::min(masked_.find_first_not_of(characters, at_), masked_.size()); }

  // Moves past a line end, and the quote marks and indentation of the next line.
  void next_line() {
    ++at_;
    skip(" \t");
    for (size_t depth = 0; depth < source_.quote_depth && rest().starts_with('>'); ++depth) {
      ++at_;
      skip(" \t");
    }
  }

  void skip_white_space() {
    skip(" \t");
    if (rest().starts_with('\n')) next_line();
  }

  // The source up to `end`, with `line_end` between its lines.
  Excerpt take_until(size_t end, std::string_view line_end) {
    Excerpt taken = original(at_, at_);
    while (at_ < end) {
      const size_t stop = std::min(masked_.substr(0, end).find('\n', at_), end);
      taken.append(original(at_, stop));
      at_ = stop;
      if (stop == end) break;
      taken.append(line_end, source_.text.source(Span{stop, stop + 1}));
      next_line();
    }
    return taken;
  }

  void read_node(cmark_node* node, bool enters) {
    switch (cmark_node_get_type(node)) {
      case CMARK_NODE_TEXT:
        return read_text(node);
      case CMARK_NODE_SOFTBREAK:
      case CMARK_NODE_LINEBREAK:
        seek("\n");
        writer_.write(original(at_, at_ + 1));
        return next_line();
      case CMARK_NODE_CODE:
        return read_code();
      case CMARK_NODE_HTML_INLINE:
        return read_html(literal_of(node));
      case CMARK_NODE_EMPH:
        return read_style(Inline::Kind::emphasis, 1, enters);
      case CMARK_NODE_STRONG:
        return read_style(Inline::Kind::strong, 2, enters);
      case CMARK_NODE_LINK:
        return enters ? open_link(Inline::Kind::link) : close_link(node, Inline::Kind::link);
      case CMARK_NODE_IMAGE:
        return enters ? open_link(Inline::Kind::image) : close_link(node, Inline::Kind::image);
      default:
        return;
    }
  }

  void read_style(Inline::Kind kind, size_t width, bool enters) {
    seek("*_");
    at_ += width;
    enters ? writer_.open(kind) : writer_.close(kind);
  }

  void toggle(Inline::Kind kind) { writer_.is_open(kind) ? writer_.close(kind) : writer_.open(kind); }

  void read_text(cmark_node* node) {
    static const Regex role(R"(\{([A-Za-z][\w:+.-]*)\}$)");
    auto literal = literal_of(node);
    if (literal.ends_with('}') && cmark_node_get_type(cmark_node_next(node)) == CMARK_NODE_CODE) {
      const Match match = role.find(literal);
      role_ = match[1];
      literal.remove_suffix(match[0].size());
    }
    while (!literal.empty() && !rest().empty()) {
      const auto same = std::ranges::mismatch(literal, rest(), [](char a, char b) {
        return a == b && b != '\\' && b != '&' && b != '~' && b != '{' && b != math_mark;
      });
      const auto size = static_cast<size_t>(same.in1 - literal.begin());
      if (size > 0) writer_.write(original(at_, at_ + size));
      at_ += size;
      literal.remove_prefix(size > 0 ? size : std::min(read_special(literal), literal.size()));
    }
  }

  // Reads what is not plain text, and says how much of `literal` that was.
  size_t read_special(std::string_view literal) {
    const auto text = rest();
    if (is_escape(text) && !writer_.is_open(Inline::Kind::math)) return write_instead(text.substr(1, 1), 2);
    if (is_escape(text)) return write_instead(text.substr(0, 2), 2) - 1;
    if (const auto entity = text[0] == '&' ? entity_at(text) : std::nullopt) {
      return write_instead(entity->text, entity->size);
    }
    if (text[0] != literal[0]) {
      ++at_;
      return 0;
    }
    const bool strikes = literal.starts_with("~~") && text.starts_with("~~") &&
                         (writer_.is_open(Inline::Kind::struck) || contains(text.substr(2), "~~"));
    size_t markup = 0;
    if (strikes || text[0] == math_mark) {
      toggle(strikes ? Inline::Kind::struck : Inline::Kind::math);
      markup = strikes ? 2 : 1;
    } else if (text[0] == '{') {
      markup = read_attributes(literal);
    }
    if (markup == 0) writer_.write(original(at_, at_ + 1));
    at_ += std::max<size_t>(markup, 1);
    return std::max<size_t>(markup, 1);
  }

  size_t write_instead(std::string_view text, size_t size) {
    Excerpt piece;
    piece.append(text, source_.text.source(Span{at_, at_ + size}));
    writer_.write(piece);
    at_ += size;
    return text.size();
  }

  // The size of the attribute list here, as in `{#id .wide}` or `{: width=3}`, or 0.
  size_t read_attributes(std::string_view literal) {
    static const Regex list(
        R"(^\{:?(?:\s*(?:[#.][\pL_][\pL\w.:-]*|#\d[\w.:-]*|[\w-]+=(?:"[^"]*"|[^\s"}]+))(?:\s+[\w-]+)*)+\s*\}|^\{: [\w -]+\})");
    static const Regex id(R"([{:\s](?:#|id="?)([^\s"}]+))");
    const auto text = list.find(literal.substr(0, 400))[0];
    const char previous = at_ > 0 ? masked_[at_ - 1] : ' ';
    if (text.empty() || !rest().starts_with(text) || previous == '$') return 0;
    const bool is_marked = contains(":#.", trim_left(text.substr(1))[0]);
    const bool ends_heading = document_.blocks[block_].kind == Block::Kind::heading && literal == text;
    if (!is_marked && !ends_heading && previous != ')' && previous != ']') return 0;
    for (const Match& match : id.find_all(source_.text.view({at_, at_ + text.size()}))) {
      document_.anchors.push_back({Anchor::Kind::id, std::string(match[1]), source_.text.source(match[1])});
    }
    return text.size();
  }

  Excerpt take_code() {
    seek("`");
    const size_t begin = at_;
    skip("`");
    const size_t width = at_ - begin;
    const size_t content = at_;
    size_t close = at_;
    do {
      seek("`");
      close = at_;
      skip("`");
    } while (at_ - close != width && !rest().empty());
    const size_t end = std::exchange(at_, content);
    Excerpt code = take_until(close, " ");
    at_ = end;
    return code.slice(trim(code.view()));
  }

  // In a table a pipe is escaped even in code.
  static Excerpt without_pipe_escapes(const Excerpt& code) {
    Excerpt result;
    size_t done = 0;
    for (size_t at = code.view().find("\\|"); at != npos; at = code.view().find("\\|", done)) {
      result.append(code.slice(Span{done, at}));
      done = at + 1;
    }
    result.append(code.slice(Span{done, code.size()}));
    return result;
  }

  void read_code() {
    static const Regex titled(R"((.*?\S)\s*<([^<>]+)>)");
    Excerpt code = take_code();
    if (document_.blocks[block_].kind == Block::Kind::cell) code = without_pipe_escapes(code);
    const std::string role = std::exchange(role_, "");
    const auto kind = is_one_of(role, {"", "code", "literal"}) ? Inline::Kind::code
                      : role == "math"                         ? Inline::Kind::math
                                                               : Inline::Kind::role;
    if (kind == Inline::Kind::role) {
      const Match parts = titled.match(code.view());
      writer_.open(kind, parts ? code.slice(parts[2]) : code, role);
      writer_.write(parts ? code.slice(parts[1]) : code);
    } else {
      writer_.open(kind);
      writer_.write(code);
    }
    writer_.close(kind);
  }

  void read_html(std::string_view literal) {
    seek("<");
    const size_t begin = at_;
    for (auto lines = std::ranges::count(literal, '\n'); lines > 0; --lines) {
      seek("\n");
      next_line();
    }
    const size_t end = std::min(at_ + trim_left(after_last(literal, "\n")).size(), masked_.size());
    at_ = begin;
    for (const HtmlToken& token : tokenize_html(take_until(end, "\n"))) writer_.apply(token);
  }

  void read_autolink(cmark_node* node) {
    const size_t begin = at_ + 1;
    seek(">");
    const Excerpt words = original(begin, at_++);
    Excerpt target;
    if (!contains(words.view(), ':')) target.append(cmark_node_get_url(node), words.source());
    if (target.empty()) target = words;
    writer_.open(Inline::Kind::link, target);
    writer_.write(words);
    writer_.close(Inline::Kind::link);
    document_.links.push_back({Link::Kind::link, std::move(target), block_});
  }

  void open_link(Inline::Kind kind) {
    seek("[");
    ++at_;
    open_links_.push_back(document_.blocks[block_].inlines.size());
    writer_.open(kind);
  }

  void close_link(cmark_node* node, Inline::Kind kind) {
    seek("]");
    ++at_;
    writer_.close(kind);
    Excerpt& target = document_.blocks[block_].inlines[open_links_.back()].target;
    open_links_.pop_back();
    const Excerpt* defined = source_.definitions.target_of(cmark_node_get_url(node));
    if (!defined && rest().starts_with('(')) {
      target = take_target();
      const auto link_kind = kind == Inline::Kind::image ? Link::Kind::image : Link::Kind::link;
      if (!target.empty()) document_.links.push_back({link_kind, target, block_});
      return;
    }
    if (defined) target = *defined;
    const size_t label_end = rest().starts_with('[') ? rest().find_first_of("[]", 1) : npos;
    if (label_end != npos && rest()[label_end] == ']') at_ += label_end + 1;
  }

  // Moves to the first of `stops` that is neither escaped nor inside round brackets.
  void seek_unescaped(std::string_view stops, bool nests) {
    for (size_t depth = 0; !rest().empty(); at_ += is_escape(rest()) ? 2 : 1) {
      const char c = masked_[at_];
      if (contains(stops, c) && (depth == 0 || c != ')')) return;
      if (nests && c == '(') ++depth;
      if (nests && c == ')') --depth;
    }
  }

  // Reads `(target "title")`.
  Excerpt take_target() {
    ++at_;
    skip_white_space();
    const bool is_angled = rest().starts_with('<');
    if (is_angled) ++at_;
    const size_t begin = at_;
    seek_unescaped(is_angled ? ">" : ") \t\n", !is_angled);
    Excerpt target = unescape_markdown(original(begin, at_));
    if (is_angled) ++at_;
    skip_white_space();
    if (!rest().empty() && rest()[0] != ')') {
      const auto quote = rest().substr(0, 1);
      ++at_;
      seek_unescaped(quote == "(" ? ")" : quote, false);
      ++at_;
    }
    seek(")");
    ++at_;
    return target;
  }

  const InlineSource& source_;
  std::string_view masked_;  // up to the end of the block
  size_t at_;
  Document& document_;
  BlockId block_;
  ProseWriter writer_;
  std::string role_;                // that the next code span has
  std::vector<size_t> open_links_;  // indices of inlines
};

}  // namespace

void LinkDefinitions::add(std::string_view label, const Excerpt& target) {
  constexpr size_t longest_target = 2048;  // each use holds a copy, and a `data:` URL can have megabytes
  if (by_label_.emplace(normal_label(label), targets_.size()).second) {
    targets_.push_back(target.slice(Span{0, longest_target}));
  }
}

std::string LinkDefinitions::preamble_for(std::string_view markdown) const {
  constexpr size_t longest_label = 999;
  std::string preamble;
  std::unordered_set<size_t> listed;
  for (size_t open = targets_.empty() ? npos : markdown.find('['); open != npos; open = markdown.find('[', open + 1)) {
    const size_t size = markdown.substr(open + 1, longest_label + 1).find_first_of("[]");
    if (size == npos) continue;
    const std::string label = normal_label(markdown.substr(open + 1, size));
    const size_t* index = label.empty() ? nullptr : lookup(by_label_, label);
    if (index && listed.insert(*index).second)
      preamble += fmt::format("[{}]: {}{}\n", label, definition_scheme, *index);
  }
  return preamble + "\n";
}

const Excerpt* LinkDefinitions::target_of(std::string_view url) const {
  if (!url.starts_with(definition_scheme)) return nullptr;
  size_t index = npos;
  std::from_chars(url.data() + definition_scheme.size(), url.data() + url.size(), index);
  return index < targets_.size() ? &targets_[index] : nullptr;
}

void read_inlines(cmark_node* node, const InlineSource& source, Span range, Document& document, BlockId block) {
  InlineReader(source, range, document, block).read(node);
}

Excerpt unescape_markdown(const Excerpt& text) {
  Excerpt result;
  size_t done = 0;
  for (size_t at = text.view().find('\\'); at != npos; at = text.view().find('\\', std::max(at + 1, done))) {
    if (!is_escape(text.view().substr(at))) continue;
    result.append(resolve_entities(text.slice(Span{done, at})));
    done = at + 2;
    result.append(text.view({at + 1, done}), text.source(Span{at, done}));
  }
  result.append(resolve_entities(text.slice(Span{done, text.size()})));
  return result;
}

}  // namespace checkdocs
