#include "graph/site/destinations.h"

#include "base/path.h"
#include "base/url.h"
#include "graph/site/doxygen.h"

namespace checkdocs {
namespace {

using State = Destination::State;

Destination unknown_because(std::string why) { return {.state = State::unknown, .why = std::move(why)}; }

void add_path(Destination& destination, std::string_view base, std::string_view relative) {
  auto path = resolve_path(base, relative);
  if (path && !holds(destination.paths, *path)) destination.paths.push_back(std::move(*path));
}

// The sources that may be built into an address which has no suffix, or `.html`.
void add_sources(Destination& destination, std::string_view base, std::string_view address) {
  if (is_doc(language_of_path(address)) && !address.ends_with('/')) return;
  const std::string name(without_suffix(without_suffix(address, "/"), ".html"));
  for (const auto* suffix : {".md", ".rst", ".ipynb", ".mdx", ".markdown", ".qmd", ".html", ".txt"}) {
    add_path(destination, base, name + suffix);
  }
  if (name_of(name) == "index") add_path(destination, base, join_path(folder_of(name), "README.md"));
}

// Sphinx drops a page's suffix, if it is given, and takes whichever source it has.
void add_page(Destination& destination, std::string_view base, std::string_view written, const Site* site) {
  const bool has_suffix = is_doc(language_of_path(written)) || written.ends_with(".nblink");
  const std::string name(has_suffix ? without_suffix(written, suffix_of(written)) : written);
  if (has_suffix) add_path(destination, base, written);
  for (const auto& suffix : site ? site->suffixes : std::vector<std::string>())
    add_path(destination, base, name + suffix);
  add_sources(destination, base, name);
  add_path(destination, base, name + ".nblink");
}

// For `name.*` the builder picks one of the formats.
void add_file(Destination& destination, std::string_view base, std::string_view written) {
  add_path(destination, base, written);
  if (!written.ends_with(".*")) return;
  for (const auto* suffix : {"svg", "png", "jpg", "jpeg", "gif", "pdf", "webp"}) {
    add_path(destination, base, std::string(without_suffix(written, "*")) + suffix);
  }
}

const File* front_page_of(const Files& files, std::string_view folder) {
  for (const auto* name : {"README.md", "README.rst", "readme.md", "Readme.md", "index.md", "index.rst"}) {
    if (const File* page = files.find(join_path(folder, name))) return page;
  }
  return nullptr;
}

bool find_any(Destination& destination, const Files& files, bool may_be_folder) {
  for (const auto& path : destination.paths) {
    destination.file = files.find(path);
    if (destination.file) break;
  }
  const auto folder = std::ranges::find_if(destination.paths, [&](const auto& path) { return files.is_folder(path); });
  const bool is_folder = may_be_folder && !destination.file && folder != destination.paths.end();
  if (is_folder) destination.file = front_page_of(files, *folder);
  if (is_folder || destination.file) destination.state = State::found;
  return destination.state == State::found;
}

bool is_written_by_sphinx(std::string_view path) {
  const auto parts = split(path, "/");
  return is_one_of(stem_of(path), {"genindex", "modindex", "py-modindex", "search", "objects"}) ||
         std::ranges::any_of(parts, [](std::string_view part) {
           return is_one_of(part, {"_images", "_modules", "_downloads", "_sources"});
         });
}

// Whether a name stands in a script as a path or a part of one, and not in a URL.
bool names_folder(std::string_view script, std::string_view name) {
  for (size_t at = find_word(script, name, 1); at != npos; at = find_word(script, name, at + 1)) {
    const size_t start = script.find_last_of(" \n\"'", at);
    if (start != npos && contains(script.substr(start, at - start), "://")) continue;
    const char before_it = script[at - 1];
    const auto after_it = script.substr(at + name.size(), 1);
    if (before_it == '/' || after_it == "/" || (contains("\"'", before_it) && after_it.starts_with(before_it)))
      return true;
  }
  return false;
}

// A script that writes a file has to name it, or else its folder.
bool is_named_by_script(const Site& site, const Files& files, const std::vector<std::string>& paths) {
  std::string_view absent;
  for (auto folder = folder_of(paths.front()); !files.is_folder(folder); folder = folder_of(folder)) absent = folder;
  return std::ranges::any_of(site.scripts, [&](const File* script) {
    const auto text = script->text().view();
    const auto is_named = [&](const std::string& path) {
      return contains(name_of(path), '.') && find_word(text, name_of(path)) != npos;
    };
    return std::ranges::any_of(paths, is_named) || (!absent.empty() && names_folder(text, name_of(absent)));
  });
}

bool runs_apidoc(const Site& site) {
  return std::ranges::any_of(site.scripts,
                             [](const File* script) { return contains(script->text().view(), "apidoc"); });
}

// What an author types for a target that is yet to be chosen.
bool is_stand_in(std::string_view path) {
  const std::string name = lower(path);
  return has_placeholder(path) || name.starts_with("path/to/") || contains(name, "/path/to/") ||
         is_one_of(name, {"url", "link", "href", "path", "todo", "tbd", "xxx"}) || name.ends_with("_url") ||
         name.ends_with("-url") || name.ends_with("_link") || name.starts_with('@') || name.starts_with('~');
}

// A forge shows a page at /owner/name/blob/branch/path, so enough `..` reach its other pages.
bool is_forge_route(std::string_view path) {
  return path.starts_with("../") &&
         is_one_of(before(trim_left(path, "./"), "/"),
                   {"issues", "pull", "pulls", "wiki", "releases", "actions", "discussions", "blob", "tree", "raw",
                    "commit", "commits", "compare", "labels", "milestones", "graphs", "security", "projects", "tags"});
}

void add_doxygen_readings(Destination& destination, const Files& files, std::string_view path) {
  add_path(destination, "", path);
  if (language_of_path(path) <= Language::notebook) return;
  for (const File* namesake : files.named(name_of(path))) add_path(destination, "", namesake->path());
}

}  // namespace

bool is_specimen(const File& page) {
  const auto folders = split(folder_of(page.path()), "/");
  return contains(page.path(), "{{") || std::ranges::any_of(folders, [&](std::string_view folder) {
           return is_one_of(folder, {"_templates", "templates", "template", "fixtures", "__fixtures__", "testdata"}) ||
                  (page.role() == Role::test && is_one_of(folder, {"data", "roots", "snapshots", "resources"}));
         });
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
  return of_relative(page, url.path);
}

Destination Destinations::of_address(std::string_view address) const {
  const auto url = split_forge_url(address);
  if (!url) return {};
  const auto kinship = docs_.view<OwnNames>().kinship(url->repository);
  const LinkedRepository* linked = probes_ ? probes_->linked(url->repository) : nullptr;
  if (!linked && kinship == OwnNames::Kinship::none) return {};
  if (!is_default_branch(linked ? *linked->code : docs_.code(), url->ref)) return {};
  if (has_placeholder(url->path)) return unknown_because("it has a placeholder");
  Destination destination{.state = State::missing, .written = url->path, .linked = linked};
  add_path(destination, "", percent_decode(url->path));
  if (destination.paths.empty()) return {};
  const Files& files = linked ? linked->code->files() : files_;
  if (find_any(destination, files, true)) return destination;
  if (files.is_out_of_sight(destination.paths.front())) return unknown_because("it lies in a submodule");
  if (!linked && kinship == OwnNames::Kinship::namesake) {
    destination.state = State::doubtful;
    destination.why = "the repository has our name, but may be another";
  }
  return destination;
}

Destination Destinations::of_relative(const File& page, std::string_view written) const {
  const std::string path = percent_decode(written);
  const bool is_rooted = path.starts_with('/');
  const Site* site = inclusions_.site_of(page);
  Destination destination{
      .state = State::missing, .written = written, .base = std::string(is_rooted ? "" : folder_of(page.path()))};
  add_path(destination, destination.base, path);
  const bool leaves = destination.paths.empty();
  if (!leaves && files_.find(destination.paths.front()) && find_any(destination, files_, false)) return destination;
  for (const File* home : inclusions_.homes_of(page)) {
    const auto base = is_rooted ? "" : folder_of(home->path());
    add_path(destination, base, path);
    add_sources(destination, base, path);
    add_site_readings(destination, *home, path);
  }
  // A README is read on the forge, whatever else shows it.
  const bool is_for_doxygen = lower(stem_of(page.path())) != "readme" && docs_.view<DoxygenPages>().contains(page);
  if (is_for_doxygen) add_doxygen_readings(destination, files_, path);
  if (find_any(destination, files_, true)) return destination;
  if (is_for_doxygen && (suffix_of(path) == ".html" || path.starts_with('\\')))
    return unknown_because("Doxygen may write it");
  if (is_stand_in(path)) return unknown_because("it is a placeholder");
  if (is_forge_route(path)) return unknown_because("it leads to a page of the forge");
  if (leaves) {
    const auto inside = resolve_path("", trim_left(path, "./"));
    if (!inside || files_.ending_with(*inside).empty()) return unknown_because("it leaves the repository");
    destination.paths.clear();
    return destination;
  }
  const bool names_source =
      is_doc(language_of_path(path)) || is_source(language_of_path(without_suffix(path, ".html")));
  const bool leaves_site = site && !is_within(destination.paths.front(), site->root) && suffix_of(path) == ".html";
  const bool may_be_served =
      is_rooted && (site || !sites_.all().empty() || !files_.is_folder(before(path.substr(1), "/")));
  if (leaves_site || (may_be_served && !names_source)) {
    destination.state = State::doubtful;
    destination.why = "it may be an address on the server";
  }
  // However such a site is served, a source file's name and a README are for the forge.
  const bool is_for_forge =
      !is_rooted && (language_of_path(path) <= Language::notebook || stem_of(page.path()) == "README");
  if (site && site->generator == Site::Generator::other && is_for_forge) site = nullptr;
  return settle(std::move(destination), site);
}

void Destinations::add_site_readings(Destination& destination, const File& home, const std::string& path) const {
  const Site* site = sites_.of(home.path());
  if (!site) return;
  const auto folder = folder_of(home.path());
  std::vector<std::string> bases;
  if (path.starts_with('/')) {
    for (const auto* inner : {"", "static", "public", "content", "docs", "src"}) {
      bases.push_back(*resolve_path(site->root, inner));
    }
  } else if (!site->is_sphinx() || path.ends_with('/')) {
    // A page is served as a folder of its own name.
    if (suffix_of(path) != ".md") bases.push_back(join_path(folder, stem_of(home.path())));
  }
  for (const auto& base : bases) {
    add_path(destination, base, path);
    add_sources(destination, base, path);
  }
  const auto served = resolve_path(path.starts_with('/') ? site->root : folder, path);
  if (!served || !is_within(*served, site->root)) return;
  const auto from_root = without_prefix(std::string_view(*served).substr(site->root.size()), "/");
  for (const auto& assets : site->asset_folders) add_path(destination, assets, without_prefix(from_root, "_static/"));
}

Destination Destinations::of(const File& page, const Reference& reference) const {
  using Kind = Reference::Kind;
  const auto written = reference.target.view();
  const std::string path = reference.kind == Kind::image ? percent_decode(written) : std::string(written);
  const bool is_page = reference.kind == Kind::page || reference.kind == Kind::contents;
  const Site* site = inclusions_.site_of(page);
  Destination destination{.state = State::missing, .written = written};
  destination.base = bases_of(page.path(), site, path, reference.kind == Kind::snippet).front();
  for (const File* home : inclusions_.homes_of(page)) {
    for (const auto& base : bases_of(home->path(), site, path, reference.kind == Kind::snippet)) {
      is_page ? add_page(destination, base, path, site) : add_file(destination, base, path);
    }
  }
  if (find_any(destination, files_, reference.kind == Kind::snippet)) return destination;
  if (has_placeholder(without_suffix(path, ".*"))) return unknown_because("it is a placeholder, or docutils' own");
  if (is_page && contains(path, ':')) return unknown_because("it is a page of another project");
  if (destination.paths.empty()) return unknown_because("it leaves the repository");
  const bool needs_site = is_page || path.starts_with('/') || reference.kind == Kind::snippet;
  if (reference.kind == Kind::snippet || (needs_site && !site)) {
    destination.state = State::doubtful;
    destination.why = "we cannot tell which folder it starts from";
  }
  if (is_page && site && runs_apidoc(*site) &&
      (contains(name_of(path), '.') || name_of(path) == "modules" || !files_.ending_with(name_of(path)).empty())) {
    return unknown_because("sphinx-apidoc may write it");
  }
  // A picture needs no build, wherever the site's settings are.
  return settle(std::move(destination), site && !site->config && !needs_site ? nullptr : site);
}

Destination Destinations::of(const Site& site, std::string_view path) const {
  if (!split_url(path).is_relative() || suffix_of(path) != ".md") return {};
  Destination destination{.state = State::missing, .written = path, .base = site.root};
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
  const auto holds_it = [&](const std::string& folder) { return is_within(path, folder); };
  if (std::ranges::any_of(site->generated_folders, holds_it) || (site->is_sphinx() && is_written_by_sphinx(path)) ||
      files_.is_ignored(folder_of(path))) {
    return unknown_because("the site's build writes it");
  }
  if (is_named_by_script(*site, files_, destination.paths)) return unknown_because("a script of the site may write it");
  if (site->is_partial) {
    destination.state = State::doubtful;
    destination.why = "the site has pages that are not in this repository";
  }
  return destination;
}

}  // namespace checkdocs
