#include "base/limits.h"
#include "base/regex.h"
#include "base/strings.h"
#include "code/cpp_macros.h"
#include "code/outline.h"

namespace checkdocs {
namespace {

bool is_specifier(std::string_view word) {
  return (word.starts_with("__") && word.ends_with("__")) ||
         is_one_of(word, {"decltype", "alignas", "noexcept", "requires", "sizeof", "__declspec", "void", "final"});
}

bool is_google_test(std::string_view macro) {
  return is_one_of(macro, {"TEST", "TEST_F", "TEST_P", "TYPED_TEST", "TYPED_TEST_P", "GTEST_TEST"});
}

bool is_catch_test(std::string_view macro) {
  return is_macro_name(macro) && (contains(macro, "TEST_CASE") || macro.starts_with("SCENARIO"));
}

bool has_word(Lexemes tokens, std::string_view word) {
  return std::any_of(tokens.begin(), tokens.end(), [&](const Lexeme& token) { return token.is(word); });
}

// The index after the `>` that closes the `<` at `at`, or just after `at` if there is none.
size_t past_angles(Lexemes tokens, size_t at) {
  constexpr size_t longest = 600;
  size_t depth = 0;
  for (size_t next = at; next < std::min(tokens.size(), at + longest) && !tokens[next].is(";");
       next = tokens.past(next)) {
    // A `<` after a number or a bracket compares.
    if (tokens[next].is("<") && tokens[next - 1].is_word()) ++depth;
    if (tokens[next].is(">") && depth > 0 && --depth == 0) return next + 1;
  }
  return at + 1;
}

// Whether the body that opens at `brace` starts a statement with a skip that neither it nor the preprocessor guards.
bool always_skips(Lexemes tokens, size_t brace) {
  static const Regex condition(R"((?m)^\s*#\s*if)");
  const Lexemes body = tokens.inside(brace);
  for (size_t at = 0; at < body.size(); at = body.past(at)) {
    const bool starts_statement = at == 0 || body[at - 1].is(";") || body[at - 1].is("}");
    if (starts_statement && (body[at].is("GTEST_SKIP") || body[at].is("SKIP"))) {
      return !condition.is_in({tokens[brace].text.data(), body[at].text.data()});
    }
    if (body[at].is("return") || (body[at].is("{") && has_word(body.inside(at), "return"))) return false;
  }
  return false;
}

// The name that a macro pastes together from `at` on, with `*` for each of its parameters.
std::string pasted_name(Lexemes macro, size_t at) {
  std::string glob;
  for (bool goes_on = true; goes_on; goes_on = macro[at + 1].is("##"), at += 2) {
    const bool is_literal = macro[at].is_word() && !has_word(macro.inside(1), macro[at].text);
    if (is_literal || !glob.ends_with('*')) glob += is_literal ? macro[at].text : "*";
  }
  return contains(glob, '*') ? glob : glob + "*";
}

// What comes before a declaration's body, initialiser or semicolon.
struct Head {
  std::string_view name;
  std::string_view owner;
  size_t parameters = 0;  // the index of their bracket; 0 if it is no function
  bool is_type = false;
  bool is_settled = false;  // nothing further on can be its name
  bool has_initializer = false;
  size_t body = 0;  // the index of its brace; 0 if there is none
  size_t end = 0;
};

class HeadReader {
 public:
  explicit HeadReader(Lexemes tokens) : tokens_(tokens) {}

  Head read() {
    size_t at = 0;
    while (at < tokens_.size() && !tokens_[at].is(";") && !is_body(at)) at = step(at);
    if (tokens_[at].is("{")) head_.body = at;
    head_.end = tokens_.past(at);
    return head_;
  }

 private:
  // In `Type::Type() : member{1} {}`, the first brace is not the body.
  bool is_body(size_t at) const {
    if (!tokens_[at].is("{") || head_.has_initializer) return false;
    return !in_member_initializers_ || tokens_[at - 1].is(")") || tokens_[at - 1].is("}");
  }

  size_t step(size_t at) {
    const Lexeme& token = tokens_[at];
    if (token.is("operator")) return read_operator(at);
    if (token.is("=")) head_.has_initializer = head_.is_settled = true;
    if (token.is(":") || token.is("->")) {
      head_.is_settled = true;
      in_member_initializers_ |= token.is(":") && head_.parameters != 0;
    }
    if (!token.is_word() || head_.is_settled) return tokens_.past(at);

    const size_t next = tokens_[at + 1].is("<") ? past_angles(tokens_, at + 1) : at + 1;
    if (is_one_of(token.text, {"class", "struct", "union", "enum"})) {
      head_.is_type = true;
    } else if (tokens_[next].is("::")) {
      qualifier_ = token.text;
    } else if (!is_specifier(token.text) && !token.is("template")) {
      note_name(at, next);
    }
    return next;
  }

  void note_name(size_t at, size_t next) {
    const auto word = tokens_[at].text;
    const bool is_call = tokens_[next].is("(");
    if (!is_call && head_.parameters != 0 && !head_.is_type) return;
    head_.name = word;
    head_.owner = tokens_[at - 1].is("::") || tokens_[at - 1].is("~") ? qualifier_ : "";
    head_.parameters = is_call ? next : 0;
    head_.is_settled = is_call && !is_macro_name(word);
  }

  size_t read_operator(size_t at) {
    head_.name = tokens_[at].text;
    head_.owner = tokens_[at - 1].is("::") ? qualifier_ : "";
    head_.is_settled = true;
    size_t next = tokens_.past(at + 1);
    while (next < tokens_.size() && !tokens_[next].is("(") && !tokens_[next].is(";")) ++next;
    head_.parameters = next;
    return next;
  }

  Lexemes tokens_;
  Head head_;
  std::string_view qualifier_;
  bool in_member_initializers_ = false;
};

// SYCL's kernels are function objects that take a work item, or functions that say so or that hold a kernel's lambda.
Unit::Kernel kernel_kind(const Head& head, Lexemes declaration) {
  const Lexemes signature = declaration.slice(0, head.body);
  if (head.parameters != 0 && has_word(signature, "__global__")) return Unit::Kernel::cuda;
  const Lexemes body = declaration.inside(head.body);
  for (size_t at = 0; at < body.size(); ++at) {
    const bool is_call_operator = head.is_type && body[at].is("operator") && body[at + 1].is("(");
    const bool is_launch = (body[at].is("parallel_for") || body[at].is("single_task")) && body[at - 1].is(".");
    if (!is_call_operator && !is_launch) continue;
    const size_t after_name = body[at + 1].is("<") ? past_angles(body, at + 1) : at + 1;
    const Lexemes arguments = body.inside(is_launch ? after_name : at + 3);
    const bool takes_item = has_word(arguments, "nd_item") || has_word(arguments, "sycl");
    if (takes_item && (is_call_operator || arguments.find("[") < arguments.size())) return Unit::Kernel::sycl;
  }
  return Unit::Kernel::none;
}

class CppOutliner {
 public:
  explicit CppOutliner(std::string_view text) : text_(text), writer_(outline_) {}

  Outline read() {
    const LexedFile file = lex_cpp(text_);
    outline_.is_reliable = file.is_balanced;
    read_scope(Lexemes(file.code), false, 0);
    for (const auto& macro : file.macros) {
      if (macro.size() < 2) continue;
      add_unit(Unit::Kind::variable, macro[0].text, Lexemes(macro));
      if (!is_registration_macro(macro[0].text)) note_unread_libraries(Lexemes(macro));
    }
    if (!file.is_balanced) note_unread_libraries(Lexemes(file.code));
    return std::move(outline_);
  }

 private:
  // A library block in a macro's body, or in a file that we may have misread, may register anything.
  void note_unread_libraries(Lexemes tokens) {
    for (const Lexeme& token : tokens) {
      if (!contains(token.text, "TORCH_LIBRARY") || !is_registration_macro(token.text)) continue;
      const Span span = span_in(text_, token.text);
      outline_.registrations.push_back({.span = span});
      outline_.registrations.push_back({.kind = Registration::Kind::implementation, .span = span});
    }
  }

  void read_scope(Lexemes scope, bool is_exported, size_t depth) {
    for (size_t at = 0; at < scope.size();) {
      const Lexemes rest = scope.slice(at);
      const size_t brace = scope_brace(rest);
      if (brace == 0 || depth > limits::nesting) {
        at += read_declaration(rest, is_exported);
        continue;
      }
      const bool is_foreign = rest[0].is("extern") || is_one_of(rest[1].text, {"at", "c10", "c10d", "torch"});
      read_scope(rest.inside(brace), is_exported || (depth == 0 && is_foreign), depth + 1);
      at += rest.past(brace);
    }
  }

  // The brace of a namespace or `extern "C"` block that starts here; 0 if none does.
  static size_t scope_brace(Lexemes tokens) {
    if (tokens[0].is("extern") && tokens[1].is_string()) return tokens[2].is("{") ? 2 : 0;
    // The keyword may follow `inline`, or a macro.
    size_t at = tokens[1].is("namespace") && !tokens[0].is("using") ? 1 : 0;
    if (!tokens[at].is("namespace")) return 0;
    while (tokens[at].is_word() || tokens[at].is("::")) ++at;
    return tokens[at].is("{") ? at : 0;
  }

  // Returns the number of its tokens.
  size_t read_declaration(Lexemes rest, bool is_exported) {
    if (!rest[0].is_word() && !rest[0].is("[") && !rest[0].is("::")) return rest.past(0);
    if (rest[0].is_word() && is_macro_name(rest[0].text) && rest[1].is("(") && !rest[rest.past(1)].is("(")) {
      const size_t next = rest.past(1);
      if (rest[next].is("{")) return read_macro_use(rest.slice(0, rest.past(next)));
      if (next >= rest.size() || rest[next].is(";") || rest[next].starts_line)
        return read_macro_use(rest.slice(0, next));
    }
    const Head head = HeadReader(rest).read();
    const Lexemes declaration = rest.slice(0, head.end);
    if (head.body != 0) {
      read_definition(head, declaration, is_exported);
    } else if (head.has_initializer || rest[0].is("typedef")) {
      const bool runs_code = !rest[0].is("using") && !has_word(declaration, "constexpr") && has_word(declaration, "(");
      add_unit(runs_code ? Unit::Kind::statement : Unit::Kind::variable, head.name, declaration);
    } else if (rest[0].is("static") &&
               std::any_of(declaration.begin(), declaration.end(), std::mem_fn(&Lexeme::is_string))) {
      add_unit(Unit::Kind::statement, head.name, declaration);  // `static Registrar entry("name", function);`
    }
    return head.end;
  }

  void read_definition(const Head& head, Lexemes declaration, bool is_exported) {
    const bool is_function = head.parameters != 0;
    Unit& unit = add_unit(is_function ? Unit::Kind::function : Unit::Kind::type, head.name, declaration);
    unit.owner = head.owner;
    unit.kernel = head.name.empty() ? Unit::Kernel::none : kernel_kind(head, declaration);
    unit.is_exported = is_exported || declaration[0].is("extern") || head.name == "operator";

    const Lexemes body = declaration.inside(head.body);
    if (is_function ? always_skips(declaration, head.body) : always_skips(body, body.find("{", body.find("SetUp"))))
      unit.voiding = Voiding::skipped;
  }

  size_t read_macro_use(Lexemes use) {
    const auto macro = use[0].text;
    const Lexemes arguments = use.inside(1);
    const Lexemes body = use.inside(use.past(1));
    if (is_registration_macro(macro)) {
      for (auto& registration : read_cpp_registrations(text_, macro, arguments, body)) {
        outline_.registrations.push_back(std::move(registration));
      }
    } else if (use[use.past(1)].is("{") && (is_google_test(macro) || is_catch_test(macro))) {
      read_test_case(use, arguments);
    } else {
      add_unit(Unit::Kind::statement, {}, use);
    }
    return use.size();
  }

  void read_test_case(Lexemes use, Lexemes arguments) {
    const bool has_suite = arguments[0].is_word() && arguments.size() > 2;
    const Lexeme& name = has_suite ? arguments[arguments.find(",") + 1] : arguments[0];
    Unit& unit = add_unit(Unit::Kind::test_case, name.text.empty() ? use[0].text : name.text, use);
    if (has_suite) unit.owner = arguments[0].text;
    if (always_skips(use, use.past(1))) unit.voiding = Voiding::skipped;
    for (const Lexeme& argument : arguments) {
      const bool is_hidden =
          argument.is_string() && (contains(argument.text, "[.") || contains(argument.text, "[!hide]"));
      if (is_hidden || argument.text.starts_with("DISABLED_")) unit.voiding = Voiding::skipped;
      if (contains(argument.text, "[!shouldfail]")) unit.voiding = Voiding::expected_to_fail;
    }
  }

  Unit& add_unit(Unit::Kind kind, std::string_view name, Lexemes tokens) {
    const auto id = static_cast<UnitId>(outline_.units.size());
    const Span span{span_in(text_, tokens[0].text).begin, span_in(text_, tokens[tokens.size() - 1].text).end};
    Unit& unit = outline_.units.emplace_back(Unit{.kind = kind, .name = name, .span = span});
    for (size_t at = 0; at < tokens.size(); ++at) {
      const Lexeme& token = tokens[at];
      if (token.is_string()) writer_.add_literal(id, token.text, false);
      // A member is reached through its class; and a unit's own name would lead to all its namesakes.
      if (!token.is_word() || tokens[at - 1].is(".") || token.text.data() == name.data()) continue;
      writer_.add(id, {token.text});
      if (tokens[at + 1].is("##") && !tokens[at - 1].is("##"))
        unit.computed_names.push_back({{}, pasted_name(tokens, at)});
    }
    return unit;
  }

  std::string_view text_;
  Outline outline_;
  ReferenceWriter writer_;
};

}  // namespace

Outline outline_cpp(std::string_view text) { return CppOutliner(text).read(); }

}  // namespace checkdocs
