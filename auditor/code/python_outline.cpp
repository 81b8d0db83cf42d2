#include <utility>

#include "base/limits.h"
#include "base/regex.h"
#include "base/strings.h"
#include "code/literals.h"
#include "code/outline.h"

namespace checkdocs {
namespace {

// What the mark or decorator that starts these tokens does to a test.
Voiding voiding_of_mark(Lexemes mark) {
  if (!mark[0].is_word()) return Voiding::none;
  const auto name = last_name(mark[0].text);
  const Lexemes arguments = mark[1].is("(") ? mark.inside(1) : Lexemes();
  const bool always = arguments[0].is("True") && (arguments.size() == 1 || arguments[1].is(","));
  if (name == "skip" || (always && is_one_of(name, {"skipIf", "skipif"}))) return Voiding::skipped;
  const bool has_condition =
      (!arguments.empty() && !arguments[1].is("=")) || arguments.find("condition") < arguments.size();
  const bool fails = name == "expectedFailure" || (name == "xfail" && (always || !has_condition));
  return fails ? Voiding::expected_to_fail : Voiding::none;
}

Voiding voiding_of_marks(Lexemes tokens) {
  if (tokens.find("if") < tokens.size()) return Voiding::none;
  for (size_t at = 0; at < tokens.size(); ++at) {
    if (!tokens[at].is_word() || !contains(tokens[at].text, "mark.")) continue;
    if (const Voiding voiding = voiding_of_mark(tokens.slice(at)); voiding != Voiding::none) return voiding;
  }
  return Voiding::none;
}

Voiding voiding_of_statement(Lexemes line) {
  if (line[0].is("pytestmark")) return voiding_of_marks(line);
  if (line[0].is("pytest.xfail")) return Voiding::expected_to_fail;
  const bool skips = line[0].is("pytest.skip") || line[0].is("self.skipTest") ||
                     (line[0].is("raise") && last_name(line[1].text) == "SkipTest");
  return skips ? Voiding::skipped : Voiding::none;
}

bool names_a_setting(std::string_view name) {
  return contains(name, "evice") || contains(name, "dtype") || contains(name, "DEVICE") || contains(name, "DTYPE");
}

bool opens_block(const Lexeme& token) {
  return token.is_word() && is_one_of(token.text, {"if", "elif", "else", "for", "while", "with", "try", "except",
                                                   "finally", "match", "case"});
}

std::string glob_of(std::string_view formatted) {
  static const Regex placeholder(R"(\{[^}]*\})");
  return placeholder.replace_all(formatted, "*");
}

class PythonOutliner {
 public:
  explicit PythonOutliner(std::string_view text) : text_(text), writer_(outline_) {}

  Outline read() {
    const LexedFile file = lex_python(text_);
    outline_.is_reliable = file.is_balanced;
    const Lexemes all(file.code);
    for (size_t begin = 0, end = 0; begin < all.size(); begin = end) {
      end = all.past(begin);
      while (end < all.size() && !all[end].starts_line) end = all.past(end);
      read_line(all.slice(begin, end));
    }
    return std::move(outline_);
  }

 private:
  struct Scope {
    UnitId unit = no_unit;
    size_t indent = 0;
    size_t body_indent = 0;
    bool may_have_returned = false;
  };

  Unit& unit(UnitId id) { return outline_.units[id]; }
  Span span_of(Lexemes tokens) const {
    return {span_in(text_, tokens[0].text).begin, span_in(text_, tokens[tokens.size() - 1].text).end};
  }

  void read_line(Lexemes line) {
    while (!scopes_.empty() && line[0].indent <= scopes_.back().indent) scopes_.pop_back();
    const size_t end = span_of(line).end;
    for (Scope& scope : scopes_) {
      unit(scope.unit).span.end = end;
      if (scope.body_indent == 0) scope.body_indent = line[0].indent;
    }
    const size_t keyword = line[0].is("async") ? 1 : 0;
    if (line[0].is("@")) {
      decorators_.push_back(line);
    } else if ((line[keyword].is("def") || line[keyword].is("class")) && line[keyword + 1].is_word()) {
      read_definition(line, keyword);
    } else if (line[0].is("import") || line[0].is("from")) {
      read_import(line);
    } else if (!line[0].is_string() || line.size() > 1) {
      scopes_.empty() ? read_top_level(line) : read_body(line);
    }
  }

  UnitId add_unit(Unit::Kind kind, std::string_view name, Lexemes tokens) {
    const UnitId parent = scopes_.empty() ? no_unit : scopes_.back().unit;
    outline_.units.push_back({.kind = kind, .parent = parent, .name = name, .span = span_of(tokens)});
    return static_cast<UnitId>(outline_.units.size() - 1);
  }

  void enter(UnitId id, Lexemes line) {
    if (scopes_.size() < limits::nesting) scopes_.push_back({id, line[0].indent});
  }

  void read_definition(Lexemes line, size_t keyword) {
    const bool is_class = line[keyword].is("class");
    const UnitId id = add_unit(is_class ? Unit::Kind::type : Unit::Kind::function, line[keyword + 1].text, line);
    if (!decorators_.empty()) unit(id).span.begin = span_of(decorators_.front()).begin;
    for (const Lexemes decorator : std::exchange(decorators_, {})) read_decorator(id, decorator.slice(1));

    const size_t colon = line.find(":");
    for (const Lexemes part : line.inside(keyword + 2).split(",")) {
      if (is_class && part[0].is_word() && !part[1].is("=")) unit(id).bases.push_back(part[0].text);
      add_references(id, part, true);
    }
    add_references(id, line.slice(colon), false);
    enter(id, line);
  }

  void read_decorator(UnitId id, Lexemes decorator) {
    if (decorator.empty()) return;
    const auto name = decorator[0].text;
    unit(id).decorators.push_back({name, span_of(decorator)});
    if (name == "triton.jit" || (name == "jit" && imports_triton_jit_)) unit(id).kernel = Unit::Kernel::triton;
    if (unit(id).voiding == Voiding::none) unit(id).voiding = voiding_of_mark(decorator);
    // A device in the condition of a skip is not one that the test uses.
    const bool is_skip = is_one_of(last_name(name), {"skip", "skipif", "skipIf", "skipUnless", "xfail"});
    if (!is_skip) add_references(id, decorator, true);
  }

  void read_import(Lexemes line) {
    const size_t keyword = line.find("import");
    const auto module = line[1].is_word() && keyword > 1 ? line[1].text : "";
    const Lexemes names = line[keyword + 1].is("(") ? line.inside(keyword + 1) : line.slice(keyword + 1);
    for (const Lexemes item : names.split(",")) {
      const auto name = item[0].text;
      const bool is_renamed = item[1].is("as");
      const auto local = is_renamed ? item[2].text : before(name, ".");
      outline_.imports.push_back({local, is_renamed ? last_name(name) : local, keyword == 0 ? name : module});
      if (module == "torch.ops") outline_.op_aliases.push_back({local, name});
      imports_triton_jit_ |= module == "triton" && local == "jit";
    }
  }

  void read_body(Lexemes line) {
    Scope& scope = scopes_.back();
    Unit& owner = unit(scope.unit);
    if (line[0].indent == scope.body_indent && !scope.may_have_returned && owner.voiding == Voiding::none) {
      owner.voiding = voiding_of_statement(line);
    }
    const bool gives = line[0].is("return") || line[0].is("yield");
    scope.may_have_returned |= line[0].is("return");
    const bool is_setting = owner.kind == Unit::Kind::type || (gives && names_a_setting(owner.name)) ||
                            (line[1].is("=") && names_a_setting(line[0].text)) ||
                            (line[0].is("for") && names_a_setting(line[1].text));
    if (!note_op_alias(line)) add_references(scope.unit, line, is_setting);
  }

  void read_top_level(Lexemes line) {
    if (line[0].is("if") && line[1].is("__name__")) return enter(add_unit(Unit::Kind::script, {}, line), line);
    if (line[0].text.starts_with("__all__") || note_op_alias(line)) return;
    if (line[0].indent == 0 && outline_.voiding == Voiding::none) outline_.voiding = voiding_of_statement(line);

    const size_t equals = line.find("=");
    const bool changes_object = contains(line[0].text, '.') || line[1].is("[");
    if (equals < line.size() && !changes_object && !opens_block(line[0])) return read_assignment(line, equals);
    const bool has_object = changes_object && line[0].is_word() && !opens_block(line[0]);
    const UnitId id = add_unit(Unit::Kind::statement, has_object ? before(line[0].text, ".") : "", line);
    const bool is_call = line[1].is("(");
    add_references(id, line.slice(has_object && !is_call ? 1 : 0), !opens_block(line[0]));
  }

  void read_assignment(Lexemes line, size_t equals) {
    constexpr size_t most_targets = 16;
    const Lexemes value = line.slice(equals + 1);
    for (const Lexeme& target : line.slice(0, std::min({equals, line.find(":"), most_targets}))) {
      if (!target.is_word()) continue;
      const UnitId id = add_unit(Unit::Kind::variable, target.text, line);
      if (line[0].indent == 0 && value.find("if") == value.size()) unit(id).voiding = voiding_of_mark(value);
      add_references(id, value, true);
    }
  }

  bool note_op_alias(Lexemes line) {
    if (line.size() != 3 || !line[1].is("=") || before_last(line[2].text, ".") != "torch.ops") return false;
    outline_.op_aliases.push_back({last_name(line[0].text), last_name(line[2].text)});
    return true;
  }

  void add_references(UnitId id, Lexemes tokens, bool is_setting) {
    for (size_t at = 0; at < tokens.size(); ++at) {
      const Lexeme& token = tokens[at];
      if (token.is_string()) {
        const bool is_compared = tokens[at - 1].is("==") || tokens[at - 1].is("!=") || tokens[at + 1].is("in");
        const bool is_key = tokens[at + 1].is(":") && (tokens[at - 1].is("{") || tokens[at - 1].is(","));
        if (is_key && is_identifier(token.text)) {
          writer_.add(id, {token.text, UnitReference::Kind::key});
        } else if (!is_compared) {
          add_string(id, token, is_setting);
        }
      } else if (token.is_word() && !is_keyword_argument(tokens, at)) {
        writer_.add(id, {token.text, UnitReference::Kind::name, is_setting});
        if (tokens[at + 1].is("(")) at += read_special_call(id, token.text, tokens.inside(at + 1));
      }
    }
  }

  static bool is_keyword_argument(Lexemes tokens, size_t at) {
    return tokens[at + 1].is("=") && (tokens[at - 1].is("(") || tokens[at - 1].is(","));
  }

  void add_string(UnitId id, const Lexeme& token, bool is_setting) {
    writer_.add_literal(id, token.text, is_setting);
    if (token.kind == Lexeme::Kind::formatted && token.text.find_first_of(" \n/") == npos) {
      unit(id).computed_names.push_back({{}, glob_of(token.text)});
    }
  }

  // Returns how many of the tokens after the callee are not references.
  size_t read_special_call(UnitId id, std::string_view callee, Lexemes arguments) {
    if (callee == "hasattr") return arguments.size() + 1;
    if (callee == "pytest.param" && voiding_of_marks(arguments) != Voiding::none) return arguments.size() + 1;
    if (callee == "globals") unit(id).computed_names.push_back({callee, "*"});
    if (callee != "getattr") return 0;
    const size_t comma = arguments.find(",");
    const Lexeme& name = arguments[comma + 1];
    const bool is_alone = arguments[comma + 2].is(",") || comma + 2 == arguments.size();
    const std::string glob = !name.is_string() ? "*" : glob_of(name.text) + (is_alone ? "" : "*");
    unit(id).computed_names.push_back({arguments[0].text, glob});
    return comma == 1 && arguments[0].text.starts_with("torch.ops.") ? 2 : 0;
  }

  std::string_view text_;
  Outline outline_;
  ReferenceWriter writer_;
  std::vector<Scope> scopes_;
  std::vector<Lexemes> decorators_;
  bool imports_triton_jit_ = false;
};

}  // namespace

Outline outline_python(std::string_view text) { return PythonOutliner(text).read(); }

}  // namespace checkdocs
