#include "code/tokens.h"

#include <array>

#include "base/strings.h"

namespace checkdocs {
namespace {

constexpr auto word_bytes = [] {
  std::array<bool, 256> table{};
  for (size_t byte = 0; byte < table.size(); ++byte) table[byte] = is_word_char(static_cast<char>(byte));
  return table;
}();

bool in_word(char c) { return word_bytes[static_cast<unsigned char>(c)]; }

}  // namespace

Lexer::Lexer(Language language, std::string_view text) : language_(language), text_(text) {}

std::string_view Lexer::rest() const {
  size_t at = at_;
  while (at < text_.size() && text_[at] == ' ') ++at;
  return text_.substr(at);
}

bool Lexer::at_comment() const {
  if (text_[at_] == '/') {
    return language_ == Language::cpp && at_ + 1 < text_.size() && (text_[at_ + 1] == '/' || text_[at_ + 1] == '*');
  }
  if (text_[at_] != '#' || language_ == Language::cpp || language_ >= Language::other_source) return false;
  return language_ == Language::python || at_ == 0 || is_space(text_[at_ - 1]);
}

bool Lexer::at_string() const {
  return (text_[at_] == '"' || text_[at_] == '\'') && (language_ == Language::python || language_ == Language::cpp);
}

std::string_view Lexer::take_until(std::string_view closer, size_t from) {
  const size_t end = std::min(text_.find(closer, from), text_.size());
  at_ = std::min(end + (closer == "\n" ? 0 : closer.size()), text_.size());
  return text_.substr(from, end - from);
}

std::string_view Lexer::take_comment() {
  return text_.substr(at_).starts_with("/*") ? take_until("*/", at_ + 2) : take_until("\n", at_ + 1);
}

std::string_view Lexer::take_string() {
  const char quote = text_[at_];
  if (language_ == Language::cpp && quote == '"' && at_ > 0 && text_[at_ - 1] == 'R') {
    if (const size_t open = text_.substr(at_, 18).find('('); open != npos) {
      return take_until(")" + std::string(text_.substr(at_ + 1, open - 1)) + '"', at_ + open + 1);
    }
  }
  const std::string_view triple = quote == '"' ? R"(""")" : "'''";
  const bool is_long = language_ == Language::python && text_.substr(at_).starts_with(triple);
  const size_t quotes = is_long ? triple.size() : 1;
  const size_t begin = at_ + quotes;
  if (const size_t end = is_long ? text_.find(triple, begin) : npos; end != npos && text_[end - 1] != '\\') {
    at_ = end + quotes;
    return text_.substr(begin, end - begin);
  }
  // A short string also ends with its line, so that a stray quote costs no more than that.
  for (at_ = begin; at_ < text_.size() && (is_long || text_[at_] != '\n'); ++at_) {
    if (text_[at_] == '\\') {
      ++at_;
    } else if (text_[at_] == quote && (!is_long || text_.substr(at_).starts_with(triple))) {
      at_ += quotes;
      return text_.substr(begin, at_ - quotes - begin);
    }
  }
  at_ = std::min(at_, text_.size());
  return text_.substr(begin, at_ - begin);
}

// This is the audit's hottest loop, hence the local copies: the compiler must assume that a char may alias a member.
Token Lexer::next() {
  const std::string_view text = text_;
  size_t at = at_;
  size_t line_start = at == 0 ? 0 : npos;
  while (at < text.size()) {
    const char c = text[at];
    if (c == ' ' || is_space(c)) {
      ++at;
      if (c == '\n') line_start = at;
      continue;
    }
    const bool starts_line = line_start != npos;
    if (starts_line) indent_ = at - line_start;
    const char* begin = text.data() + at;
    if (is_digit(c)) {
      while (at < text.size() && (in_word(text[at]) || text[at] == '\'')) ++at;
      line_start = npos;
      continue;
    }
    if (in_word(c)) {
      while (++at < text.size() && in_word(text[at])) {
      }
      at_ = at;
      return {Token::Kind::word, {begin, text.data() + at}, starts_line, indent_};
    }
    at_ = at;
    if ((c == '#' || c == '/') && at_comment()) return {Token::Kind::comment, take_comment(), starts_line, indent_};
    if ((c == '"' || c == '\'') && at_string()) return {Token::Kind::string, take_string(), starts_line, indent_};
    ++at_;
    return {Token::Kind::mark, {begin, 1}, starts_line, indent_};
  }
  at_ = at;
  return {};
}

}  // namespace checkdocs
