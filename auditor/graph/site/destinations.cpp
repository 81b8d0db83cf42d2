#include "graph/site/destinations.h"

#include "base/path.h"
#include "base/regex.h"
#include "base/url.h"
#include "graph/site/doxygen.h"
#include "graph/site/generated.h"
#include "graph/site/readings.h"
#include "graph/site/translations.h"
#include "graph/word_index.h"

namespace checkdocs {
namespace {

using Form = Destination::Form;
using State = Destination::State;

// What an author types for a target that is yet to be chosen, or that a script fills in.
bool is_stand_in(std::string_view path, const Codebase& code) {
  const std::string name = lower(path);
  const bool is_variable = is_identifier(path) && contains(path, '_') && path == upper(path);
  if (is_variable && code.view<WordIndex>().is_alive(path)) return true;
  return has_placeholder(path) || name.starts_with("path/to/") || contains(name, "/path/to/") ||
         is_one_of(name, {"url", "link", "href", "path", "todo", "tbd", "xxx"}) || name.ends_with("_url") ||
         name.ends_with("-url") || name.ends_with("_link") || name.starts_with('@') || name.starts_with('~');
}

bool is_readme(const File& page) { return lower(before(stem_of(page.path()), ".")).starts_with("readme"); }

bool climbs_to_top(const File& page, std::string_view path) {
  return !resolve_path(folder_of(page.path()), path) || page.path().starts_with(".git");
}

bool names_source(std::string_view path) {
  const Language language = language_of_path(path);
  return language <= Language::notebook || (language >= Language::python && language <= Language::cmake);
}

Form form_of(std::string_view path) {
  if (path.starts_with('/')) return Form::rooted;
  if (language_of_path(path) <= Language::notebook) return Form::source;
  return is_one_of(suffix_of(path), {"", ".html"}) ? Form::served : Form::file;
}

// Text that is pasted into other pages, or into an issue.
bool is_part(const File& page) {
  static const Regex folder(
      R"((?i)(?:^|/)_?(?:includes|snippets|partials|fragments|reusables|changelog\.d|newsfragments|issue_template)/)"
      R"(|(?:^|/)(?:pull_request|issue)_template)");
  return !is_readme(page) && folder.is_in(page.path());
}

// A coding assistant works from the root.
bool is_for_assistant(const File& page) {
  static const Regex path(
      R"(^\.(?:claude|cursor|agents?|codex|gemini|windsurf|github/(?:agents|instructions|prompts|skills))/|copilot-instr)");
  return page.path().starts_with('.') && path.is_in(page.path());
}

// A post is served by its date, and any page may choose its address.
bool has_own_address(const File& page, const Site& site) {
  static const Regex setting(R"((?m)^(?:slug|permalink|url|date) *[:=])");
  const Block* first = page.document().at(0);
  return !site.is_sphinx() && first && first->kind == Block::Kind::front_matter && setting.is_in(first->text.view());
}

// Front matter is written for a generator, though we may not have found its settings.
bool has_generator(const File& page) {
  static const Regex setting(R"((?m)^(?:id|layout|permalink|slug|weight|nav_order|sidebar\w*) *[:=])");
  const Block* first = page.document().at(0);
  return first && first->kind == Block::Kind::front_matter && setting.is_in(first->text.view());
}

void add_site_readings(Destination& destination, const File& home, const Site& site, const std::string& path) {
  const auto folder = folder_of(home.path());
  std::vector<std::string> bases;
  if (path.starts_with('/')) {
    for (const auto* inner : {"", "static", "public", "content", "docs", "src"})
      bases.push_back(join_path(site.root, inner));
  } else if (site.is_sphinx() ? path.ends_with('/') || is_built_as_folders(site)
                              : site.generator != Site::Generator::doc_builder) {
    // A page is served as a folder of its own name.
    if (suffix_of(path) != ".md") bases.push_back(join_path(folder, stem_of(home.path())));
  }
  // Docusaurus and docsify also look for a page's file from the top of the docs.
  if (site.config && is_one_of(stem_of(site.config->path()), {"docusaurus.config", "_sidebar"}) &&
      !path.starts_with('.')) {
    for (auto above = folder; !above.empty(); above = folder_of(above)) bases.emplace_back(above);
  }
  for (const auto& base : bases) {
    add_path(destination, base, path);
    add_sources(destination, base, path);
  }
  // nbsphinx takes a notebook's link to a source for one to the page of that name, whatever its suffix.
  if (home.language() == Language::notebook && site.uses("nbsphinx") && holds(site.suffixes, suffix_of(path)))
    add_page(destination, folder, path, &site);
  const auto served = resolve_path(path.starts_with('/') ? site.root : folder, path);
  if (!served || !is_within(*served, site.root)) return;
  const auto from_root = without_prefix(std::string_view(*served).substr(site.root.size()), "/");
  for (const auto& assets : site.asset_folders) add_path(destination, assets, without_prefix(from_root, "_static/"));
  if (site.is_sphinx() || suffix_of(path) != ".md") return;
  // A language's folder falls back on the pages above it.
  if (site.uses("i18n") && is_language_code(before(from_root, "/")))
    add_path(destination, site.root, after(from_root, "/"));
  add_path(destination, "", std::string(without_suffix(*served, ".md")) + ".en.md");
  if (name_of(path) == "index.md") add_path(destination, folder_of(*served), "README.md");
}

bool has_licence(const Files& files, std::string_view folder) {
  return std::ranges::any_of(split_words("LICENSE LICENSE.md LICENSE.txt COPYING .github"),
                             [&](std::string_view name) { return files.exists(join_path(folder, name)); });
}

// The paths that a link may mean where `home` shows it.
void add_readings(Destination& destination, const File& home, const Site* site, const std::string& path,
                  const Files& files) {
  const bool is_rooted = path.starts_with('/');
  const auto base = is_rooted ? "" : folder_of(home.path());
  add_path(destination, base, path);
  // MkDocs rewrites only a link to a page's file. A browser reads any other from the folder that the page is served as.
  const bool is_folder =
      site && (site->serves_folders || (site->generator == Site::Generator::mkdocs && path.ends_with('/')));
  const bool is_left_alone =
      is_folder && !is_rooted && suffix_of(path).empty() && !is_one_of(stem_of(home.path()), {"index", "README"});
  if (!is_left_alone) add_sources(destination, base, path);
  if (site) {
    add_site_readings(destination, home, *site, path);
  } else if (destination.form == Form::served && !is_readme(home)) {
    // A generator may have left no sign.
    add_sources(destination, join_path(base, stem_of(home.path())), path);
    add_path(destination, join_path(base, stem_of(home.path())), join_path(path, "index.md"));
  }
  if (is_for_assistant(home)) add_path(destination, "", path);
  // A folder with a licence of its own was a repository once, or is published as one.
  for (auto above = folder_of(home.path()); is_rooted && !above.empty(); above = folder_of(above)) {
    if (has_licence(files, above)) add_path(destination, above, trim_left(path, "/"));
  }
}

void add_doxygen_readings(Destination& destination, const Files& files, std::string_view path) {
  add_path(destination, "", path);
  if (language_of_path(path) <= Language::notebook) return;
  for (const File* namesake : files.named(name_of(path))) add_path(destination, "", namesake->path());
}

}  // namespace

bool lacks_scheme(std::string_view path) {
  static const Regex host(R"(^(?:www\.[\w.-]+|[\w.@-]+\.(?:com|org|io|net|edu|ai|ly|gg|co))(?:/|$))");
  return host.is_in(path);
}

Destinations::Destinations(const Docs& docs, const Probes* probes)
    : docs_(docs),
      files_(docs.files()),
      probes_(probes),
      sites_(docs.view<Sites>()),
      inclusions_(docs.view<Inclusions>()) {}

Destination Destinations::of(const File& page, const Link& link) const {
  const Url url = split_url(link.target.view());
  if (link.kind == Link::Kind::named) return {};
  if (!url.is_relative()) return of_address(link.target.view());
  if (url.path.empty()) return {.state = State::found, .file = &page};
  // A browser reads a backslash as a slash.
  if (link.is_html && contains(url.path, '\\')) {
    const std::string path = replace_all(url.path, "\\", "/");
    if (seek(page, path).state == State::found) return unknown_because("a browser finds it");
  }
  return of_relative(page, url.path);
}

Destination Destinations::of_relative(const File& page, std::string_view written) const {
  Destination destination = seek(page, written);
  if (destination.state == State::found) return destination;
  // Outside a site, a README is read on the forge, where nothing falls back.
  const File* original = is_readme(page) && !inclusions_.site_of(page) ? nullptr : original_of(page, files_);
  if (original && seek(*original, written).state == State::found) {
    return unknown_because("the page is a translation, and its original has it");
  }
  destination = excuse(std::move(destination), page);
  const bool is_copied = original && destination.state == State::missing && contains(original->text().view(), written);
  return is_copied ? in_doubt(std::move(destination), "the page is a translation, and its original has the same link")
                   : destination;
}

Destination Destinations::seek(const File& page, std::string_view written) const {
  const std::string path = percent_decode(written);
  const bool is_rooted = path.starts_with('/');
  Destination destination{.state = State::missing,
                          .form = form_of(path),
                          .written = written,
                          .base = std::string(is_rooted ? "" : folder_of(page.path()))};
  add_path(destination, destination.base, path);
  if (find_any(destination, files_, false)) return destination;
  for (const File* home : inclusions_.homes_of(page))
    add_readings(destination, *home, sites_.of(home->path()), path, files_);
  if (docs_.view<DoxygenPages>().contains(page)) add_doxygen_readings(destination, files_, path);
  find_any(destination, files_, true);
  return destination;
}

// What else may explain a link that leads to no file.
Destination Destinations::excuse(Destination destination, const File& page) const {
  const std::string path = percent_decode(destination.written);
  const Site* site = inclusions_.site_of(page);
  const bool is_for_doxygen = docs_.view<DoxygenPages>().contains(page);
  if (lacks_scheme(path) && !files_.is_folder(join_path(destination.base, before(path, "/")))) return destination;
  if (is_for_doxygen &&
      (is_one_of(suffix_of(path), {".html", ".htm", ".xhtml"}) || path.starts_with('\\') || is_identifier(path)))
    return unknown_because("Doxygen may write it");
  // A template is there to be filled in, but in any other page a note to oneself is a link that was never made.
  const bool is_note = is_one_of(lower(path), {"todo", "tbd", "xxx"}) ||
                       (path.starts_with('@') && !is_for_doxygen && !contains(path, '/') && path != "@ref" &&
                        !path.ends_with('@') && page.language() == Language::markdown);
  const bool is_forgotten = is_note && !contains(lower(page.path()), "template");
  if (is_stand_in(path, docs_.code()) && !is_forgotten) return unknown_because("it is a placeholder");
  const auto from_root = contains(lower(name_of(page.path())), "template") ? resolve_path("", path) : std::nullopt;
  if (from_root && files_.exists(*from_root)) return unknown_because("the page is a template for one at the root");
  // A forge shows a page at /owner/name/blob/branch/path, so enough `..` reach its other pages.
  if (path.starts_with("../") && is_forge_route(before(trim_left(path, "./"), "/")) && climbs_to_top(page, path))
    return unknown_because("it leads to a page of the forge");
  const bool is_served = destination.form == Form::served;
  destination.is_checked_by_build =
      site && site->generator == Site::Generator::mkdocs && destination.form == Form::source;
  if (site && is_served && is_redirected(*site, files_, path)) return unknown_because("the site may redirect it");
  if (site && is_served && site->is_partial && is_language_code(trim(path, "./")))
    return unknown_because("it leads to the site in another language");
  if (site && destination.form != Form::source && has_own_address(page, *site))
    return unknown_because("the page is served at an address of its own");
  if (!resolve_path(destination.base, path)) {
    const auto inside = resolve_path("", trim_left(path, "./"));
    if (!inside || files_.ending_with(*inside).empty()) return unknown_because("it leaves the repository");
    if (site && !site->is_sphinx() && destination.form != Form::source && files_.exists(join_path(site->root, *inside)))
      return unknown_because("a browser stops climbing at the top of the server, where the site may be");
    destination.paths.clear();
    return destination;
  }
  const bool leaves_site = site && is_served && !is_readme(page) && !is_within(destination.paths.front(), site->root) &&
                           (suffix_of(path) == ".html" || !site->is_sphinx());
  const bool may_be_served = destination.form == Form::rooted && !names_source(path) &&
                             (!sites_.all().empty() || !files_.is_folder(before(path.substr(1), "/")));
  const bool may_be_built =
      !site && !is_readme(page) &&
      (suffix_of(path) == ".html" || ((is_served || destination.form == Form::rooted) && has_generator(page)));
  if (leaves_site || may_be_served || may_be_built) {
    destination = in_doubt(std::move(destination), "it may be an address on the server");
  } else if (is_for_doxygen && !names_source(path) &&
             (path.ends_with('/') || !files_.is_folder(folder_of(destination.paths.front())))) {
    destination = in_doubt(std::move(destination), "the build may copy its folder beside Doxygen's pages");
  } else if (is_part(page) && inclusions_.homes_of(page).size() == 1) {
    destination = in_doubt(std::move(destination), "the text is shown as a part of some other page");
  }
  // However such a site is served, a source file's name and a README are for the forge.
  const bool is_for_forge = destination.form == Form::source || (destination.form != Form::rooted && is_readme(page)) ||
                            (site && site->root.empty() && names_source(path));
  destination = settle(std::move(destination), site);
  if (destination.is_in_open_site && site->generator == Site::Generator::other && is_for_forge) {
    destination.state = State::missing;
  }
  return destination;
}

Destination Destinations::of(const File& page, const Reference& reference) const {
  using Kind = Reference::Kind;
  const auto whole = reference.target.view();
  const auto written = reference.kind == Kind::image ? split_url(whole).path : whole;
  const std::string path = reference.kind == Kind::image ? percent_decode(written) : std::string(written);
  const bool is_page = reference.kind == Kind::page || reference.kind == Kind::contents;
  const Site* site = inclusions_.site_of(page);
  const bool is_listed = reference.kind == Kind::contents || reference.kind == Kind::include;
  Destination destination{.state = State::missing,
                          .form = is_listed ? Form::listed
                                  : is_page ? Form::source
                                            : Form::file,
                          .is_checked_by_build = true,
                          .written = written};
  destination.base = bases_of(page.path(), site, path, reference.kind == Kind::snippet).front();
  for (const File* home : inclusions_.homes_of(page)) {
    for (const auto& base : bases_of(home->path(), site, path, reference.kind == Kind::snippet)) {
      is_page ? add_page(destination, base, path, site) : add_file(destination, base, path);
    }
  }
  if (find_any(destination, files_, reference.kind == Kind::snippet)) return destination;
  if (const File* original = original_of(page, files_); original && of(*original, reference).state == State::found) {
    return unknown_because("the page is a translation, and its original has it");
  }
  if (has_placeholder(without_suffix(path, ".*"))) return unknown_because("it is a placeholder, or docutils' own");
  if (is_page && contains(path, ':')) return unknown_because("it is a page of another project");
  if (destination.paths.empty()) {
    const bool climbs_too_far = contains(name_of(path), '.') && files_.find(trim_left(path, "./"));
    return climbs_too_far ? destination : unknown_because("it leaves the repository");
  }
  const bool needs_site = is_page || path.starts_with('/') || reference.kind == Kind::snippet;
  if (reference.kind == Kind::snippet || (needs_site && !site)) {
    destination = in_doubt(std::move(destination), "we cannot tell which folder it starts from");
  }
  if (reference.kind == Kind::page && site && site->config &&
      contains(site->config->text().view(), "disabled_reftypes")) {
    destination = in_doubt(std::move(destination), "it may be another project's, through intersphinx");
  }
  if (is_page && site && runs_apidoc(*site) &&
      (contains(without_suffix(name_of(path), ".html"), '.') || name_of(path) == "modules" ||
       !files_.ending_with(name_of(path)).empty())) {
    return unknown_because("sphinx-apidoc may write it");
  }
  // A picture needs no build, wherever the site's settings are.
  return settle(std::move(destination), site && !site->config && !needs_site ? nullptr : site);
}

Destination Destinations::of(const Site& site, std::string_view path) const {
  if (!split_url(path).is_relative() || suffix_of(path) != ".md") return {};
  Destination destination{
      .state = State::missing, .form = Form::listed, .is_checked_by_build = true, .written = path, .base = site.root};
  add_path(destination, site.root, path);
  if (find_any(destination, files_, false)) return destination;
  return destination.paths.empty() ? Destination() : settle(std::move(destination), &site);
}

// Whether what is not in the repository may yet be there when the page is read.
Destination Destinations::settle(Destination destination, const Site* site) const {
  const std::string& path = destination.paths.front();
  if (files_.is_out_of_sight(path)) return unknown_because("it lies in a submodule, or behind a symlink");
  if (files_.is_ignored(path) && suffix_of(path) != ".html")
    return unknown_because("git ignores it, so a build may write it");
  if (files_.find(path + ".in")) return unknown_because("a build writes it from a template");
  if (!site) return destination;
  if (auto why = why_generated(*site, files_, destination.paths); !why.empty()) return unknown_because(std::move(why));
  if (site->is_partial && destination.state == State::missing) {
    destination.is_in_open_site = true;
    return in_doubt(std::move(destination), "the site has pages that are not in this repository");
  }
  return destination;
}

}  // namespace checkdocs
