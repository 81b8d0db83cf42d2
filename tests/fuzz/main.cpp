// libFuzzer's entry points. It ignores options that start with two dashes, so `--target=NAME` is ours.
#include <fmt/format.h>

#include <cstdint>
#include <cstdlib>
#include <span>

#include "tests/fuzz/targets.h"

namespace {
const checkdocs::fuzz::Target* chosen = nullptr;
}

extern "C" int LLVMFuzzerInitialize(int* count, char*** arguments) {
  for (const char* argument : std::span(*arguments, *count)) {
    for (const auto& target : checkdocs::fuzz::targets) {
      if (argument == fmt::format("--target={}", target.name)) chosen = &target;
    }
  }
  if (chosen) return 0;
  fmt::print(stderr, "Give --target=NAME, where NAME is a folder in tests/fuzz/seeds.\n");
  std::exit(2);
}

extern "C" int LLVMFuzzerTestOneInput(const char* data, size_t size) {
  chosen->run({data, size});
  return 0;
}
