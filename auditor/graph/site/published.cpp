#include "graph/site/published.h"

#include <map>
#include <set>

#include "base/path.h"
#include "base/regex.h"
#include "base/url.h"
#include "graph/site/forge.h"
#include "graph/site/readings.h"
#include "graph/site/translations.h"

namespace checkdocs {
namespace {

constexpr size_t deepest_root = 5;
constexpr size_t most_sites = 32;

// One way to cut an address into a site's root and a page's path.
struct Cut {
  std::string root;
  std::string_view path;
};

std::string host_of(const Url& url) { return std::string(without_prefix(url.host(), "www.")); }

// The shortest root comes first.
std::vector<Cut> cuts_of(const Url& url) {
  static const Regex release(R"((?:^|/)v?\d+(?:\.\w+)+/|(?:^|/)v\d+/)");
  std::vector<Cut> cuts;
  if (release.is_in(url.path)) return cuts;
  std::string root = host_of(url);
  for (auto path = without_prefix(url.path, "/"); !path.empty() && cuts.size() < deepest_root;
       path = after(path, "/")) {
    cuts.push_back({root, path});
    root.append("/").append(before(path, "/"));
  }
  return cuts;
}

bool bears_name(std::string_view root, const OwnNames& names) {
  // Under the project's domain, a host with a name of its own is a sister project's.
  const auto labels = split(before(root, "/"), ".");
  if (labels.size() > 2 && !names.is_project(labels[0]) && !labels[0].starts_with("doc")) root = after(root, "/");
  const std::string dotted = replace_all(root, "/", ".");
  return std::ranges::any_of(split(dotted, "."), [&](std::string_view part) { return names.is_project(part); });
}

// Every site has a front page, so that one shows nothing.
const File* page_in(const Site& site, std::string_view path, const Files& files) {
  Destination destination;
  add_sources(destination, site.root, path);
  return !path.starts_with("index") && find_any(destination, files, true) ? destination.file : nullptr;
}

// The settings name the root, or it names a release by its place in line.
bool is_plainly_a_root(std::string_view root, const Site& site) {
  const Url declared = split_url(site.address);
  return root == host_of(declared).append(without_suffix(declared.path, "/")) ||
         is_one_of(name_of(root), {"latest", "stable"});
}

using PagesByRoot = std::map<std::pair<std::string, const Site*>, std::set<const File*>>;

void add_address(PagesByRoot& pages, const Url& url, const Docs& docs) {
  const auto& sites = docs.view<Sites>().all();
  const auto& names = docs.view<OwnNames>();
  const std::string host = host_of(url);
  if (is_forge_host(host)) return;
  const bool is_declared = std::ranges::any_of(sites, [&](const Site& site) {
    const Url declared = split_url(site.address);
    return declared.path.size() <= 1 && host_of(declared) == host;
  });
  if (!is_declared && !bears_name(host + std::string(url.path), names)) return;
  for (const Cut& cut : cuts_of(url)) {
    if (!is_declared && !bears_name(cut.root, names)) continue;
    bool is_found = false;
    for (const Site& site : sites) {
      if (is_translated(url.path) != is_translated(site.root + "/")) continue;
      const File* page = page_in(site, cut.path, docs.files());
      if (page) pages[{cut.root, &site}].insert(page);
      is_found = is_found || page;
    }
    if (is_found) return;
    if (sites.size() == 1 && is_one_of(name_of(cut.root), {"latest", "stable"}) && !is_translated(url.path)) {
      pages.try_emplace({cut.root, &sites.front()});
    }
  }
}

}  // namespace

PublishedSites::PublishedSites(const Docs& docs) {
  const size_t site_count = docs.view<Sites>().all().size();
  if (site_count == 0 || site_count > most_sites) return;
  PagesByRoot pages;
  for (const File* page : docs.pages()) {
    for (const Link& link : page->document().links) {
      if (const Url url = split_url(link.target.view()); url.is_web()) add_address(pages, url, docs);
    }
  }
  // A wrong link may fit a root by chance: that of a section, or of the whole host.
  StringMap<size_t> most;
  for (const auto& [key, found] : pages) {
    size_t& best = most[std::string(before(key.first, "/"))];
    best = std::max(best, found.size());
  }
  StringMap<size_t> fits;
  for (const auto& [key, found] : pages) {
    const auto& [root, site] = key;
    const std::string host(before(root, "/"));
    const bool is_usual = found.size() >= 2 && found.size() * 2 >= most[host];
    if ((by_root_.contains(root) && found.size() <= fits[root]) || !(is_usual || is_plainly_a_root(root, *site)))
      continue;
    fits[root] = found.size();
    by_root_[root] = site;
    hosts_.insert(host);
  }
}

std::optional<PublishedSites::Page> PublishedSites::page_at(std::string_view address) const {
  const Url url = split_url(address);
  if (hosts_.empty() || !url.is_web() || !hosts_.contains(host_of(url))) return std::nullopt;
  std::optional<Page> page;
  for (const Cut& cut : cuts_of(url)) {
    if (const auto* site = lookup(by_root_, cut.root)) page = Page{*site, cut.path};
  }
  return page;
}

}  // namespace checkdocs
