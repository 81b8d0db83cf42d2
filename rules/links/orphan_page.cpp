// A page of a site that no reader can reach from its table of contents.
#include "base/glob.h"
#include "base/path.h"
#include "base/regex.h"
#include "graph/site/destinations.h"
#include "rules/rule.h"

namespace checkdocs::rules {
namespace {

// The pages that something leads to.
class Reached {
 public:
  explicit Reached(const Docs& docs) : docs_(docs), destinations_(docs, nullptr) {
    for (const Site& site : docs.view<Sites>().all()) {
      for (const auto& entry : site.navigation) files_.insert(destinations_.of(site, entry.text).file);
    }
    for (const File* page : docs.pages()) add_from(*page);
  }

  bool contains(const File& page, const Site& site) const {
    const auto matches = [&](const std::string& glob) {
      return glob_matches(glob, without_suffix(page.path(), suffix_of(page.path()))) || glob_matches(glob, page.path());
    };
    return files_.contains(&page) || site.name_of_page(page.path()) == site.root_page ||
           docs_.view<Inclusions>().homes_of(page).size() > 1 || std::ranges::any_of(patterns_, matches);
  }

 private:
  void add_from(const File& page) {
    const Site* site = docs_.view<Inclusions>().site_of(page);
    if (!site) return;
    for (const Reference& reference : page.facts(read_references).all) {
      const auto target = reference.target.view();
      if (reference.kind == Reference::Kind::contents) files_.insert(destinations_.of(page, reference).file);
      if (reference.kind != Reference::Kind::contents_pattern) continue;
      if (auto glob = resolve_path(bases_of(page.path(), site, target).front(), target)) patterns_.push_back(*glob);
    }
    // MkDocs builds a page that is left out of `nav`, and sites link to such pages on purpose.
    if (site->is_sphinx()) return;
    for (const Link& link : page.document().links) {
      if (const File* file = destinations_.of(page, link).file; file != &page) files_.insert(file);
    }
  }

  const Docs& docs_;
  Destinations destinations_;
  std::unordered_set<const File*> files_;
  std::vector<std::string> patterns_;
};

bool lists_its_pages(const Site& site) {
  if (site.is_partial || site.excludes_more || site.uses("external_toc")) return false;
  return site.is_sphinx() || !site.navigation.empty();
}

Verdict judge(const File& page, const Site& site, const Reached& reached) {
  static const Regex marked(R"((?m)^(?::orphan:|orphan: *[Tt]rue)|"orphan": *true)");
  if (reached.contains(page, site)) return verified();
  if (marked.is_in(page.text().view()) || is_one_of(stem_of(page.path()), {"404", "README"})) {
    return unknown("it is meant to stand alone");
  }
  const auto holds_it = [&](const std::string& folder) { return is_within(page.path(), folder); };
  if (std::ranges::any_of(site.generated_folders, holds_it) || std::ranges::any_of(site.asset_folders, holds_it)) {
    return unknown("the build may list it");
  }
  if (!site.is_sphinx()) {
    return drifted("nothing leads to `{}`", page.path())
        .because("it is not in `nav`, and no page links to it", {site.config, {}})
        .fixed_by("Add it to `nav`, link to it, or delete it");
  }
  return drifted("`{}` is in no toctree", page.path())
      .because("this site builds it, and no toctree or include names it", {site.config, {}})
      .fixed_by("Add it to a toctree, mark it as an orphan, or delete it");
}

void run(const Context& context, Ledger& ledger) {
  const auto& sites = context.docs.view<Sites>();
  if (sites.all().empty()) return;
  const Reached reached(context.docs);
  for (const File* page : context.pages) {
    const Site* site = sites.of(page->path());
    if (!site || !lists_its_pages(*site) || !site->builds(page->path()) || is_specimen(*page)) continue;
    ledger.record({page, page->text().line_span(1)}, page->path(), judge(*page, *site, reached));
  }
}

}  // namespace

extern const Rule orphan_page{.id = "orphan-page",
                              .family = "links",
                              .severity = Severity::info,
                              .summary = "A page of a site is in no table of contents",
                              .run = run};

}  // namespace checkdocs::rules
