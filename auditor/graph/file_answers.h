#pragma once

#include <memory>
#include <string_view>

#include "graph/file.h"

namespace checkdocs {

// Like `File::facts`, for what depends on the file's content and on a question, which must spell out all else that
// `compute` looks at. Answers last as long as the file does, so the questions must be few, as a config's are.
template <typename T, typename Compute>
const T& answer_of(const File& file, std::string_view question, const Compute& compute) {
  using Answers = std::unique_ptr<const LazyMap<T>>;
  return file.facts(+[](const File&) -> Answers { return std::make_unique<LazyMap<T>>(); })->get(question, compute);
}

}  // namespace checkdocs
