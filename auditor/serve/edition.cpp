#include "serve/edition.h"

#include "graph/export/export.h"
#include "graph/kernels/backing.h"
#include "reports/coverage.h"
#include "reports/formats.h"
#include "reports/graph.h"
#include "reports/html.h"

namespace checkdocs::serve {

const std::shared_ptr<const GraphData>& Edition::graph_data() const {
  return graph_data_.get([&] { return std::make_shared<const GraphData>(export_graph(*project_.docs)); });
}

const std::shared_ptr<const Coverage>& Edition::coverage_data() const {
  return coverage_data_.get([&] { return std::make_shared<const Coverage>(coverage_of(*project_.code)); });
}

const std::string& Edition::page() const {
  return page_.get([&] {
    Report report = report_;
    report.graph = graph_data();
    report.coverage = coverage_data();
    return render_live_html(report);
  });
}

const std::string& Edition::report() const {
  return report_json_.get([&] { return render_json(report_, {}); });
}

const std::string& Edition::graph() const {
  return graph_json_.get([&] { return render_graph_json(*graph_data()); });
}

const std::string& Edition::coverage() const {
  return coverage_json_.get([&] { return render_coverage_json(*coverage_data()); });
}

std::shared_ptr<const Edition> Edition::outdated_by(const std::string& problem) const {
  Report report = report_;
  report.not_checked.insert(report.not_checked.begin(), {"the latest changes", problem});
  return std::make_shared<const Edition>(project_, std::move(report));
}

}  // namespace checkdocs::serve
