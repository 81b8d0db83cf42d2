#include "base/targets.h"

#include <span>

#include "base/strings.h"

namespace checkdocs {
namespace {

struct Spellings {
  std::string_view name;
  std::string_view others;
};

// PyTorch's ROCm build uses the CUDA key and device type.
constexpr Spellings devices[] = {
    {"cpu", "cpus"}, {"cuda", "rocm hip"}, {"xpu", "xpus sycl"}, {"mps", "metal"}, {"hpu", ""},
    {"npu", ""},     {"mtia", ""},         {"xla", "tpu tpus"},  {"vulkan", ""},
};

constexpr Spellings dtypes[] = {
    {"float64", "fp64 f64 double"},
    {"float32", "fp32 f32 float"},
    {"float16", "fp16 f16 half"},
    {"bfloat16", "bf16"},
    {"float8", "fp8 float8_e4m3fn float8_e4m3fnuz float8_e5m2 float8_e5m2fnuz"},
    {"int64", "long"},
    {"int32", ""},
    {"int16", ""},
    {"int8", ""},
    {"uint8", ""},
    {"bool", ""},
    {"complex64", "cfloat"},
    {"complex128", "cdouble"},
};

StringMap<std::string_view> index_of(std::span<const Spellings> table) {
  StringMap<std::string_view> index;
  for (const auto& [name, others] : table) {
    index.emplace(name, name);
    for (const auto other : split_words(others)) index.emplace(other, name);
  }
  return index;
}

std::string_view find_in(const StringMap<std::string_view>& index, std::string_view word) {
  constexpr size_t longest = 15;
  const auto* name = word.size() <= longest ? lookup(index, lower(word)) : nullptr;
  return name ? *name : std::string_view();
}

}  // namespace

std::string_view device_named(std::string_view word) {
  static const auto index = index_of(devices);
  return find_in(index, before(word, ":"));
}

std::string_view dtype_named(std::string_view word) {
  static const auto index = index_of(dtypes);
  return find_in(index, without_prefix(word, "torch."));
}

std::string device_of_key(std::string_view key) {
  const std::string lowered = lower(key);
  std::string_view name = lowered;
  if (name.starts_with("composite") || is_one_of(name, {"default", "catchall"})) return std::string(any_device);
  for (const auto* layout : {"sparsecsr", "sparse", "nestedtensor", "quantized", "mkldnn"}) {
    name = without_prefix(name, layout);
  }
  const bool wraps = name.starts_with("auto") || name.starts_with("func") || name.starts_with("python") ||
                     is_one_of(name, {"meta", "backendselect", "adinplaceorview", "conjugate", "negative", "named",
                                      "zerotensor", "batched", "vmapmode", "tracer"});
  if (wraps) return {};
  const auto known = device_named(name);
  return std::string(known.empty() ? name : known);
}

}  // namespace checkdocs
