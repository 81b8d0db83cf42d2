#include <algorithm>
#include <utility>

#include "base/strings.h"
#include "code/parsers.h"
#include "code/python_parser/expressions.h"

namespace checkdocs {
namespace python_parser {
namespace {

struct Augmentation {
  Spelling spelling;
  Kind kind;
};

constexpr auto augmentations = std::to_array<Augmentation>({
    // clang-format off
    {"+=", "+="}, {"-=", "-="}, {"*=", "*="}, {"/=", "/="}, {"@=", "@="}, {"//=", "//="}, {"%=", "%="}, {"**=", "**="},
    {">>=", ">>="}, {"<<=", "<<="}, {"&=", "&="}, {"^=", "^="}, {"|=", "|="},
    // clang-format on
});

class StatementParser : public ExpressionParser {
 public:
  using ExpressionParser::ExpressionParser;

  void module(uint32_t begin) {
    while (!take("END")) statement();
    make({0, begin}, "module");
  }

 private:
  void statement() {
    const Descent descent(*this);
    const Spelling keyword = token()[at("async") ? 1 : 0].spelling;
    if (keyword == "def" || at("class") || at("@")) return definition();
    if (keyword == "for") return for_statement();
    if (keyword == "with") return with_statement();
    if (at("if")) return if_statement();
    if (at("while")) return while_statement();
    if (at("try")) return try_statement();
    simple_statements();
  }

  void suite(Field field) {
    expect(":");
    const bool is_indented = take("NEWLINE");
    if (is_indented) expect("INDENT");
    const Mark start = mark();
    if (!is_indented) simple_statements();
    while (is_indented && !take("DEDENT")) statement();
    make(start, "block", field);
  }

  void else_clause(Field field) {
    const Mark start = mark();
    if (!take("else")) return;
    suite("body");
    make(start, "else_clause", field);
  }

  void branch() {
    skip();
    expression("condition");
    suite("consequence");
  }

  void if_statement() {
    const Mark start = mark();
    branch();
    for (Mark clause = mark(); at("elif"); clause = mark()) {
      branch();
      make(clause, "elif_clause", "alternative");
    }
    else_clause("alternative");
    make(start, "if_statement");
  }

  void while_statement() {
    const Mark start = mark();
    skip();
    expression("condition");
    suite("body");
    else_clause("alternative");
    make(start, "while_statement");
  }

  void for_statement() {
    const Mark start = mark();
    take("async");
    skip();
    patterns("left");
    expect("in");
    expressions("right");
    suite("body");
    else_clause("alternative");
    make(start, "for_statement");
  }

  void try_statement() {
    const Mark start = mark();
    skip();
    suite("body");
    for (Mark clause = mark(); take("except"); clause = mark()) {
      take("*");
      if (!at(":")) aliased_value();
      suite({});
      make(clause, "except_clause");
    }
    else_clause({});
    if (const Mark clause = mark(); take("finally")) {
      suite({});
      make(clause, "finally_clause");
    }
    make(start, "try_statement");
  }

  void aliased_value() {
    const Mark start = mark();
    expression();
    if (take("as")) {
      const Mark target = mark();
      expression();
      make(target, "as_pattern_target", "alias");
      make(start, "as_pattern");
    }
    label("value");
  }

  void with_item() {
    const Mark start = mark();
    aliased_value();
    make(start, "with_item");
  }

  void with_statement() {
    const Mark start = mark();
    take("async");
    skip();
    const Mark clause = mark();
    if (at("(") && after_group_is(":") && !next_is(")")) {
      skip();
      items_until(")", [&] { with_item(); });
    } else {
      do with_item();
      while (take(","));
    }
    make(clause, "with_clause");
    suite("body");
    make(start, "with_statement");
  }

  void definition() {
    const Mark start = mark();
    const bool is_decorated = at("@");
    for (Mark decorator = mark(); take("@"); decorator = mark()) {
      expression();
      expect("NEWLINE");
      make(decorator, "decorator");
    }
    at("class") ? class_definition() : function_definition();
    if (!is_decorated) return;
    label("definition");
    make(start, "decorated_definition");
  }

  void class_definition() {
    const Mark start = mark();
    skip();
    identifier("name");
    if (at("[")) type_parameter("type_parameters");
    if (at("(")) argument_list("superclasses");
    suite("body");
    make(start, "class_definition");
  }

  void function_definition() {
    const Mark start = mark();
    take("async");
    expect("def");
    identifier("name");
    if (at("[")) type_parameter("type_parameters");
    const Mark list = mark();
    expect("(");
    items_until(")", [&] { parameter(Annotations::allowed); });
    make(list, "parameters", "parameters");
    if (take("->")) type("return_type");
    suite("body");
    make(start, "function_definition");
  }

  void simple_statements() {
    do {
      const Mark start = mark();
      make(start, simple_statement());
    } while (take(";") && !at("NEWLINE"));
    expect("NEWLINE");
  }

  // Reads one, and says which it was.
  Kind simple_statement() {
    if (take("pass")) return "pass_statement";
    if (take("break")) return "break_statement";
    if (take("continue")) return "continue_statement";
    if (take("from")) return import_from();
    if (take("import")) return import_list("import_statement");
    if (take("global")) return names("global_statement");
    if (take("nonlocal")) return names("nonlocal_statement");
    if (take("return")) return values("return_statement");
    if (take("raise")) return raise_statement();
    if (take("del")) {
      expressions();
      return "delete_statement";
    }
    if (take("assert")) {
      do expression();
      while (take(","));
      return "assert_statement";
    }
    return expression_statement();
  }

  Kind names(Kind kind) {
    do identifier();
    while (take(","));
    return kind;
  }

  Kind values(Kind kind) {
    if (at_expression()) expressions();
    return kind;
  }

  Kind raise_statement() {
    values({});
    if (take("from")) expression("cause");
    return "raise_statement";
  }

  Kind expression_statement() {
    require(!next_is(">>") || word() != "print");
    if (at_assignment()) {
      assignment({});
    } else if (at("yield")) {
      expressions_or_yield();
    } else {
      do expression();
      while (take(",") && at_expression());
    }
    return "expression_statement";
  }

  static const Kind* augmentation_at(const Token& token) {
    if ((token.spelling.packed() & 0xFF) != '=') return nullptr;
    const auto* found = std::ranges::find(augmentations, token.spelling, &Augmentation::spelling);
    return found == augmentations.end() ? nullptr : &found->kind;
  }

  bool at_assignment() const {
    const Token* ahead = token();
    for (; ahead->spelling != "=" && ahead->spelling != ":" && !augmentation_at(*ahead); ahead += ahead->width + 1) {
      const Spelling spelling = ahead->spelling;
      if (spelling == "NEWLINE" || spelling == ";" || spelling == "lambda" || spelling == "END") return false;
    }
    return true;
  }

  void assignment(Field field) {
    const Descent descent(*this);
    const Mark start = mark();
    patterns("left");
    const Kind* augmentation = augmentation_at(*token());
    if (augmentation) {
      leaf(*augmentation, "operator");
    } else if (take(":")) {
      type("type");
      if (!take("=")) return make(start, "assignment", field);
    } else {
      expect("=");
    }
    at_assignment() ? assignment("right") : expressions_or_yield("right");
    make(start, augmentation ? Kind("augmented_assignment") : "assignment", field);
  }

  void dotted_name(Field field) {
    const Mark start = mark();
    do identifier();
    while (take("."));
    make(start, "dotted_name", field);
  }

  void imported_name() {
    const Mark start = mark();
    dotted_name("name");
    if (!take("as")) return;
    identifier("alias");
    make(start, "aliased_import", "name");
  }

  Kind import_list(Kind kind) {
    if (kind != "import_statement" && !next_is(")") && take("(")) {
      items_until(")", [&] { imported_name(); });
      return kind;
    }
    do imported_name();
    while (take(","));
    return kind;
  }

  Kind import_from() {
    const bool is_future = word() == "__future__";
    is_future ? skip() : module_name();
    expect("import");
    if (is_future) return import_list("future_import_statement");
    if (!at("*")) return import_list("import_from_statement");
    leaf("wildcard_import");
    return "import_from_statement";
  }

  void module_name() {
    const Mark start = mark();
    if (at("NAME")) return dotted_name("module_name");
    require(at(".") || at("..."));
    while (at(".") || at("...")) skip();
    make(start, "import_prefix");
    if (at("NAME")) dotted_name({});
    make(start, "relative_import", "module_name");
  }
};

}  // namespace
}  // namespace python_parser

std::optional<Syntax> parse_ordinary_python(std::string_view text) {
  using namespace python_parser;
  static const Tree::Names names{{kinds.begin(), kinds.end()}, {fields.begin(), fields.end()}};
  try {
    Tokens tokens = tokenize(text);
    StatementParser parser(text, tokens.list);
    parser.module(static_cast<uint32_t>(text.size() - trim_left(text).size()));
    return Syntax{&names, parser.slots(), std::move(tokens.comments)};
  } catch (const Declined&) {
    return std::nullopt;
  }
}

size_t end_of_ordinary_python(std::string_view text) {
  using namespace python_parser;
  Tokens tokens;
  std::optional<StatementParser> parser;
  try {
    tokens = tokenize(text);
    parser.emplace(text, tokens.list).module(0);
    return npos;
  } catch (const Declined&) {
    return parser ? parser->token()->begin : 0;
  }
}

}  // namespace checkdocs
