#pragma once

#include <fmt/format.h>

#include <stdexcept>
#include <utility>

namespace checkdocs {

// The audit cannot run: a bad flag, config or revision. The message names the cause and what to do, and a driver
// reports it (exit 2). Trouble with one file is never an Error; it is a value, and the audit goes on.
class Error : public std::runtime_error {
 public:
  template <typename... Args>
  explicit Error(fmt::format_string<Args...> format, Args&&... args)
      : std::runtime_error(fmt::format(format, std::forward<Args>(args)...)) {}
};

}  // namespace checkdocs
