#include "code/tokens.h"

#include "base/strings.h"

namespace checkdocs {
namespace {

// What can open or close no bracket, string, comment or line of Python.
constexpr auto plain_bytes = [](auto c) {
  return (((c | 1) == ')') | ((c | 32) == '{') | ((c | 32) == '}') | ((c | 1) == '#') | (c == '\'') | (c == '\\') |
          (c == '\n')) == 0;
};

}  // namespace

Lexer::Lexer(Language language, std::string_view text) : language_(language), text_(text) {}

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

bool Lexer::skip_python_line(bool (*is_of_interest)(std::string_view string)) {
  const size_t start = at_;
  for (size_t depth = 0; at_ < text_.size();) {
    at_ = end_of_run(text_, at_, plain_bytes);
    if (at_ == text_.size() || (text_[at_] == '\n' && depth == 0)) break;
    const char c = text_[at_];
    if (c == '#') {
      take_comment();
    } else if (c != '"' && c != '\'') {
      if (c == '(' || c == '[' || c == '{') ++depth;
      if ((c == ')' || c == ']' || c == '}') && depth > 0) --depth;
      at_ += text_.substr(at_).starts_with("\\\n") ? 2 : 1;
    } else if (is_of_interest(take_string())) {
      at_ = start;
      return false;
    }
  }
  return true;
}

}  // namespace checkdocs
