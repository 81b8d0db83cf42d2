#pragma once

#include <functional>
#include <string>
#include <string_view>
#include <vector>

#include "graph/kernels/test_suite.h"
#include "model/coverage.h"

namespace checkdocs {

// How the tests stand behind one op, on one device.
struct Backing {
  Support status = Support::unknown;
  const Test* test = nullptr;    // the nearest that backs it, or that would if it were not skipped
  std::vector<std::string> via;  // from that test to the op
  std::string why;               // it is unknown
};

// The tests that pass a filter, and what they reach.
class Trial {
 public:
  Trial(const Codebase& code, std::string_view device, const std::function<bool(const Test&)>& admits);

  // Backed, skipped-only or unbacked: it knows nothing of doubt.
  Backing backing_of(const Op& op) const;
  bool backs(const Op& op) const { return live_.paths.reaches(graph_.vertex_of(op)); }
  const Paths& possible() const { return possible_; }  // by doubtful arcs too

 private:
  struct Search {
    std::unordered_map<VertexId, const Test*> tests;  // by root
    std::vector<VertexId> roots;
    Paths paths;
  };
  static Search search(const Codebase& code, std::string_view device, const std::function<bool(const Test&)>& admits);

  const Reachability& graph_;
  Search live_;
  Search voided_;
  Paths possible_;
};

// Which ops the tests back. It is a view that links the whole repository: check first that `Ops` has any.
class Backings {
 public:
  explicit Backings(const Codebase& code);

  // An empty device or dtype, `any_device` and `no_device` ask about any test at all.
  Backing of(const Op& op, std::string_view device, std::string_view dtype = {}) const;

  // The ops that stand for themselves: registered ones, the bindings that lead to a kernel, and the kernels that none
  // of these leads to and that are not another kernel's helper.
  const std::vector<const Op*>& principals() const { return principals_; }
  const std::vector<const Op*>& kernels_of(const Op& principal) const { return kernels_[graph_.vertex_of(principal)]; }
  // The devices that it has a status for; a binding has its kernels'.
  std::vector<std::string> devices_of(const Op& op) const;

 private:
  const Trial& trial(std::string_view device, std::string_view dtype) const;
  std::string reason_to_doubt(const Op& op, std::string_view device, std::string_view dtype) const;
  void fold_kernels();

  const Codebase& code_;
  const Reachability& graph_;
  const TestSuite& suite_;
  Paths unexplained_;  // from code that may run though no test visibly calls it
  LazyMap<Trial> trials_;
  std::vector<const Op*> principals_;
  std::vector<std::vector<const Op*>> kernels_;
};

// The whole matrix; empty, at no cost, if there are no ops.
Coverage coverage_of(const Codebase& code);

}  // namespace checkdocs
