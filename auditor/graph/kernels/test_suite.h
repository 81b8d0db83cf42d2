#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "graph/kernels/reachability.h"

namespace checkdocs {

// The devices, or the dtypes, that a test may run with. It errs towards too many, so only an absence means something.
struct Allowed {
  std::vector<std::string_view> named;  // in its scope; sorted
  bool is_open = false;                 // the choice is made where we cannot see it

  void add(const Allowed& other);
};

struct Test {
  Place place;  // of its name
  std::string name;
  const Unit* unit = nullptr;
  Voiding voiding = Voiding::none;
  std::vector<VertexId> roots;  // itself first, then its class and the hooks of its module
  Allowed devices;              // besides the CPU
  Allowed dtypes;               // besides float32

  bool is_live() const { return voiding == Voiding::none; }
  // An empty device or dtype is always allowed.
  bool allows(std::string_view device, std::string_view dtype) const;
};

// The tests of pytest, unittest, GoogleTest and Catch2, and test files that are plain programs.
class TestSuite {
 public:
  explicit TestSuite(const Codebase& code);

  const std::vector<Test>& all() const { return tests_; }  // by file and place
  // A test file that takes its tests, or the ops that they run, from PyTorch; null if there is none.
  const File* borrower() const { return borrower_; }

 private:
  std::vector<Test> tests_;
  const File* borrower_ = nullptr;
};

}  // namespace checkdocs
