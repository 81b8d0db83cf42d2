// The `Destinations` of whole addresses: of a file on the forge, or of a page of the published docs.
#include "base/path.h"
#include "base/url.h"
#include "graph/site/generated.h"
#include "graph/site/published.h"
#include "graph/site/readings.h"

namespace checkdocs {
namespace {

using State = Destination::State;

Destination of_published(const PublishedSites::Page& page, const Files& files) {
  const std::string path = percent_decode(page.path);
  Destination destination{.state = State::missing, .written = page.path, .base = page.site->root};
  add_sources(destination, page.site->root, path);
  add_path(destination, page.site->root, path);
  if (destination.paths.empty() || has_placeholder(path)) return {};
  if (find_any(destination, files, true)) return destination;
  if (auto why = why_generated(*page.site, files, destination.paths); !why.empty()) {
    return unknown_because(std::move(why));
  }
  if (contains(stem_of(path), '.') && runs_apidoc(*page.site)) return unknown_because("sphinx-apidoc may write it");
  if (is_redirected(*page.site, files, path)) return unknown_because("the site may redirect it");
  return in_doubt(std::move(destination), "the server may have pages that the repository lacks");
}

}  // namespace

Destination Destinations::of_address(std::string_view address) const {
  if (const auto url = split_forge_url(address)) return of_forge(*url, url->path);
  const auto page = docs_.view<PublishedSites>().page_at(address);
  return page ? of_published(*page, files_) : Destination();
}

Destination Destinations::of_forge(const ForgeUrl& url, std::string_view written) const {
  const auto kinship = docs_.view<OwnNames>().kinship(url.repository);
  const LinkedRepository* linked = probes_ ? probes_->linked(url.repository) : nullptr;
  if (!linked && kinship == OwnNames::Kinship::none) return {};
  if (!is_default_branch(linked ? *linked->code : docs_.code(), url.ref)) return {};
  if (has_placeholder(written)) return unknown_because("it has a placeholder");
  Destination destination{
      .state = State::missing, .written = written, .base = std::string(url.folder), .linked = linked};
  add_path(destination, url.folder, percent_decode(written));
  if (destination.paths.empty()) return {};
  const Files& files = linked ? linked->code->files() : files_;
  const bool is_ours = linked || kinship == OwnNames::Kinship::same;
  if (!is_ours) destination.why = "the repository has our name, but may be another";
  if (find_any(destination, files, true)) return destination;
  if (files.is_out_of_sight(destination.paths.front())) return unknown_because("it lies in a submodule");
  if (!is_ours) destination.state = State::doubtful;
  return destination;
}

Destination Destinations::of(const File& page, const Inline& role) const {
  const Site* site = inclusions_.site_of(page);
  const std::string* pattern = site ? lookup(site->link_roles, role.role) : nullptr;
  if (!pattern) return {};
  const auto written = split_url(trim(role.target.view())).path;
  if (auto url = pattern->ends_with("/%s") ? split_forge_url(*pattern) : std::nullopt) {
    url->folder = trim(without_suffix(url->path, "%s"), "/");
    return of_forge(*url, written);
  }
  if (!pattern->empty() || !contains(trim(written, "/"), '/')) return {};
  Destination destination{.state = State::missing, .written = written};
  add_path(destination, "", written);
  if (destination.paths.empty()) return {};
  if (find_any(destination, files_, true)) return destination;
  // Another repository would hardly have the same folder inside the same folder.
  const auto folder = folder_of(destination.paths.front());
  if (contains(folder, '/') && files_.is_folder(folder)) return destination;
  return in_doubt(std::move(destination), "the role's address is computed, and may not be this repository's");
}

}  // namespace checkdocs
