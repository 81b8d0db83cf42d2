#include "code/lexemes.h"

#include <utility>

#include "base/strings.h"
#include "code/tokens.h"

namespace checkdocs {
namespace {

bool is_bracket(const Token& token, std::string_view brackets) {
  return token.kind == Token::Kind::mark && holds(brackets, token.text[0]);
}

bool is_operator(char first, char second) {
  return (second == '=' && contains("=!<>", first)) || (first == second && contains(":#", first)) ||
         (first == '-' && second == '>');
}

// Joins adjacent tokens, and matches brackets.
class LexemeList {
 public:
  explicit LexemeList(Language language) : is_python_(language == Language::python) {}

  size_t depth() const { return open_.size(); }
  bool is_balanced() const { return open_.empty() && !closed_too_many_; }
  std::vector<Lexeme> take() { return std::move(list_); }

  void add(const Token& token) {
    if (!list_.empty() && join(list_.back(), token)) return;
    if (is_bracket(token, "([{")) open_.push_back(list_.size());
    if (is_bracket(token, ")]}")) close_group();
    const auto kind = token.kind == Token::Kind::word     ? Lexeme::Kind::word
                      : token.kind == Token::Kind::string ? Lexeme::Kind::string
                                                          : Lexeme::Kind::symbol;
    list_.push_back({token.text, 0, static_cast<uint16_t>(token.indent), kind, token.starts_line});
  }

 private:
  bool join(Lexeme& last, const Token& token) const {
    const char* end = last.text.data() + last.text.size();
    if (token.kind == Token::Kind::string) {
      const bool has_prefix = last.is_word() && (*end == '"' || *end == '\'') && last.text.size() <= 2 &&
                              last.text.find_first_not_of("rRbBuUfFL8") == npos;
      if (!has_prefix) return false;
      const bool is_formatted = last.text.find_first_of("fF") != npos && contains(token.text, '{');
      last.kind = is_formatted ? Lexeme::Kind::formatted : Lexeme::Kind::string;
      last.text = token.text;
      return true;
    }
    if (end != token.text.data() || last.is_string()) return false;
    const bool is_dotted = token.is('.') ? last.is_word() : token.kind == Token::Kind::word && end[-1] == '.';
    if (is_python_ && is_dotted) {
      last.kind = Lexeme::Kind::word;
    } else if (last.text.size() != 1 || !is_operator(last.text[0], token.text[0])) {
      return false;
    }
    last.text = {last.text.data(), last.text.size() + token.text.size()};
    return true;
  }

  void close_group() {
    closed_too_many_ |= open_.empty();
    if (open_.empty()) return;
    list_[open_.back()].width = static_cast<uint32_t>(list_.size() - open_.back());
    open_.pop_back();
  }

  std::vector<Lexeme> list_;
  std::vector<size_t> open_;
  bool is_python_;
  bool closed_too_many_ = false;
};

// Tokens without comments, on lines that backslashes have joined.
class LineLexer {
 public:
  LineLexer(Language language, std::string_view text) : lexer_(language, text) {}

  std::string_view rest() const { return lexer_.rest(); }

  Token next() {
    bool starts_line = false;
    for (const char* backslash = nullptr;;) {
      Token token = lexer_.next();
      const bool is_joined = token && backslash && std::count(backslash, token.text.data(), '\n') == 1;
      starts_line |= token.starts_line && !is_joined;
      if (token.kind != Token::Kind::comment && !token.is('\\')) {
        token.starts_line = starts_line;
        return token;
      }
      backslash = token.is('\\') ? token.text.data() : nullptr;
    }
  }

 private:
  Lexer lexer_;
};

class Preprocessor {
 public:
  explicit Preprocessor(std::string_view text) : lexer_(Language::cpp, text) {}

  LexedFile run() {
    for (Token token = lexer_.next(); token;) {
      if (token.is('#') && token.starts_line) {
        token = read_directive();
        continue;
      }
      const Branch& branch = branches_.back();
      if (!branch.is_dead && !(branch.repeats_brackets && is_bracket(token, "()[]{}"))) code_.add(token);
      token = lexer_.next();
    }
    return {code_.take(), std::move(macros_), code_.is_balanced()};
  }

 private:
  struct Branch {
    size_t depth = 0;  // of brackets, at the `#if`
    bool is_dead = false;
    // An earlier branch opened or closed a bracket, and this one will do the same again.
    bool repeats_brackets = false;
  };

  // Returns the first token after it.
  Token read_directive() {
    Token token = lexer_.next();
    if (token.starts_line) return token;
    const auto name = token.text;
    follow_condition(name, is_one_of(trim(before(before(lexer_.rest(), "\n"), "/")), {"0", "false"}));
    const bool defines = name == "define" && !branches_.back().is_dead;
    LexemeList macro(Language::cpp);
    while ((token = lexer_.next()) && !token.starts_line) {
      if (defines) macro.add(token);
    }
    if (defines) macros_.push_back(macro.take());
    return token;
  }

  void follow_condition(std::string_view directive, bool is_never) {
    const Branch current = branches_.back();
    if (directive.starts_with("if")) {
      branches_.push_back({code_.depth(), current.is_dead || is_never, current.repeats_brackets});
    } else if (directive.starts_with("el") && branches_.size() > 1) {
      branches_.back().is_dead = is_never || branches_[branches_.size() - 2].is_dead;
      branches_.back().repeats_brackets |= current.depth != code_.depth();
    } else if (directive == "endif" && branches_.size() > 1) {
      branches_.pop_back();
    }
  }

  LineLexer lexer_;
  LexemeList code_{Language::cpp};
  std::vector<std::vector<Lexeme>> macros_;
  std::vector<Branch> branches_{Branch()};
};

}  // namespace

Lexemes Lexemes::slice(size_t from, size_t to) const {
  to = std::min(to, size_);
  Lexemes part;
  if (from >= to) return part;
  part.first_ = first_ + from;
  part.size_ = to - from;
  return part;
}

size_t Lexemes::find(std::string_view spelling, size_t from) const {
  for (size_t at = from; at < size_; at = past(at)) {
    if (first_[at].is(spelling)) return at;
  }
  return size_;
}

std::vector<Lexemes> Lexemes::split(std::string_view separator) const {
  std::vector<Lexemes> parts;
  for (size_t at = 0; at < size_;) {
    const size_t end = find(separator, at);
    parts.push_back(slice(at, end));
    at = end + 1;
  }
  return parts;
}

LexedFile lex_python(std::string_view text) {
  LineLexer lexer(Language::python, text);
  LexemeList code(Language::python);
  while (const Token token = lexer.next()) code.add(token);
  return {code.take(), {}, code.is_balanced()};
}

LexedFile lex_cpp(std::string_view text) { return Preprocessor(text).run(); }

}  // namespace checkdocs
