#include "code/python_parser/expressions.h"

namespace checkdocs::python_parser {
namespace {

// How tightly operators bind. Unlike Python, the grammar has `^` above `&`.
enum Level : uint8_t { none, any, both, negation, compare, bit_or, bit_and, bit_xor, shift, sum, product, sign, power };

struct Operator {
  Kind kind;
  Level level = none;
};

consteval uint64_t spelled(Spelling spelling) { return spelling.packed(); }

Operator infix(Spelling spelling) {
  switch (spelling.packed()) {
    // clang-format off
    case spelled("or"): return {"or", any};
    case spelled("and"): return {"and", both};
    case spelled("<"): return {"<", compare};
    case spelled("<="): return {"<=", compare};
    case spelled("=="): return {"==", compare};
    case spelled("!="): return {"!=", compare};
    case spelled(">="): return {">=", compare};
    case spelled(">"): return {">", compare};
    case spelled("in"): return {"in", compare};
    case spelled("is"): return {"is", compare};
    case spelled("not"): return {"not in", compare};
    case spelled("|"): return {"|", bit_or};
    case spelled("&"): return {"&", bit_and};
    case spelled("^"): return {"^", bit_xor};
    case spelled("<<"): return {"<<", shift};
    case spelled(">>"): return {">>", shift};
    case spelled("+"): return {"+", sum};
    case spelled("-"): return {"-", sum};
    case spelled("*"): return {"*", product};
    case spelled("@"): return {"@", product};
    case spelled("/"): return {"/", product};
    case spelled("%"): return {"%", product};
    case spelled("//"): return {"//", product};
    case spelled("**"): return {"**", power};
    default: return {};
      // clang-format on
  }
}

}  // namespace

bool ExpressionParser::at_expression() const {
  return !at("NEWLINE") && !at(")") && !at("]") && !at("}") && !at(",") && !at(":") && !at(";") && !at("=") &&
         !at("in") && !at("from");
}

void ExpressionParser::identifier(Field field) {
  require(at("NAME"));
  leaf("identifier", field);
}

void ExpressionParser::expression(Field field) {
  const Descent descent(*this);
  const Mark start = mark();
  if (at("lambda")) {
    lambda();
  } else if (at("NAME") && next_is(":=")) {
    identifier("name");
    skip();
    expression("value");
    make(start, "named_expression");
  } else if (operation(any); take("if")) {
    operation(any);
    expect("else");
    expression();
    make(start, "conditional_expression");
  }
  label(field);
}

void ExpressionParser::expressions(Field field) {
  const Mark start = mark();
  element();
  if (at(",")) {
    while (take(",") && at_expression()) element();
    make(start, "expression_list");
  }
  require(!made("list_splat"));
  label(field);
}

void ExpressionParser::expressions_or_yield(Field field) {
  const Mark start = mark();
  if (!take("yield")) return expressions(field);
  if (take("from")) {
    expression();
  } else if (at_expression()) {
    expressions();
  }
  make(start, "yield", field);
}

void ExpressionParser::lambda() {
  const Mark start = mark();
  skip();
  if (const Mark first = mark(); !at(":")) {
    do parameter(Annotations::refused);
    while (take(",") && !at(":"));
    make(first, "lambda_parameters", "parameters");
  }
  expect(":");
  expression("body");
  make(start, "lambda");
}

void ExpressionParser::operation(int weakest) {
  const Descent descent(*this);
  const Mark start = mark();
  operand(weakest);
  for (Operator next; (next = infix(token()->spelling)).level >= weakest;) {
    if (next.level == compare) {
      comparison(start);
      continue;
    }
    label("left");
    leaf(next.kind, "operator");
    operation(next.level == power ? power : next.level + 1);
    label("right");
    make(start, next.level <= both ? Kind("boolean_operator") : "binary_operator");
  }
}

void ExpressionParser::operand(int weakest) {
  const Mark start = mark();
  if (weakest <= negation && take("not")) {
    operation(negation);
    label("argument");
    make(start, "not_operator");
  } else if (at("-") || at("+") || at("~")) {
    leaf(at("~") ? "~" : infix(token()->spelling).kind, "operator");
    operation(sign);
    label("argument");
    make(start, "unary_operator");
  } else if (take("await")) {
    operation(sign);
    make(start, "await");
  } else {
    primary();
  }
}

void ExpressionParser::comparison(Mark start) {
  for (Operator next; (next = infix(token()->spelling)).level == compare;) {
    const Mark sign_start = mark();
    skip();
    if (next.kind == "not in") expect("in");
    make(sign_start, next.kind == "is" && take("not") ? "is not" : next.kind, "operators");
    operation(compare + 1);
  }
  make(start, "comparison_operator");
}

void ExpressionParser::primary() {
  const Mark start = mark();
  atom();
  for (;;) {
    if (take(".")) {
      label("object");
      identifier("attribute");
      make(start, "attribute");
    } else if (at("(")) {
      label("function");
      argument_list("arguments");
      make(start, "call");
    } else if (take("[")) {
      label("value");
      require(!at("]"));
      items_until("]", [&] { subscript(); });
      make(start, "subscript");
    } else {
      return;
    }
  }
}

void ExpressionParser::atom() {
  switch (token()->spelling.packed()) {
    // clang-format off
    case spelled("NAME"): return leaf("identifier");
    case spelled("INTEGER"): return leaf("integer");
    case spelled("FLOAT"): return leaf("float");
    case spelled("True"): return leaf("true");
    case spelled("False"): return leaf("false");
    case spelled("None"): return leaf("none");
    case spelled("..."): return leaf("ellipsis");
    case spelled("QUOTE"): return strings();
    case spelled("("): return sequence(")", "tuple", "generator_expression");
    case spelled("["): return sequence("]", "list", "list_comprehension");
    case spelled("{"): return braces();
    default: throw Declined{};
      // clang-format on
  }
}

void ExpressionParser::subscript() {
  const Mark start = mark();
  if (!at(":")) element();
  if (take(":")) {
    if (at_expression()) expression();
    if (take(":") && at_expression()) expression();
    make(start, "slice");
  }
  label("subscript");
}

void ExpressionParser::argument_list(Field field) {
  const Mark start = mark();
  skip();
  if (!at(")")) {
    argument();
    if (field == "arguments" && comprehension_clauses()) {
      expect(")");
      return make(start, "generator_expression", field);
    }
    require(take(",") || at(")"));
  }
  items_until(")", [&] { argument(); });
  make(start, "argument_list", field);
}

void ExpressionParser::argument() {
  const Mark start = mark();
  if (at("**")) return entry();
  if (!at("NAME") || !next_is("=")) return element();
  identifier("name");
  skip();
  expression("value");
  make(start, "keyword_argument");
}

void ExpressionParser::element() {
  const Mark start = mark();
  const bool is_splat = take("*");
  expression();
  if (is_splat) make(start, "list_splat");
}

void ExpressionParser::sequence(Spelling closer, Kind plain, Kind comprehension) {
  const Mark start = mark();
  skip();
  if (take(closer)) return make(start, plain);
  plain == "tuple" && at("yield") ? expressions_or_yield() : element();
  if (take(",")) {
    items_until(closer, [&] { element(); });
    return make(start, plain);
  }
  const bool has_clauses = comprehension_clauses();
  require(plain != "tuple" || !made("list_splat"));
  expect(closer);
  make(start, has_clauses ? comprehension : plain == "tuple" ? "parenthesized_expression" : plain);
}

void ExpressionParser::braces() {
  const Mark start = mark();
  skip();
  if (take("}")) return make(start, "dictionary");
  entry();
  const auto is_mapping = [&] { return made("pair") || made("dictionary_splat"); };
  const bool is_dictionary = is_mapping();
  if (comprehension_clauses()) {
    expect("}");
    return make(start, is_dictionary ? Kind("dictionary_comprehension") : "set_comprehension");
  }
  require(take(",") || at("}"));
  items_until("}", [&] {
    entry();
    require(is_mapping() == is_dictionary);
  });
  make(start, is_dictionary ? Kind("dictionary") : "set");
}

// Of a dictionary or a set.
void ExpressionParser::entry() {
  const Mark start = mark();
  if (take("**")) {
    expression();
    return make(start, "dictionary_splat");
  }
  element();
  if (made("list_splat") || !take(":")) return;
  label("key");
  expression("value");
  make(start, "pair");
}

// After what may be a comprehension's body. False if it is not.
bool ExpressionParser::comprehension_clauses() {
  if (!at("for") && !at("async")) return false;
  require(!made("list_splat") && !made("dictionary_splat") && !made("keyword_argument") && !made("yield"));
  label("body");
  while (at("for") || at("async") || at("if")) {
    const Mark start = mark();
    if (take("if")) {
      operation(any);
      make(start, "if_clause");
      continue;
    }
    take("async");
    expect("for");
    patterns("left");
    expect("in");
    operation(any);
    label("right");
    make(start, "for_in_clause");
  }
  return true;
}

void ExpressionParser::strings() {
  const Mark first = mark();
  size_t count = 0;
  for (; at("QUOTE"); ++count) {
    const Mark start = mark();
    leaf("string_start");
    while (!at("UNQUOTE")) at("TEXT") ? leaf("string_content") : interpolation("interpolation");
    leaf("string_end");
    make(start, "string");
  }
  if (count > 1) make(first, "concatenated_string");
}

void ExpressionParser::interpolation(Kind kind) {
  const Mark start = mark();
  expect("FIELD");
  expressions("expression");
  take("=");
  if (at("CONVERT")) leaf("type_conversion", "type_conversion");
  if (const Mark format = mark(); at("FORMAT")) {
    while (!at("}")) at("FORMAT") ? skip() : interpolation("format_expression");
    make(format, "format_specifier", "format_specifier");
  }
  expect("}");
  make(start, kind);
}

}  // namespace checkdocs::python_parser
