#pragma once

#include <functional>
#include <mutex>
#include <string>
#include <string_view>
#include <vector>

#include "graph/docs.h"
#include "model/gap.h"
#include "rules/verdict.h"

namespace checkdocs {

class Probes;  // graph/probes.h

// All that a rule may know. Rules do no I/O.
struct Context {
  const Codebase& code;
  const Docs& docs;
  const Config& config;
  std::vector<const File*> pages;  // those of `docs.pages()` whose findings are wanted
  std::string branch;              // that the code is for
  const Probes* probes = nullptr;  // what the command line allows beyond the snapshot
  // Whether findings in a file are wanted. A rule may use it to save work; the engine drops the others anyway.
  std::function<bool(const File&)> wants;
  bool has_base = false;  // without one, what counts only if new need not be judged

  // Calls `judge` with each of `pages`, in parallel.
  void each_page(const std::function<void(const File& page)>& judge) const;
};

// A claim and its verdict.
struct Judgement {
  Place place;  // at the claim; if the docs lack something, at the code
  std::string subject;
  Verdict verdict;
};

// Where one rule writes, from any thread and in any order.
class Ledger {
 public:
  void record(Place place, std::string_view subject, Verdict verdict);
  // `what` may be the name of a report section, which then reads "not checked".
  void not_checked(std::string what, std::string why);

  std::vector<Judgement> take_judgements();  // sorted by place
  std::vector<Gap> take_gaps();

 private:
  std::mutex mutex_;
  std::vector<Judgement> judgements_;
  std::vector<Gap> gaps_;
};

struct Rule {
  std::string_view id;
  std::string_view family;
  Severity severity = Severity::warning;
  std::string_view summary;
  void (*run)(const Context&, Ledger&) = nullptr;  // null if the engine itself raises it
  bool only_if_selected = false;
};

}  // namespace checkdocs
