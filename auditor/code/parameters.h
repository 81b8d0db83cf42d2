#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "code/syntax.h"

namespace checkdocs {

struct Parameter {
  enum class Kind {
    positional_only,  // and every C++ parameter
    ordinary,
    keyword_only,
    star,         // `*args`, `...` and a parameter pack
    double_star,  // `**kwargs`
  };

  Kind kind = Kind::ordinary;
  std::string name;           // without stars; empty if it has none
  std::string type;           // as written; in C++, the declaration less its name and default
  std::string default_value;  // as written
  bool is_optional = false;   // it has a default, which may not be shown
  Span span;                  // of its name, or else all of it

  bool is_variadic() const { return kind == Kind::star || kind == Kind::double_star; }
  bool takes_position() const { return kind == Kind::positional_only || kind == Kind::ordinary; }
  bool takes_keyword() const { return kind == Kind::ordinary || kind == Kind::keyword_only; }
};

// From Python's `parameters` and `lambda_parameters`, or C++'s `parameter_list` and `preproc_params`.
std::vector<Parameter> read_parameters(Node list);

// From the text between the parentheses of a Python signature that a person wrote, so with optional brackets, `[x]`
// placeholders and an ellipsis, which reads as a nameless star. Spans count from the start of `text`. Nothing if some
// part is not a parameter, as in a call with a literal.
std::optional<std::vector<Parameter>> parse_python_parameters(std::string_view text);

// The offset of the bracket that closes the one at `open`, past strings and inner brackets; npos if there is none.
size_t closing_bracket(std::string_view text, size_t open);

const Parameter* find_parameter(const std::vector<Parameter>& parameters, std::string_view name);
bool has_kind(const std::vector<Parameter>& parameters, Parameter::Kind kind);

// "a, b=1, *, c" or "int a, double b", for messages.
std::string spell_parameters(const std::vector<Parameter>& parameters, Language language);

}  // namespace checkdocs
