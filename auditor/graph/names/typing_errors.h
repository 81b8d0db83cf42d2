// Names that are mistyped, wherever they stand: in prose, in code of any language, in a docstring. The spelling alone
// must show it, so that it does not matter what the passage means or whose object a member is.
#pragma once

#include <string>
#include <vector>

#include "graph/docs.h"

namespace checkdocs {

struct TypingError {
  enum class Kind { name, path, variable };

  Kind kind = Kind::name;
  Place word;
  std::string token;  // the dotted name or the path that it is part of
  std::string meant;  // for the word
};

// A view of the docs.
class TypingErrors {
 public:
  explicit TypingErrors(const Docs& docs) : docs_(docs) {}

  const std::vector<TypingError>& in(const File& page) const;

 private:
  const Docs& docs_;
  LazyMap<std::vector<TypingError>> by_page_;
};

// In the product's docstrings and Doxygen comments. A view of the code.
struct DocstringTypingErrors {
  explicit DocstringTypingErrors(const Codebase& code);

  std::vector<TypingError> all;
};

}  // namespace checkdocs
