#include "graph/site/sites.h"

#include "base/data.h"
#include "base/glob.h"
#include "base/path.h"
#include "graph/site/site_settings.h"
#include "prose/document.h"

namespace checkdocs {
namespace {

bool is_directive(const Block& block, std::string_view name) {
  return block.kind == Block::Kind::directive && block.name == name;
}

// The folder of the site that a file shows to be there, for generators whose settings we don't read.
std::optional<std::string_view> other_site_root(const File& file, const Files& files) {
  const auto name = name_of(file.path());
  const auto folder = folder_of(file.path());
  if (is_one_of(name_of(folder), {".vitepress", ".vuepress"})) return folder_of(folder);
  const bool is_hugo = is_one_of(name, {"config.toml", "config.yaml"}) &&
                       (files.is_folder(join_path(folder, "content")) || contains(file.text().view(), "baseURL"));
  const bool marks_site =
      is_one_of(name, {"_config.yml", "book.toml", "book.json", "hugo.toml", "hugo.yaml", "_quarto.yml", "mint.json",
                       "docs.json", "docfx.json", "_sidebar.md", "zensical.toml"}) ||
      is_one_of(stem_of(name),
                {"docusaurus.config", "astro.config", "theme.config", "rspress.config", "eleventy.config"}) ||
      is_one_of(name, {".gitbook.yaml", "_pkgdown.yml", "retype.yml", "pelicanconf.py", "sidebars.json"});
  return is_hugo || marks_site ? std::optional(folder) : std::nullopt;
}

// These make anchors as GitHub does.
bool has_usual_slugs(const File& config) {
  return is_one_of(stem_of(config.path()), {"_config", "book", "hugo", "docusaurus.config", "astro.config"}) ||
         name_of(config.path()) == "config.toml";
}

// A project may keep its settings in several files that inherit from one another.
bool is_mkdocs_config(const File& file, const Files& files) {
  const auto stem = without_prefix(stem_of(file.path()), ".");
  if (!is_one_of(suffix_of(file.path()), {".yml", ".yaml"})) return false;
  if (is_one_of(stem, {"mkdocs", "properdocs"})) return !contains(file.path(), ".github/");
  return stem.starts_with("mkdocs") && !files.find(join_path(folder_of(file.path()), "mkdocs.yml")) &&
         file.data().root["site_name"];
}

// With no conf.py.
Site bare_sphinx_site(std::string_view root) {
  return {.root = std::string(root), .is_partial = true, .suffixes = {".rst", ".md", ".ipynb"}};
}

std::optional<Site> read_site(const File& file, const Files& files) {
  const auto name = name_of(file.path());
  if (name == "conf.py") return read_sphinx_site(file, files);
  if (is_mkdocs_config(file, files)) return read_mkdocs_site(file);
  // Jupyter Book reads MyST, with settings of its own.
  const auto folder = folder_of(file.path());
  if (name == "myst.yml" || (name == "_toc.yml" && files.find(join_path(folder, "_config.yml"))))
    return bare_sphinx_site(folder);
  // It writes the reference, and names the other pages after their titles.
  if (stem_of(name) == "pydoc-markdown" && file.language() == Language::yaml) {
    return Site{
        .generator = Site::Generator::mkdocs, .config = &file, .root = join_path(folder, "docs"), .is_partial = true};
  }
  if (name == "_toctree.yml") {
    return Site{.generator = Site::Generator::doc_builder, .config = &file, .root = std::string(folder)};
  }
  const auto root = other_site_root(file, files);
  if (!root) return std::nullopt;
  return Site{.generator = Site::Generator::other,
              .config = &file,
              .root = std::string(*root),
              .is_partial = true,
              .has_own_slugs = !has_usual_slugs(file)};
}

std::vector<const File*> recipes_of(const Site& site, const Files& files) {
  const auto workflows = files.under(".github/workflows");
  std::vector<const File*> recipes(workflows.begin(), workflows.end());
  for (const auto folder : {std::string_view(), folder_of(site.config->path())}) {
    for (const auto* name : {".readthedocs.yaml", ".readthedocs.yml", ".gitlab-ci.yml", "Makefile", "justfile",
                             "Justfile", "Taskfile.yml", "tox.ini", "pyproject.toml", "pixi.toml", "package.json",
                             "netlify.toml", "BUILD", "BUILD.bazel", "CMakeLists.txt", "meson.build"}) {
      if (const File* file = files.find(join_path(folder, name))) recipes.push_back(file);
    }
  }
  // The steps of a build that is run by hand.
  const auto home = folder_of(site.config->path());
  if (const File* steps = home.empty() ? nullptr : files.find(join_path(home, "README.md"))) recipes.push_back(steps);
  return recipes;
}

// Of an extension, a server or a host.
std::vector<const File*> redirect_lists_of(const Site& site, const Files& files) {
  std::vector<const File*> lists;
  const auto home = folder_of(site.config->path());
  for (const File* file : files.under(home)) {
    const auto name = name_of(file->path());
    const bool is_list = (contains(name, "redirects") && !is_doc(file->language()) && file->role() != Role::test) ||
                         is_one_of(name, {".htaccess", "vercel.json", "netlify.toml"});
    const auto folder = folder_of(file->path());
    if (is_list && (folder == home || folder_of(folder) == home)) lists.push_back(file);
  }
  return lists;
}

bool is_build_script(const File& file) {
  const auto language = file.language();
  return language == Language::python || language == Language::shell || language == Language::make ||
         language == Language::cmake || name_of(file.path()) == ".gitignore";
}

// Those beside the settings and in the site's own tool folders, and those of the repository that speak of docs.
std::vector<const File*> scripts_of(const Site& site, const Files& files) {
  std::vector<const File*> scripts;
  const auto home = folder_of(site.config->path());
  for (const File* file : files.all()) {
    const auto folder = folder_of(file->path());
    const auto name = name_of(file->path());
    const bool is_near = folder == home || (folder == folder_of(home) && !folder.empty()) ||
                         (is_within(folder, home) && file->role() != Role::product &&
                          is_one_of(name_of(folder), {"_ext", "ext", "_extensions", "sphinxext", "_scripts", "scripts",
                                                      "hooks", "plugins"}));
    const bool is_for_docs = file->role() == Role::tooling && (contains(name, "doc") || name == "noxfile.py");
    const bool makes_pages = file->language() == Language::make && !site.root.empty() && is_within(folder, site.root);
    if ((is_near && is_build_script(*file)) || makes_pages ||
        (is_for_docs && is_source(file->language()) && file != site.config)) {
      scripts.push_back(file);
    }
  }
  return scripts;
}

}  // namespace

bool Site::uses(std::string_view extension) const {
  return std::ranges::any_of(extensions, [&](const std::string& name) { return contains(name, extension); });
}

bool Site::builds(std::string_view path) const {
  if (!is_within(path, root) || !holds(suffixes, suffix_of(path))) return false;
  for (auto part = without_prefix(path.substr(root.size()), "/"); !part.empty(); part = folder_of(part)) {
    const auto matches = [&](const std::string& glob) {
      return glob_matches(without_prefix(without_suffix(glob, "/"), "./"), part) ||
             (glob.starts_with("**") && glob_matches("**/*" + glob.substr(2), part));
    };
    if (std::ranges::any_of(excluded, matches)) return false;
  }
  return true;
}

std::string_view Site::name_of_page(std::string_view path) const {
  return without_suffix(is_within(path, root) ? without_prefix(path.substr(root.size()), "/") : path, suffix_of(path));
}

Sites::Sites(const Docs& docs) {
  const Files& files = docs.files();
  for (const File* file : files.all()) {
    if (file->role() == Role::vendored) continue;
    std::optional<Site> site = read_site(*file, files);
    if (!site) continue;
    if (site->config) {
      site->scripts = scripts_of(*site, files);
      site->recipes = recipes_of(*site, files);
      site->redirect_lists = redirect_lists_of(*site, files);
    }
    sites_.push_back(std::move(*site));
  }
  // A toctree shows a Sphinx site even with no conf.py. The outermost comes first.
  auto pages = docs.pages();
  std::ranges::stable_sort(pages, {}, [](const File* page) { return std::ranges::count(page->path(), '/'); });
  for (const File* page : pages) {
    for (const Block& block : page->document().blocks) {
      if (is_directive(block, "toctree") && !of(page->path())) {
        sites_.push_back(bare_sphinx_site(folder_of(page->path())));
      }
      const Excerpt* folder = is_directive(block, "autosummary") ? block.option("toctree") : nullptr;
      const Site* site = folder ? of(page->path()) : nullptr;
      if (auto path = site ? resolve_path(folder_of(page->path()), folder->view()) : std::nullopt) {
        auto& generated = sites_[static_cast<size_t>(site - sites_.data())].generated_folders;
        if (!holds(generated, *path)) generated.push_back(std::move(*path));
      }
    }
  }
}

const Site* Sites::of(std::string_view path) const {
  const Site* innermost = nullptr;
  for (const Site& site : sites_) {
    if (!is_within(path, site.root)) continue;
    const bool is_better = !innermost || site.root.size() > innermost->root.size() ||
                           (site.root == innermost->root && site.generator < innermost->generator);
    if (is_better) innermost = &site;
  }
  return innermost;
}

std::string Sites::default_role(const File& page) const {
  for (const Block& block : page.document().blocks) {
    if (is_directive(block, "default-role")) return block.argument.text();
  }
  const Site* site = of(page.path());
  return site ? site->default_role : "";
}

}  // namespace checkdocs
