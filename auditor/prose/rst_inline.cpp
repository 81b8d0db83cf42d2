#include "prose/rst_inline.h"

#include <utf8proc.h>

#include <array>

#include "base/strings.h"
#include "base/unicode.h"
#include "prose/mentions.h"

namespace checkdocs::rst {
namespace {

// Whether the character at `at`, which is not ASCII, is punctuation or a space.
bool is_foreign_separator(std::string_view text, size_t at) {
  const auto category = utf8proc_category(static_cast<utf8proc_int32_t>(next_code_point(text, at)));
  return (category >= UTF8PROC_CATEGORY_PD && category <= UTF8PROC_CATEGORY_PO) || category == UTF8PROC_CATEGORY_ZS;
}

bool may_start_at(std::string_view text, size_t at) {
  if (at == 0) return true;
  if (is_ascii(text[--at])) return is_space(text[at]) || contains("-:/'\"<([{", text[at]);
  while (at > 0 && (text[at] & 0xc0) == 0x80) --at;
  return is_foreign_separator(text, at);
}

bool may_end_at(std::string_view text, size_t at) {
  if (at >= text.size()) return true;
  if (!is_ascii(text[at])) return is_foreign_separator(text, at);
  return is_space(text[at]) || contains("-.,:;!?\\/'\")]}>", text[at]);
}

bool is_escaped(std::string_view text, size_t at) {
  size_t slashes = 0;
  while (slashes < at && text[at - slashes - 1] == '\\') ++slashes;
  return slashes % 2 == 1;
}

// A start-string between a pair of quotes or brackets, as in "*", is only text.
bool is_quoted(std::string_view text, size_t begin, size_t end) {
  const size_t pair = begin == 0 ? npos : std::string_view("'\"<([{").find(text[begin - 1]);
  return pair != npos && text[end] == "'\">)]}"[pair];
}

size_t alphanumeric_length(std::string_view text) {
  size_t at = 0;
  while (at < text.size()) {
    if (is_ascii(text[at]) ? !is_letter(text[at]) && !is_digit(text[at]) : is_foreign_separator(text, at)) break;
    next_code_point(text, at);
  }
  return at;
}

// The length of `:role:` at the start of the text, or 0.
size_t role_length(std::string_view text) {
  constexpr size_t longest = 100;
  if (!text.starts_with(':')) return 0;
  const size_t length = name_length(text.substr(1, longest));
  return length > 0 && text.substr(length + 1).starts_with(':') ? length + 2 : 0;
}

size_t underscores_at(std::string_view text, size_t at) {
  return text.substr(at).starts_with("__") ? 2 : text.substr(at).starts_with('_') ? 1 : 0;
}

size_t url_length(std::string_view text) {
  if (!text.starts_with("http://") && !text.starts_with("https://") && !text.starts_with("ftp://")) return 0;
  size_t end = 0;
  while (end < text.size() && (is_word_char(text[end]) || contains("-.!~*'()[];/:@&=+$,%?#", text[end]))) ++end;
  auto url = text.substr(0, end);
  auto unopened = std::ranges::count(url, ')') - std::ranges::count(url, '(');
  while (contains(".!'([];:@&$,%?#", url.back()) || (url.back() == ')' && unopened-- > 0)) url.remove_suffix(1);
  return after(url, "://").empty() ? 0 : url.size();
}

// A backslash protects the next character, and removes a space.
Excerpt unescaped(const Excerpt& source, std::string_view text) {
  Excerpt result;
  for (size_t at = text.find('\\'); at != npos && at + 1 < text.size(); at = text.find('\\')) {
    result.append(source.slice(text.substr(0, at)));
    if (!is_space(text[at + 1])) result.append(source.slice(text.substr(at + 1, 1)));
    text.remove_prefix(at + 2);
  }
  result.append(source.slice(text));
  return result;
}

struct Titled {
  std::string_view title;
  std::string_view target;  // empty with no <>
};

Titled split_title(std::string_view content, bool needs_space) {
  const size_t open = content.rfind('<');
  if (open == npos || !content.ends_with('>') || is_escaped(content, open)) return {content, {}};
  if (needs_space && open > 0 && !is_space(content[open - 1])) return {content, {}};
  const auto target = content.substr(open + 1, content.size() - open - 2);
  return {open == 0 ? target : trim_right(content.substr(0, open)), target};
}

class InlineParser {
 public:
  InlineParser(const Excerpt& source, Document& document)
      : source_(source), text_(source.view()), document_(document), block_(document.blocks.back()) {}

  void parse() {
    for (size_t at = 0; at < text_.size();) {
      if (text_[at] == '\\') {
        at += 2;
      } else if (!is_space(text_[at]) && (text_[at] & 0xc0) != 0x80 && may_start_at(text_, at) && read_markup(at)) {
        at = done_;
      } else {
        ++at;
      }
    }
    skip(text_.size(), text_.size());
  }

 private:
  enum Closer : size_t { literal, strong, emphasis, interpreted, target, substitution, closer_count };
  static constexpr std::array<std::string_view, closer_count> closers{"``", "**", "*", "`", "`", "|"};

  struct Markup {
    size_t begin = 0;
    std::string_view content;
    std::string_view suffix;  // underscores, or a role
    size_t end = 0;

    explicit operator bool() const { return end > 0; }
  };

  bool read_markup(size_t at) {
    const auto rest = text_.substr(at);
    if (rest.starts_with("``")) return add_styled(enclosed(at, 2, literal), Inline::Kind::code);
    if (rest.starts_with("**")) return add_styled(enclosed(at, 2, strong), Inline::Kind::strong);
    if (rest.starts_with('*')) return add_styled(enclosed(at, 1, emphasis), Inline::Kind::emphasis);
    if (rest.starts_with("_`")) return add_target(enclosed(at, 2, target));
    if (rest.starts_with('|')) return !rest.starts_with("||") && add_substitution(enclosed(at, 1, substitution));
    if (rest.starts_with('[')) return add_note_reference(at);
    if (const size_t role = role_length(rest); rest.substr(role).starts_with('`')) {
      return !rest.substr(role).starts_with("``") &&
             add_interpreted(enclosed(at, role + 1, interpreted), rest.substr(0, role));
    }
    return add_url(at) || add_simple_reference(at);
  }

  Markup enclosed(size_t begin, size_t opener_length, Closer closer) {
    const size_t first = begin + opener_length;
    if (first >= text_.size() || is_space(text_[first]) || is_unclosed_[closer]) return {};
    if (text_[begin] != ':' && is_quoted(text_, begin, first)) return {};
    for (size_t at = text_.find(closers[closer], first + 1); at != npos; at = text_.find(closers[closer], at + 1)) {
      if (is_space(text_[at - 1]) || (closer != literal && is_escaped(text_, at))) continue;
      const size_t end = at + closers[closer].size();
      size_t suffix = closer == interpreted || closer == substitution ? underscores_at(text_, end) : 0;
      if (closer == interpreted && suffix == 0) suffix = role_length(text_.substr(end));
      if (!may_end_at(text_, end + suffix)) suffix = 0;
      if (may_end_at(text_, end + suffix)) {
        return {begin, text_.substr(first, at - first), text_.substr(end, suffix), end + suffix};
      }
    }
    is_unclosed_[closer] = true;
    return {};
  }

  // Writes the plain text up to `begin`, and goes on at `end`.
  void skip(size_t begin, size_t end) {
    block_.text.append(unescaped(source_, text_.substr(done_, begin - done_)));
    done_ = end;
  }

  void add(const Markup& markup, const Excerpt& words, Inline mark) {
    skip(markup.begin, markup.end);
    mark.range = {block_.text.size(), block_.text.size() + words.size()};
    block_.text.append(words);
    block_.inlines.push_back(std::move(mark));
  }

  bool add_styled(const Markup& markup, Inline::Kind kind) {
    if (!markup) return false;
    const bool is_verbatim = kind == Inline::Kind::code || kind == Inline::Kind::math;
    add(markup, is_verbatim ? source_.slice(markup.content) : unescaped(source_, markup.content), {.kind = kind});
    return true;
  }

  bool add_target(const Markup& markup) {
    if (!markup) return false;
    skip(markup.begin, markup.end);
    const Excerpt name = unescaped(source_, markup.content);
    block_.text.append(name);
    document_.anchors.push_back({Anchor::Kind::target, name.text(), name.source()});
    return true;
  }

  // What a substitution stands for may be in another file, so it keeps its bars.
  bool add_substitution(const Markup& markup) {
    if (!markup) return false;
    const Excerpt words = source_.slice(text_.substr(markup.begin, markup.content.size() + 2));
    if (!markup.suffix.empty()) return add_reference(markup, words, source_.slice(markup.content));
    skip(markup.begin, markup.end);
    block_.text.append(words);
    return true;
  }

  bool add_note_reference(size_t at) {
    size_t end = at + 1;
    if (end < text_.size() && contains("#*", text_[end])) ++end;
    end += name_length(text_.substr(end));
    if (end == at + 1 || !text_.substr(end).starts_with("]_") || !may_end_at(text_, end + 2)) return false;
    skip(end + 1, end + 2);
    return true;
  }

  bool add_interpreted(const Markup& markup, std::string_view prefix) {
    if (!markup) return false;
    if (markup.suffix.starts_with('_')) return add_phrase_reference(markup);
    const std::string role(trim(prefix.empty() ? markup.suffix : prefix, ":"));
    if (is_one_of(role, {"code", "literal"})) return add_styled(markup, Inline::Kind::code);
    if (role == "math") return add_styled(markup, Inline::Kind::math);
    if (role == "strong") return add_styled(markup, Inline::Kind::strong);
    if (role == "emphasis") return add_styled(markup, Inline::Kind::emphasis);

    // In these, angle brackets are more often a template's or a placeholder's.
    const bool has_no_title = markup.content.starts_with('<') ||
                              is_one_of(role, {"file", "samp", "command", "program", "kbd", "cpp:expr", "raw-html"});
    const auto [title, target] = has_no_title ? Titled{markup.content, {}}
                                              : split_title(markup.content, role.empty() || role.starts_with("cpp:"));
    add(markup, unescaped(source_, title),
        {.kind = Inline::Kind::role, .role = role, .target = unescaped(source_, target.empty() ? title : target)});
    return true;
  }

  bool add_phrase_reference(const Markup& markup) {
    const auto [title, destination] = split_title(markup.content, true);
    const Excerpt words = unescaped(source_, title);
    if (destination.empty()) return add_reference(markup, words, words);
    if (markup.suffix == "_") document_.anchors.push_back({Anchor::Kind::target, words.text(), words.source()});
    add(markup, words,
        {.kind = Inline::Kind::link,
         .target = add_destination(source_.slice(destination), document_.id_of(block_), document_)});
    return true;
  }

  bool add_reference(const Markup& markup, const Excerpt& words, const Excerpt& name) {
    const bool is_anonymous = markup.suffix == "__";
    if (!is_anonymous) document_.links.push_back({Link::Kind::named, name, document_.id_of(block_)});
    add(markup, words, {.kind = Inline::Kind::link, .target = is_anonymous ? Excerpt() : name});
    return true;
  }

  bool add_simple_reference(size_t at) {
    if (at < plain_name_end_) return false;
    const auto name = text_.substr(at, name_length(text_.substr(at)));
    const auto suffix = text_.substr(at + name.size(), underscores_at(text_, at + name.size()));
    const size_t end = at + name.size() + suffix.size();
    if (name.empty() || suffix.empty() || !may_end_at(text_, end)) {
      plain_name_end_ = at + name.size();
      return false;
    }
    const Excerpt words = source_.slice(name);
    return add_reference({at, name, suffix, end}, words, words);
  }

  bool add_url(size_t at) {
    const auto url = text_.substr(at, url_length(text_.substr(at)));
    if (url.empty()) return false;
    const Excerpt words = source_.slice(url);
    document_.links.push_back({Link::Kind::link, words, document_.id_of(block_)});
    add({at, url, {}, at + url.size()}, words, {.kind = Inline::Kind::link, .target = words});
    return true;
  }

  const Excerpt& source_;
  std::string_view text_;
  Document& document_;
  Block& block_;
  size_t done_ = 0;  // of `text_`, what the block has been given
  // Failed searches are remembered, so that no text is searched twice.
  std::array<bool, closer_count> is_unclosed_{};
  size_t plain_name_end_ = 0;
};

}  // namespace

void add_inlines(const Excerpt& marked_up, Document& document) { InlineParser(marked_up, document).parse(); }

size_t name_length(std::string_view text) {
  size_t length = alphanumeric_length(text);
  while (length > 0 && length < text.size() && contains("-._+:", text[length])) {
    const size_t more = alphanumeric_length(text.substr(length + 1));
    if (more == 0) break;
    length += more + 1;
  }
  return length;
}

Excerpt add_destination(const Excerpt& destination, BlockId block, Document& document) {
  const auto text = trim(destination.view());
  Link link{.block = block};
  if (text.ends_with('_') && !is_escaped(text, text.size() - 1) && !contains(text, '/')) {
    link.kind = Link::Kind::named;
    link.target = unescaped(destination, trim(text.substr(0, text.size() - 1), "`"));
  } else {
    const bool is_mail = contains(text, '@') && text.find_first_of(":/") == npos && !has_file_suffix(text);
    if (is_mail) link.target.append("mailto:", Span{destination.source(text).begin, destination.source(text).begin});
    for (const auto word : split_words(text)) {
      const bool has_escaped_space = word.ends_with('\\');
      link.target.append(unescaped(destination, without_suffix(word, "\\")));
      if (has_escaped_space) link.target.append(" ", destination.source(word).end);
    }
  }
  if (!link.target.empty()) document.links.push_back(link);
  return std::move(link.target);
}

}  // namespace checkdocs::rst
