#include "code/op_name.h"

#include <fmt/format.h>

#include "base/strings.h"

namespace checkdocs {
namespace {

OpName make_op(std::string_view name_space, std::string_view rest) {
  const auto name = before(rest, ".");
  if (!is_identifier(name_space) || !is_identifier(name)) return {};
  return {std::string(name_space), std::string(name), std::string(after(rest, "."))};
}

// A module's class stands for its function: `LayerNorm` for `layer_norm`, `ReLU` for `relu`.
std::string function_of_class(std::string_view name) {
  std::string function;
  for (size_t at = 0; at < name.size(); ++at) {
    const bool starts_word = at > 0 && is_upper(name[at]) && at + 1 < name.size() && is_lower(name[at + 1]);
    if (starts_word) function += '_';
    function += lower(name[at]);
  }
  return function;
}

}  // namespace

OpName read_registered_op(std::string_view text) {
  text = without_prefix(without_prefix(text, "torch."), "ops.");
  const std::string_view separator = contains(text, "::") ? "::" : ".";
  return make_op(before(text, separator), after(text, separator));
}

OpName read_called_op(std::string_view text) {
  text = trim(before(text, "("));
  if (contains(text, "::") || text.starts_with("torch.ops.") || text.starts_with("aten.")) {
    return read_registered_op(text);
  }
  const auto owner = after_last(before_last(text, "."), ".");
  const auto name = after_last(text, ".");
  if (is_one_of(owner, {"linalg", "fft", "special"})) return make_op("aten", fmt::format("{}_{}", owner, name));
  return owner == "nn" ? make_op("aten", function_of_class(name)) : make_op("aten", name);
}

}  // namespace checkdocs
