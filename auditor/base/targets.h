// Devices and dtypes, under one name each however code or prose spells them.
#pragma once

#include <string>
#include <string_view>

namespace checkdocs {

// Not devices, but they stand where one does.
inline constexpr std::string_view any_device = "any";  // a composite op runs wherever its parts do
inline constexpr std::string_view no_device = "none";  // a schema with no implementation
inline constexpr std::string_view some_gpu = "gpu";    // prose that names no maker
inline constexpr std::string_view private_device = "privateuse1";

// "cuda" for `CUDA`, `cuda:0` or `ROCm`; empty if the word is no device.
std::string_view device_named(std::string_view word);
// "bfloat16" for `bf16` or `torch.bfloat16`; empty if the word is no dtype.
std::string_view dtype_named(std::string_view word);

// The device of a dispatch key or device type, in lower case. `any_device` for a composite key, and empty for one that
// only wraps a kernel, such as `Autograd` or `Meta`.
std::string device_of_key(std::string_view key);

}  // namespace checkdocs
