// What binds a name or annotates it: targets, parameters and types.
#include "code/python_parser/expressions.h"

namespace checkdocs::python_parser {

void ExpressionParser::patterns(Field field) {
  const Mark start = mark();
  pattern();
  if (at(",")) {
    while (take(",") && at_expression()) pattern();
    make(start, "pattern_list");
  }
  label(field);
}

void ExpressionParser::pattern() {
  const Descent descent(*this);
  const Mark start = mark();
  if ((at("(") || at("[")) && !after_group_is(".") && !after_group_is("[") && !after_group_is("(")) {
    const bool is_tuple = at("(");
    skip();
    items_until(is_tuple ? Spelling(")") : "]", [&] { pattern(); });
    return make(start, is_tuple ? Kind("tuple_pattern") : "list_pattern");
  }
  const bool is_splat = take("*");
  primary();
  require(made("identifier") || made("attribute") || made("subscript"));
  if (is_splat) make(start, "list_splat_pattern");
}

void ExpressionParser::parameter(Annotations annotations) {
  const Mark start = mark();
  if (at("/")) return leaf("positional_separator");
  if (at("*") && !next_is("NAME")) return leaf("keyword_separator");
  const Kind splat = at("*") ? Kind("list_splat_pattern") : "dictionary_splat_pattern";
  const bool is_splat = take("*") || take("**");
  identifier();
  if (is_splat) make(start, splat);
  const bool is_typed = annotations == Annotations::allowed && take(":");
  if (is_typed) type("type");
  if (!is_splat && take("=")) {
    label_first(start, "name");
    expression("value");
    make(start, is_typed ? Kind("typed_default_parameter") : "default_parameter");
  } else if (is_typed) {
    make(start, "typed_parameter");
  }
}

void ExpressionParser::type(Field field) {
  const Descent descent(*this);
  const Mark start = mark();
  for (simple_type(); take("|"); make(start, "type")) {
    simple_type();
    make(start, "union_type");
  }
  label(field);
}

// To the grammar only a plain name has type parameters. `typing.List[int]` and `int | None` are expressions.
void ExpressionParser::simple_type() {
  const Mark start = mark();
  if (at("NAME") && next_is("[")) {
    identifier();
    type_parameter();
    make(start, "generic_type");
  } else {
    expression();
  }
  make(start, "type");
}

void ExpressionParser::type_parameter(Field field) {
  const Mark start = mark();
  skip();
  require(!at("]"));
  items_until("]", [&] { type(); });
  make(start, "type_parameter", field);
}

}  // namespace checkdocs::python_parser
