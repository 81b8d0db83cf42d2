#pragma once

#include <string>
#include <string_view>

namespace checkdocs {

// A PyTorch op, however it was spelled.
struct OpName {
  std::string name_space;  // "aten" unless the spelling gives another
  std::string name;        // empty if the text names no op
  std::string overload;

  std::string packet() const { return name_space + "::" + name; }
  std::string whole() const { return overload.empty() ? packet() : packet() + "." + overload; }
};

// As the dispatcher knows it: `ns::op.overload`, `torch.ops.ns.op.overload`, `ns.op.overload`.
OpName read_registered_op(std::string_view text);
// Also as a user calls it: `torch.nn.functional.relu(x)`, `torch.Tensor.add_`, `torch.linalg.norm`, `torch.nn.GELU`.
OpName read_called_op(std::string_view text);

}  // namespace checkdocs
