#pragma once

#include <memory>
#include <string>

#include "engine/project.h"
#include "model/report.h"

namespace checkdocs::serve {

// One audit, as the routes serve it. Each text is made when it is first asked for, from any thread.
class Edition {
 public:
  Edition(Project project, Report report) : project_(std::move(project)), report_(std::move(report)) {}

  const std::string& page() const;
  const std::string& report() const;
  const std::string& graph() const;
  const std::string& coverage() const;

  // The same findings, with a note that no newer audit could run.
  std::shared_ptr<const Edition> outdated_by(const std::string& problem) const;

 private:
  const std::shared_ptr<const GraphData>& graph_data() const;
  const std::shared_ptr<const Coverage>& coverage_data() const;

  Project project_;
  Report report_;
  Lazy<std::shared_ptr<const GraphData>> graph_data_;
  Lazy<std::shared_ptr<const Coverage>> coverage_data_;
  Lazy<std::string> page_;
  Lazy<std::string> report_json_;
  Lazy<std::string> graph_json_;
  Lazy<std::string> coverage_json_;
};

}  // namespace checkdocs::serve
