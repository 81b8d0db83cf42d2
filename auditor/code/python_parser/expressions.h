#pragma once

#include "code/python_parser/builder.h"

namespace checkdocs::python_parser {

// Each function reads what the grammar's rule of that name does, and makes one node of it.
class ExpressionParser : public Builder {
 public:
  using Builder::Builder;

 protected:
  enum class Annotations { allowed, refused };

  void identifier(Field field = {});
  void expression(Field field = {});
  void expressions(Field field = {});  // one, or several with commas and no brackets
  void expressions_or_yield(Field field = {});
  void patterns(Field field);  // what is assigned to
  void argument_list(Field field);
  void parameter(Annotations annotations);
  void type(Field field = {});
  void type_parameter(Field field = {});
  bool at_expression() const;

  // Items with commas between them and perhaps one after, and then the closing token.
  template <typename Read>
  void items_until(Spelling closer, const Read& read) {
    while (!take(closer)) {
      read();
      require(take(",") || at(closer));
    }
  }

 private:
  void lambda();
  void operation(int weakest);
  void operand(int weakest);
  void comparison(Mark start);
  void primary();
  void atom();
  void subscript();
  void argument();
  void element();
  void sequence(Spelling closer, Kind plain, Kind comprehension);
  void braces();
  void entry();
  bool comprehension_clauses();
  void strings();
  void interpolation(Kind kind);
  void pattern();
  void simple_type();
};

}  // namespace checkdocs::python_parser
