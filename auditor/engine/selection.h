#pragma once

#include <optional>
#include <vector>

#include "config/config.h"
#include "engine/project.h"
#include "rules/rule.h"

namespace checkdocs {

// Which rules run, where they report, and how gravely: the command line on top of the config.
class Selection {
 public:
  // Throws an Error for a rule that does not exist. Both arguments must outlive it.
  Selection(const Request& request, const Config& config);

  const std::vector<const Rule*>& rules() const { return rules_; }
  bool wants(const File& file) const;
  // Nothing if the rule is off in this file.
  std::optional<Severity> severity(const Rule& rule, const Judgement& judgement) const;

 private:
  const Request& request_;
  const Config& config_;
  std::vector<const Rule*> rules_;
};

// Whether a rule ran, and was allowed what it needs: only then does its silence mean anything.
bool could_report(const Project& project, const Selection& selection, const Rule& rule);

}  // namespace checkdocs
