#include "code/words.h"

#include <array>
#include <type_traits>
#include <utility>

#include "base/strings.h"
#include "code/tokens.h"
#include "code/word_table.h"

namespace checkdocs {
namespace {

using Kind = Token::Kind;

bool assigns(std::string_view rest) { return rest.starts_with('=') && !rest.starts_with("=="); }

// The last few tokens that were not comments; 0 is the latest.
class Recent {
 public:
  const Token& operator[](size_t age) const { return tokens_[(count_ - 1 - age) % tokens_.size()]; }
  void push(const Token& token) { tokens_[count_++ % tokens_.size()] = token; }

  // Whether a string here is handed to something that, by its name, reads the environment.
  bool opens_environment_read() const {
    if (!(*this)[0].is('(') && !(*this)[0].is('[') && !(*this)[0].is('=')) return false;
    for (size_t age = 1; age < 4; age += 2) {
      const std::string name = lower((*this)[age].text);
      if ((*this)[age].kind != Kind::word || name.starts_with("setenv") || name.starts_with("putenv")) break;
      if (contains(name, "env") || name.ends_with("var") || name.ends_with("_flag")) return true;
    }
    return false;
  }

 private:
  std::array<Token, 4> tokens_{};
  size_t count_ = 0;
};

// Each of these guesses, from the tokens so far, what more a word or string is than a plain one.
class PythonGuesser {
 public:
  Uses see(const Token& token, const Recent& recent, const Lexer& lexer) {
    const bool starts_statement = token.starts_line && depth_ == 0 && !recent[0].is('\\');
    if (starts_statement) start_statement(token, lexer.rest());
    if (token.kind == Kind::mark) count_bracket(token.text[0]);
    if (token.kind == Kind::string) {
      const bool has_prefix = depth_ == 0 && recent[0].starts_line && is_one_of(recent[0].text, {"r", "u", "R"});
      return starts_statement || has_prefix ? use::comment : 0;
    }
    if (token.kind != Kind::word) return 0;
    if (!starts_statement && recent[0].kind == Kind::word)
      return is_one_of(recent[0].text, {"def", "class"}) ? use::definition : 0;
    if (in_signature_ && depth_ == 1) return recent[0].is('(') || recent[0].is(',') ? use::parameter : 0;
    if (depth_ != 0) return 0;
    const auto rest = lexer.rest();
    const bool is_bound =
        assigns(rest) || (rest.starts_with(": ") && !is_one_of(token.text, {"else", "try", "lambda"}));
    const bool is_attribute = recent[0].is('.') && recent[1].starts_line && !contains(recent[1].text, "config");
    return is_bound && (is_attribute || (starts_statement && !in_function())) ? use::definition : 0;
  }

  // Whether, after this token, only the name of a variable could still lead to a guess in its statement.
  bool has_seen_enough(const Token& token, const Recent& recent, const Lexer& lexer) const {
    if (depth_ != 0 || token.kind != Kind::word || in_signature_) return false;
    if (!token.starts_line) return recent[0].is('.') && recent[1].starts_line;
    return token.text != "class" && !lexer.rest().starts_with('.');
  }

 private:
  struct Block {
    size_t indent;
    bool is_function;
  };

  bool in_function() const { return !blocks_.empty() && blocks_.back().is_function; }

  void count_bracket(char c) {
    if (c == '(' || c == '[' || c == '{') ++depth_;
    if ((c == ')' || c == ']' || c == '}') && depth_ > 0) --depth_;
  }

  void start_statement(const Token& token, std::string_view rest) {
    while (!blocks_.empty() && blocks_.back().indent >= token.indent) blocks_.pop_back();
    in_signature_ = token.text == "def" || (token.text == "async" && trim_left(rest).starts_with("def"));
    if (in_signature_ || token.text == "class") blocks_.push_back({token.indent, in_signature_});
  }

  std::vector<Block> blocks_;
  size_t depth_ = 0;
  bool in_signature_ = false;
};

class CppGuesser {
 public:
  Uses see(const Token& token, const Recent& recent, const Lexer& lexer) {
    if (token.is('<') && parentheses_ == 0 && (angles_ > 0 || recent[0].text == "template")) ++angles_;
    if (token.is('>') && parentheses_ == 0 && angles_ > 0) --angles_;
    if (token.kind == Kind::mark) see_mark(token.text[0]);
    if (token.kind == Kind::string) {
      const auto callee = recent[0].is('(') ? recent[1].text : "";
      return callee.starts_with("def") || callee == "value" || callee == "attr" ? use::definition : 0;
    }
    if (token.kind != Kind::word) return 0;
    if (recent[0].text == "define" && recent[1].is('#')) return use::definition;
    if (code_depth_ != 0 || parentheses_ != 0) return 0;
    if (token.text == "enum") opens_ = Opens::enumeration;
    if (is_one_of(token.text, {"class", "struct", "union", "namespace", "extern"})) {
      if (opens_ == Opens::code) opens_ = Opens::declarations;
      return 0;
    }
    return is_declared(recent, lexer.rest()) ? use::definition : 0;
  }

 private:
  enum class Opens { code, declarations, enumeration };

  bool is_declared(const Recent& recent, std::string_view rest) const {
    const Token& last = recent[0];
    if (in_enumeration_) return last.is('{') || last.is(',');
    const bool follows_type =
        (last.kind == Kind::word && !recent[1].is('#')) || last.is('>') || last.is('*') || last.is('&');
    if (!follows_type || rest.empty() || rest.starts_with("::") || in_initialiser_) return false;
    if (last.kind == Kind::word && is_one_of(last.text, {"public", "private", "protected", "typename", "virtual"}))
      return false;
    // A forward declaration is as often of another project's type.
    if (rest[0] == ';' && is_one_of(last.text, {"class", "struct", "namespace"})) return false;
    if (opens_ != Opens::code && find_word(rest.substr(0, 6), "final") == 0) return true;
    return contains("(;{[", rest[0]) || assigns(rest) || (opens_ != Opens::code && contains(":\n", rest[0]));
  }

  void see_mark(char c) {
    if (c == '(') ++parentheses_;
    if (c == ')' && parentheses_ > 0) --parentheses_;
    if (c == '(') opens_ = Opens::code;
    if (c == '=' && parentheses_ == 0 && angles_ == 0 && opens_ == Opens::code) in_initialiser_ = true;
    if (c == '{' && (code_depth_ != 0 || opens_ == Opens::code)) ++code_depth_;
    if (c == '{' || c == '}') in_enumeration_ = c == '{' && opens_ == Opens::enumeration;
    if (c == '}' && code_depth_ > 0) --code_depth_;
    if (c == '{' || c == '}' || c == ';') {
      opens_ = Opens::code;
      in_initialiser_ = false;
      parentheses_ = angles_ = 0;
    }
  }

  size_t code_depth_ = 0;  // of braces inside a function or an initialiser
  size_t parentheses_ = 0;
  size_t angles_ = 0;          // of a template's parameters, whose defaults start no initialiser
  Opens opens_ = Opens::code;  // what the statement's next brace would
  bool in_enumeration_ = false;
  bool in_initialiser_ = false;
};

struct ScriptGuesser {
  Language language;

  Uses see(const Token& token, const Recent& recent, const Lexer& lexer) const {
    if (token.kind != Kind::word) return 0;
    if (language == Language::shell) {
      return recent[0].is('{') && recent[1].is('$') && lexer.rest().starts_with(":-") ? use::environment : 0;
    }
    if (language != Language::cmake) return 0;
    if (recent[0].is('{') && recent[1].text == "ENV") return use::environment;
    const bool declares = is_one_of(recent[1].text, {"option", "cmake_dependent_option", "function", "macro"});
    return declares && recent[0].is('(') ? use::definition : 0;
  }
};

void note(WordTable& table, std::string_view text, Uses uses) {
  Word& word = table.words()[table.insert(text)];
  const auto rank = [](Uses ways) { return (ways & use::definition ? 2 : 0) + (ways & use::alive ? 1 : 0); };
  if (rank(uses) > rank(word.uses)) word.text = text;
  word.uses |= uses;
}

void note_all(WordTable& table, std::string_view text, Uses uses) {
  for (size_t at = start_of_word(text, 0); at < text.size(); at = start_of_word(text, at)) {
    const size_t begin = std::exchange(at, end_of_word(text, at));
    if (!is_digit(text[begin])) note(table, text.substr(begin, at - begin), uses);
  }
}

template <typename Guesser>
std::vector<Word> scan(Language language, std::string_view text, Uses wanted, Guesser guesser) {
  // Most of the time goes into the table, which the few guessed words hardly fill.
  const bool wants_all = (wanted & (use::alive | use::comment)) != 0;
  WordTable table(text.size() / (wants_all ? 64 : 256));
  Recent recent;
  Lexer lexer(language, text);
  while (const Token token = lexer.next()) {
    if (token.kind == Kind::comment) {
      if (wants_all) note_all(table, token.text, use::comment);
      continue;
    }
    Uses guess = guesser.see(token, recent, lexer);
    if (token.kind == Kind::word) {
      if (wants_all || (guess & wanted)) note(table, token.text, use::token | guess);
    } else if (token.kind == Kind::string && guess == use::comment) {
      if (wants_all) note_all(table, token.text, use::comment);
    } else if (token.kind == Kind::string) {
      if (is_variable_name(token.text) && recent.opens_environment_read()) guess = use::environment;
      if (wants_all || (guess & wanted))
        note_all(table, token.text, use::string | (is_identifier(token.text) ? guess : 0));
    }
    if constexpr (std::is_same_v<Guesser, PythonGuesser>) {
      if (!wants_all && guesser.has_seen_enough(token, recent, lexer) && lexer.skip_python_line(is_variable_name)) {
        recent = {};
        continue;
      }
    }
    recent.push(token);
  }
  table.words().shrink_to_fit();
  return std::move(table.words());
}

}  // namespace

bool is_variable_name(std::string_view name) {
  return name.size() >= 2 && std::none_of(name.begin(), name.end(), is_lower) && is_identifier(name);
}

std::vector<Word> scan_words(Language language, std::string_view text, Uses wanted) {
  if (language == Language::python) return scan(language, text, wanted, PythonGuesser());
  if (language == Language::cpp) return scan(language, text, wanted, CppGuesser());
  return scan(language, text, wanted, ScriptGuesser{language});
}

}  // namespace checkdocs
