#include "probes/open.h"

#include "base/error.h"
#include "probes/sphinx.h"
#include "probes/urls.h"

namespace checkdocs {
namespace {

LinkedRepository open_linked(std::string_view link) {
  const auto name = before(link, "=");
  const auto folder = after(link, "=");
  if (folder.empty() || !contains(trim(name, "/"), '/'))
    throw Error("`--link {}` is not of the form owner/name=DIR", link);
  try {
    Source source = open_source({.repo = std::string(folder)});
    auto files = std::make_shared<const Files>(source.snapshot);
    return {std::string(name),
            std::make_shared<const Codebase>(std::move(source), std::move(files), std::make_shared<const Config>())};
  } catch (const Error& error) {
    throw Error("`--link {}`: {}", link, error.what());
  }
}

class RealProbes : public Probes {
 public:
  explicit RealProbes(const ProbeRequest& request) : request_(request) {
    for (const auto& link : request.links) linked_.push_back(open_linked(link));
  }

  const LinkedRepository* linked(std::string_view name) const override {
    const auto found = std::ranges::find(linked_, lower(name), [](const auto& clone) { return lower(clone.name); });
    return found == linked_.end() ? nullptr : &*found;
  }

  bool is_online() const override { return request_.online; }
  UrlAnswers ask(const std::vector<UrlQuestion>& questions) const override { return probe_urls(questions, request_); }

  bool may_run_sphinx() const override { return request_.sphinx; }
  SiteBuild build(const Codebase& code, const Site& site) const override { return run_sphinx(code, site, request_); }

 private:
  ProbeRequest request_;
  std::vector<LinkedRepository> linked_;
};

}  // namespace

std::shared_ptr<const Probes> open_probes(const ProbeRequest& request) { return std::make_shared<RealProbes>(request); }

}  // namespace checkdocs
