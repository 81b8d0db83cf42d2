#include "code/python_parser/tokens.h"

#include <array>

#include "base/limits.h"
#include "base/strings.h"
#include "code/byte_runs.h"

namespace checkdocs::python_parser {
namespace {

class SpellingSet {
 public:
  consteval SpellingSet(std::initializer_list<Spelling> members) {
    for (const Spelling member : members) slots_[slot_of(member)] = member;
  }
  bool contains(Spelling spelling) const { return slots_[slot_of(spelling)] == spelling; }

 private:
  constexpr uint8_t slot_of(Spelling spelling) const {
    auto slot = static_cast<uint8_t>(spelling.packed() * 0x9E3779B97F4A7C15 >> 56);
    while (slots_[slot] != Spelling() && slots_[slot] != spelling) ++slot;
    return slot;
  }

  std::array<Spelling, 256> slots_{};
};

constexpr SpellingSet keywords{"False", "None",     "True",  "and",    "as",   "assert", "async",  "await",    "break",
                               "class", "continue", "def",   "del",    "elif", "else",   "except", "finally",  "for",
                               "from",  "global",   "if",    "import", "in",   "is",     "lambda", "nonlocal", "not",
                               "or",    "pass",     "raise", "return", "try",  "while",  "with",   "yield"};
constexpr SpellingSet long_operators{"**", "//", "<<", ">>", "<=", ">=", "==", "!=", "->",  ":=",  "+=",  "-=",
                                     "*=", "/=", "%=", "@=", "&=", "|=", "^=", "<>", "**=", "//=", "<<=", ">>="};

struct Quoting {
  std::string_view closer;
  bool is_formatted;
};

class Tokenizer {
 public:
  explicit Tokenizer(std::string_view text) : text_(text) { tokens_.list.reserve(text.size() / 5 + 8); }

  Tokens run() {
    require(!contains(text_, '\0') && !contains(text_, '\r'));
    for (start_line(); at_ < text_.size(); start_line()) {
      for (skip_blanks(); peek() != '\n' && peek() != '\0'; skip_blanks()) read_token();
      require(open_.empty());
      add("NEWLINE", line_end_, line_end_);
    }
    add("END", at_, at_);
    return std::move(tokens_);
  }

 private:
  char peek(size_t ahead = 0) const { return at_ + ahead < text_.size() ? text_[at_ + ahead] : '\0'; }

  void add(Spelling spelling, size_t begin, size_t end) {
    tokens_.list.push_back({spelling, static_cast<uint32_t>(begin), static_cast<uint32_t>(end)});
    line_end_ = end;
  }

  void take(Spelling spelling, size_t size) {
    add(spelling, at_, at_ + size);
    at_ += size;
  }

  void open() {
    require(open_.size() < limits::nesting);
    open_.push_back(tokens_.list.size());
  }

  void close(Spelling opener) {
    require(!open_.empty() && tokens_.list[open_.back()].spelling == opener);
    tokens_.list[open_.back()].width = static_cast<uint32_t>(tokens_.list.size() - open_.back());
    open_.pop_back();
  }

  size_t read_indent() {
    size_t indent = end_of_spaces(text_, at_) - at_;
    for (at_ += indent; peek() == ' ' || peek() == '\t'; ++at_) indent += peek() == ' ' ? 1 : 8;
    return indent;
  }

  void read_comment() {
    const size_t begin = at_;
    at_ = std::min(text_.find('\n', at_), text_.size());
    tokens_.comments.push_back({begin, at_});
  }

  // Moves to the next line of code, and opens or closes blocks. A block keeps the comments that are as deep as it is.
  void start_line() {
    const size_t first_comment = tokens_.comments.size();
    comment_indents_.clear();
    size_t indent = read_indent();
    for (; peek() == '\n' || peek() == '#'; indent = read_indent()) {
      if (peek() == '#') comment_indents_.push_back(indent);
      peek() == '#' ? read_comment() : void(++at_);
    }
    if (at_ == text_.size()) indent = 0;
    require(peek() != '\\' && indent <= UINT16_MAX);
    if (indent > indents_.back()) {
      indents_.push_back(indent);
      add("INDENT", at_, at_);
    }
    for (size_t kept = 0; indent < indents_.back(); indents_.pop_back()) {
      for (; kept < comment_indents_.size() && comment_indents_[kept] >= indents_.back(); ++kept) {
        line_end_ = tokens_.comments[first_comment + kept].end;
      }
      add("DEDENT", line_end_, line_end_);
    }
    require(indent == indents_.back());
  }

  void skip_blanks() {
    for (;;) {
      const char c = peek();
      if (c == ' ' || c == '\t' || (c == '\n' && !open_.empty())) {
        ++at_;
      } else if (c == '#') {
        read_comment();
        line_end_ = at_;
      } else if (c == '\\') {
        require(peek(1) == '\n');
        at_ += 2;
      } else {
        return;
      }
    }
  }

  void read_token() {
    const char c = peek();
    if (is_digit(c) || (c == '.' && is_digit(peek(1)))) return read_number();
    if (c == '"' || c == '\'') return read_string(0);
    if (!is_word_char(c)) return read_operator();
    const size_t size = end_of_word(text_, at_) - at_;
    const auto word = text_.substr(at_, size);
    if ((peek(size) == '"' || peek(size) == '\'') && word.find_first_not_of("rRbBuUfFtT") == npos) {
      return read_string(size);
    }
    const bool is_keyword = size <= sizeof(Spelling) && keywords.contains(Spelling(word));
    take(is_keyword ? Spelling(word) : "NAME", size);
  }

  void read_operator() {
    const char c = peek();
    if (c == '(' || c == '[' || c == '{') open();
    if (c == ')') close("(");
    if (c == ']') close("[");
    if (c == '}') close("{");
    size_t size = c == '.' && peek(1) == '.' && peek(2) == '.' ? 3 : 1;
    while (peek(size) >= '*' && peek(size) <= '>' && long_operators.contains(Spelling(text_.substr(at_, size + 1)))) {
      ++size;
    }
    take(Spelling(text_.substr(at_, size)), size);
  }

  // Whether there were any. An underscore stands only between two.
  bool skip_digits(std::string_view digits = "0123456789") {
    const size_t begin = at_;
    while (contains(digits, peek()) || (peek() == '_' && at_ > begin && contains(digits, peek(1)))) ++at_;
    return at_ > begin;
  }

  bool skip_one_of(std::string_view choices) {
    const bool is_there = contains(choices, peek());
    at_ += is_there ? 1 : 0;
    return is_there;
  }

  void read_number() {
    const size_t begin = at_;
    bool is_float = false;
    if (const char base = lower(peek(1)); peek() == '0' && contains("xob", base)) {
      at_ += 2;
      require(skip_digits(base == 'x' ? "0123456789abcdefABCDEF" : base == 'o' ? "01234567" : "01"));
    } else {
      skip_digits();
      is_float = skip_one_of(".");
      if (is_float) skip_digits();
      if (skip_one_of("eE")) {
        skip_one_of("+-");
        require(is_float = skip_digits());
      }
      skip_one_of("jJ");
    }
    require(!is_word_char(peek()));
    add(is_float ? Spelling("FLOAT") : "INTEGER", begin, at_);
  }

  void read_string(size_t prefix) {
    const bool is_long = peek(prefix + 1) == peek(prefix) && peek(prefix + 2) == peek(prefix);
    const Quoting quoting{text_.substr(at_ + prefix, is_long ? 3 : 1),
                          text_.substr(at_, prefix).find_first_of("fFtT") != npos};
    open();
    take("QUOTE", prefix + quoting.closer.size());
    for (read_text(quoting); peek() == '{'; read_text(quoting)) read_field();
    close("QUOTE");
    take("UNQUOTE", quoting.closer.size());
  }

  // Up to the closing quote or to a field.
  void read_text(const Quoting& quoting) {
    const size_t begin = at_;
    const char quote = quoting.closer[0];
    for (;; ++at_) {
      at_ = end_of_run(text_, at_, [&](auto c) { return (c != quote) & (c != '\\') & (c != '\n') & (c < '{'); });
      const char c = peek();
      require(c != '\0' && (c != '\n' || quoting.closer.size() > 1));
      if (c == quote && text_.substr(at_).starts_with(quoting.closer)) break;
      if (c == '\\') {
        require(peek(1) != '\0' && (!quoting.is_formatted || peek(1) != 'N'));
        if (peek(1) != '{' && peek(1) != '}') ++at_;
      } else if (quoting.is_formatted && (c == '{' || c == '}')) {
        if (c == '{' && peek(1) != '{') break;
        require(peek(1) == c);
        ++at_;
      }
    }
    if (at_ > begin) add("TEXT", begin, at_);
  }

  // `{value!r:>{width}}`
  void read_field() {
    open();
    const size_t depth = open_.size();
    take("FIELD", 1);
    const auto ends_value = [&] { return peek() == '}' || peek() == ':' || (peek() == '!' && peek(1) != '='); };
    for (skip_blanks(); open_.size() > depth || !ends_value(); skip_blanks()) {
      require(peek() != '\0');
      read_token();
    }
    if (peek() == '!' && is_lower(peek(1))) take("CONVERT", 2);
    if (peek() == ':' && peek(1) != '=') read_format();
    require(peek() == '}');
    close("FIELD");
    take("}", 1);
  }

  void read_format() {
    while (peek() != '}') {
      const size_t end = text_.find_first_of("{}\n", at_);
      require(end != npos && text_[end] != '\n');
      end > at_ ? take("FORMAT", end - at_) : read_field();
    }
  }

  std::string_view text_;
  size_t at_ = 0;
  size_t line_end_ = 0;  // of the last token, or of a comment that goes with it
  std::vector<size_t> open_;
  std::vector<size_t> indents_{0};
  std::vector<size_t> comment_indents_;
  Tokens tokens_;
};

}  // namespace

Tokens tokenize(std::string_view text) { return Tokenizer(text).run(); }

}  // namespace checkdocs::python_parser
