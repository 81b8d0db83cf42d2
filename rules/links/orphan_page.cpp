// A page of a site that no reader can reach from its table of contents.
#include <map>

#include "base/glob.h"
#include "base/path.h"
#include "base/regex.h"
#include "base/url.h"
#include "graph/project/provenance.h"
#include "graph/site/destinations.h"
#include "graph/site/doxygen.h"
#include "graph/site/labels.h"
#include "graph/site/translations.h"
#include "graph/word_index.h"
#include "prose/stance.h"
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
    // Sphinx builds one of a notebook and its text twin.
    const auto has_twin = [&](const std::string& suffix) {
      const File* twin = docs_.files().find(std::string(without_suffix(page.path(), suffix_of(page.path()))) + suffix);
      return twin && files_.contains(twin);
    };
    return files_.contains(&page) || std::ranges::any_of(site.suffixes, has_twin) ||
           site.name_of_page(page.path()) == site.root_page || docs_.view<Inclusions>().homes_of(page).size() > 1 ||
           std::ranges::any_of(patterns_, matches);
  }

 private:
  void add_from(const File& page) {
    const Site* site = docs_.view<Inclusions>().site_of(page);
    if (!site) return;
    for (const Reference& reference : page.facts(read_references).all) {
      const auto target = reference.target.view();
      if (reference.kind == Reference::Kind::contents || reference.kind == Reference::Kind::page)
        files_.insert(destinations_.of(page, reference).file);
      if (reference.kind == Reference::Kind::label) add_labelled(page, target);
      if (reference.kind != Reference::Kind::contents_pattern) continue;
      if (auto glob = resolve_path(bases_of(page.path(), site, target).front(), target)) patterns_.push_back(*glob);
    }
    // A site builds a page that is left out of its contents, and links to such pages on purpose.
    for (const Link& link : page.document().links) {
      if (const File* file = destinations_.of(page, link).file; file != &page) files_.insert(file);
    }
  }

  void add_labelled(const File& page, std::string_view label) {
    if (const File* file = docs_.view<Labels>().on_a_page(label).file; file != &page) files_.insert(file);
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

// Pages that are left out together, a folder or a format of them, are left out on purpose or listed in some other way.
class Strays {
 public:
  void count(const File& page, const Site& site, bool is_reached) {
    for (auto folder = folder_of(page.path());; folder = folder_of(folder)) {
      Count& count = counts_[{folder, page.language()}];
      ++(is_reached ? count.listed : count.stray);
      if (folder.size() <= site.root.size()) break;
    }
  }

  bool surround(const File& page, const Site& site) const {
    constexpr size_t fewest = 4;
    const auto are_most = [](Count count) { return count.stray >= fewest && count.stray >= count.listed; };
    const Count whole = counts_.at({site.root, page.language()});
    const Count folder = counts_.at({folder_of(page.path()), page.language()});
    // Sphinx warns of each stray, whereas MkDocs lets a folder of notes be.
    const bool is_kept_apart = !site.is_sphinx() && folder.listed == 0 && folder.stray >= 2;
    return whole.listed == 0 || are_most(whole) || are_most(folder) || is_kept_apart;
  }

 private:
  struct Count {
    size_t listed = 0;
    size_t stray = 0;
  };
  std::map<std::pair<std::string_view, Language>, Count> counts_;
};

// A hook or a plugin that uses a page has to name it.
bool is_named_elsewhere(const File& page, const Site& site, const Docs& docs) {
  const auto name = name_of(page.path());
  const auto names_it = [&](const File* file) { return file != &page && find_word(file->text().view(), name) != npos; };
  const auto users = docs.code().view<WordIndex>().files_with(stem_of(name), use::string);
  return std::ranges::any_of(site.scripts, names_it) || std::ranges::any_of(users, names_it) ||
         (docs.files().named(name).size() == 1 && std::ranges::any_of(docs.pages(), names_it));
}

// A setting gives the page's name, as for a manual page or in a table of contents of its own. Or a button, in one of
// the site's scripts or templates, leads to its address.
bool is_named_by_site(const File& page, const Site& site, const Files& files) {
  const std::string name(site.name_of_page(page.path()));
  const Regex address(
      fmt::format(R"re(/{0}/?["'#]|["']{0}(/|\.html)["'#]|pathto\(["']{0}["'])re", Regex::escape(name)));
  const Regex value(fmt::format(R"re((?m)\(\s*["']{0}["'],|(?:file|root): +{0}(\.\w+)?$)re", Regex::escape(name)));
  return site.config && std::ranges::any_of(files.under(folder_of(site.config->path())), [&](const File* file) {
           if (file == site.config || name_of(file->path()).starts_with("_toc"))
             return value.is_in(file->text().view());
           return is_one_of(suffix_of(file->path()), {".js", ".html"}) && address.is_in(file->text().view());
         });
}

// Every ending of the web addresses that pages link to, by which we know a page on a host that we don't. A view of the
// docs.
struct AddressEndings {
  explicit AddressEndings(const Docs& docs) {
    constexpr size_t longest = 256;
    for (const File* page : docs.pages()) {
      for (const Link& link : page->document().links) {
        const Url url = split_url(link.target.view());
        auto path = url.is_web() && url.path.size() < longest ? without_suffix(trim(url.path, "/"), ".html") : "";
        for (; !path.empty(); path = after(path, "/")) all.insert(path);
      }
    }
  }

  std::unordered_set<std::string_view> all;
};

// Headings with nothing under them are the outline of what is still to be written.
bool is_draft(const Document& document) {
  constexpr size_t fewest = 2;
  size_t empty_sections = 0;
  const Block* last = nullptr;
  for (const Block& block : document.blocks) {
    const bool is_heading = block.kind == Block::Kind::heading;
    if (is_heading && last && block.level <= last->level) ++empty_sections;
    last = is_heading ? &block : nullptr;
  }
  return empty_sections >= fewest;
}

Verdict judge(const File& page, const Site& site, const Reached& reached, const Strays& strays, const Docs& docs) {
  static const Regex marked(
      R"((?m)^(?::orphan:|\.\. post::|```\{post\}|(?:orphan|blogpost): *([Tt]rue|$))|"orphan": *true)");
  if (reached.contains(page, site)) return verified();
  if (marked.is_in(page.text().view()) || is_one_of(stem_of(page.path()), {"404", "README", "AGENTS", "CLAUDE"}) ||
      name_of(page.path()).starts_with('_') || contains(name_of(page.path()), "template")) {
    return unknown("it is meant to stand alone");
  }
  if (is_translated(page.path()) && !is_translated(site.root + "/"))
    return unknown("a translation has a root of its own");
  constexpr size_t longest_stub = 800;
  static const Regex forwards(R"((?i)\b(?:moved|redirect)|http-equiv)");
  if (page.text().view().size() < longest_stub && forwards.is_in(page.text().view()))
    return unknown("it keeps an old address alive");
  const auto holds_it = [&](const std::string& folder) { return is_within(page.path(), folder); };
  if (std::ranges::any_of(site.generated_folders, holds_it) || std::ranges::any_of(site.asset_folders, holds_it)) {
    return unknown("the build may list it");
  }
  if (is_draft(page.document()) || is_record_page(page.path(), page.document()))
    return unknown("a draft or an old record may be left out on purpose");
  if (strays.surround(page, site)) return unknown("the pages around it are not listed either");
  if (is_named_elsewhere(page, site, docs)) return unknown("a script or a page names it");
  if (is_named_by_site(page, site, docs.files())) return unknown("the site's settings or theme name it");
  if (docs.view<DoxygenPages>().contains(page)) return unknown("Doxygen shows it");
  if (docs.view<AddressEndings>().all.contains(site.name_of_page(page.path())))
    return unknown("a page links to an address that may be its own");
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
  const auto listing_site = [&](const File& page) {
    const Site* site = sites.of(page.path());
    return site && lists_its_pages(*site) && site->builds(page.path()) && !is_specimen(page) ? site : nullptr;
  };
  Strays strays;
  for (const File* page : context.docs.pages()) {
    if (const Site* site = listing_site(*page)) strays.count(*page, *site, reached.contains(*page, *site));
  }
  for (const File* page : context.pages) {
    const Site* site = listing_site(*page);
    if (site)
      ledger.record({page, page->text().line_span(1)}, page->path(),
                    judge(*page, *site, reached, strays, context.docs));
  }
}

}  // namespace

extern const Rule orphan_page{.id = "orphan-page",
                              .family = "links",
                              .severity = Severity::info,
                              .summary = "A page of a site is in no table of contents",
                              .run = run};

}  // namespace checkdocs::rules
