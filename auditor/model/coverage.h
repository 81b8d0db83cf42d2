#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace checkdocs {

// Whether tests stand behind an op. "Backed" means that a test reaches it, not that the test passes.
enum class Support { backed, skipped_only, unbacked, unknown };

constexpr std::string_view to_string(Support support) {
  switch (support) {
    case Support::backed:
      return "backed";
    case Support::skipped_only:
      return "skipped-only";
    case Support::unbacked:
      return "unbacked";
    case Support::unknown:
      break;
  }
  return "unknown";
}

// The matrix of op by device: all that its formats may know.
struct Coverage {
  struct Test {
    std::string file;
    size_t line = 0;
    std::string name;
    std::vector<std::string> via;  // from the test to the op
  };
  struct Cell {
    std::string op;
    std::string kind;  // op, binding or kernel
    std::string file;
    size_t line = 0;
    std::string device;
    Support status = Support::unknown;
    std::string why;                   // it is unknown
    std::vector<std::string> dtypes;   // that the live tests which reach it name
    std::vector<std::string> kernels;  // that are folded into it
    std::vector<Test> tests;           // the one with the shortest path
  };

  std::vector<Cell> cells;  // those of one op are adjacent
};

}  // namespace checkdocs
