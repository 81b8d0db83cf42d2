// How a written parameter list differs from the code's.
#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "graph/resolver/resolver.h"
#include "rules/verdict.h"

namespace checkdocs::rules {

struct Fault {
  std::string parameter;  // with its value, if that is what is wrong
  Span range;             // of the written parameter; empty if it is missing
  std::string problem;    // continues "`f(x)` is wrong: "
  std::string fix;
  std::string replacement;  // for `range`, where that is safe
  bool is_mild = false;     // a call that follows the docs may still work
};

struct Comparison {
  Signature closest;
  std::vector<Fault> faults;  // none if the docs agree with one signature
};

enum class Formality {
  lookup,       // Breathe's: types are spelled as they are in the code, and no parameter is left out
  declaration,  // a directive or a `def`: it shows kinds, and every required parameter
  sketch,       // a heading or a list: it may leave things out, and write a value where a default would be
};

// `signatures` must not be empty.
Comparison compare_python(std::vector<Parameter> written, const std::vector<Signature>& signatures, Formality formality,
                          const Resolver& resolver);
// Adds a fault if `text` has, from the `)` at `close` on, a plain result type that is not the code's.
void compare_result(std::string_view text, size_t close, Comparison& comparison);
Comparison compare_cpp(const std::vector<Parameter>& written, const std::vector<Signature>& signatures,
                       Formality formality, const Resolver& resolver);

// The built-in type that `written` has where `real` has another, if the two are otherwise alike; a view into `written`.
std::string_view swapped_built_in(std::string_view written, std::string_view real);

// A name that a signature lacks. `others` are the names written beside it, which it cannot be a mistake for.
Fault no_such_parameter(std::string_view name, Span range, const Signature& signature,
                        const std::vector<std::string_view>& others);

bool shares_a_name(const std::vector<Parameter>& written, const std::vector<Signature>& signatures);
// Whether there are parameters and all have names. In C++, `Type name(a, b)` is otherwise a variable.
bool names_all(const std::vector<Parameter>& written);
// For parameters that were parsed at offset `from` of one text, and stand at `to` in another.
void shift_spans(std::vector<Parameter>& parameters, size_t from, size_t to);

// Whether a call of one of these can have this keyword.
bool accepts_keyword(const std::vector<Signature>& signatures, std::string_view keyword);

std::string subject_of(const Fault& fault, std::string_view callee);
Verdict verdict_of(const Fault& fault, std::string_view callee, const Signature& signature);

// The comparison with the fewest faults. `faults_of` takes a Signature.
template <typename FaultsOf>
Comparison closest_of(const std::vector<Signature>& signatures, const FaultsOf& faults_of) {
  Comparison best;
  for (const Signature& signature : signatures) {
    auto faults = faults_of(signature);
    if (&signature == &signatures.front() || faults.size() < best.faults.size()) best = {signature, std::move(faults)};
  }
  return best;
}

}  // namespace checkdocs::rules
