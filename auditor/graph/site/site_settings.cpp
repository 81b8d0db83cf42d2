#include "graph/site/site_settings.h"

#include "base/data.h"
#include "base/path.h"
#include "base/regex.h"
#include "base/url.h"
#include "code/literals.h"

namespace checkdocs {
namespace {

// Every value that conf.py assigns to a name or adds to it, on whatever condition.
class SphinxSettings {
 public:
  explicit SphinxSettings(const File& conf) {
    for (const Node node : conf.tree().root().descendants()) {
      if (node.is("assignment") || node.is("augmented_assignment")) {
        values_[std::string(before(node.field("left").text(), "["))].push_back(node.field("right"));
      } else if (const Node callee = node.field("function"); node.is("call") && callee.is("attribute")) {
        if (!is_one_of(callee.field("attribute").text(), {"append", "extend", "insert", "update"})) continue;
        values_[std::string(callee.field("object").text())].push_back(node.field("arguments"));
      }
    }
  }

  bool has(std::string_view name) const { return values_.contains(name); }

  bool speaks_of(std::string_view word) const {
    return std::ranges::any_of(values_, [&](const auto& setting) { return contains(setting.first, word); });
  }

  std::vector<Node> values(std::string_view name) const {
    const auto* found = lookup(values_, name);
    return found ? *found : std::vector<Node>();
  }

  std::vector<std::string> strings(std::string_view name) const {
    std::vector<std::string> found;
    for (const Node value : values(name)) add_strings(value, found);
    return found;
  }

  std::string string(std::string_view name, const std::string& otherwise = "") const {
    return has(name) ? string_value(values(name).back()).value_or(otherwise) : otherwise;
  }

  // The strings under one key of a dict.
  std::vector<std::string> member(std::string_view name, std::string_view key) const {
    std::vector<std::string> found;
    for (const Node value : values(name)) {
      for (const Node pair : value.children()) {
        if (string_value(pair.field("key")) == key) add_strings(pair.field("value"), found);
      }
    }
    return found;
  }

  bool is_computed(std::string_view name) const {
    return std::ranges::any_of(values(name), [](Node value) {
      for (const Node part : value.descendants()) {
        if (part.is("identifier")) return true;
      }
      return value.is("identifier");
    });
  }

 private:
  static void add_strings(Node value, std::vector<std::string>& found) {
    if (auto text = string_value(value)) {
      found.push_back(std::move(*text));
      return;
    }
    for (const Node child : value.children()) add_strings(child, found);
  }

  StringMap<std::vector<Node>> values_;
};

void add_folders(std::vector<std::string>& folders, std::string_view base, const std::vector<std::string>& names) {
  for (const auto& name : names) {
    if (auto folder = resolve_path(base, name)) folders.push_back(std::move(*folder));
  }
}

std::vector<std::string> sphinx_suffixes(const SphinxSettings& settings, const Site& site) {
  auto suffixes = settings.strings("source_suffix");
  std::erase_if(suffixes, [](const std::string& suffix) { return !suffix.starts_with('.'); });
  if (suffixes.empty()) suffixes.emplace_back(".rst");
  if (site.uses("myst") || site.uses("recommonmark") || site.uses("m2r")) suffixes.emplace_back(".md");
  if (site.uses("nbsphinx") || site.uses("myst_nb")) suffixes.emplace_back(".ipynb");
  return suffixes;
}

// Each entry is `name: (address, inventory)`. An inventory of None is the objects.inv at that address.
std::vector<SiteValue> read_inventories(const SphinxSettings& settings, const File& conf) {
  std::vector<SiteValue> inventories;
  for (const Node mapping : settings.values("intersphinx_mapping")) {
    for (const Node pair : mapping.children()) {
      const Node entry = pair.field("value");
      const Node named = entry.child(entry.child(1).is("none") ? 0 : 1);
      auto address = string_value(named);
      if (!address || !split_url(*address).is_web()) continue;
      if (named == entry.child(0)) *address = std::string(without_suffix(*address, "/")) + "/objects.inv";
      inventories.push_back({std::move(*address), {&conf, content_span(named)}});
    }
  }
  return inventories;
}

// Each entry is `role: (address, caption)`.
StringMap<std::string> read_link_roles(const SphinxSettings& settings) {
  StringMap<std::string> roles;
  for (const Node mapping : settings.values("extlinks")) {
    for (const Node pair : mapping.children()) {
      const auto role = string_value(pair.field("key"));
      if (role) roles.emplace(*role, string_value(pair.field("value").child(0)).value_or(""));
    }
  }
  return roles;
}

// conf.py may stand beside the folder of the pages, or above it.
void find_sphinx_root(Site& site, const Files& files) {
  const std::string home = site.root;
  for (const std::string_view folder : {"", "source", "src", "..", "../source"}) {
    const auto root = resolve_path(home, folder);
    const auto has_root_page = [&](const std::string& suffix) {
      return files.find(join_path(*root, site.root_page + suffix)) != nullptr;
    };
    if (root && std::ranges::any_of(site.suffixes, has_root_page)) {
      site.root = *root;
      return;
    }
  }
  site.is_partial = true;
}

void add_navigation(Site& site, const Data& entry) {
  if (entry.kind == Data::Kind::string) site.navigation.push_back({entry.text, {site.config, entry.span}});
  for (const Data& item : entry.items) add_navigation(site, item);
}

bool sets_slug_separator(const Data& settings) {
  return std::ranges::any_of(settings["markdown_extensions"].items, [](const Data& extension) {
    return extension["separator"] || extension["toc"]["separator"];
  });
}

}  // namespace

std::optional<Site> read_sphinx_site(const File& conf, const Files& files) {
  static const Regex borrows(R"((?m)^from \S+ import \*|^(?:globals|locals|vars)\(\)|^exec\()");
  const SphinxSettings settings(conf);
  const bool is_sphinx = settings.has("project") || settings.has("extensions") || settings.has("html_theme") ||
                         settings.has("master_doc") || settings.has("root_doc") ||
                         files.find(join_path(folder_of(conf.path()), "index.rst"));
  if (!is_sphinx) return std::nullopt;
  const std::string home(folder_of(conf.path()));
  Site site{.generator = Site::Generator::sphinx, .config = &conf, .root = home};
  site.extensions = settings.strings("extensions");
  site.suffixes = sphinx_suffixes(settings, site);
  site.root_page = settings.string("root_doc", settings.string("master_doc", "index"));
  find_sphinx_root(site, files);
  site.excluded = settings.strings("exclude_patterns");
  site.excludes_more = settings.is_computed("exclude_patterns") || settings.has("include_patterns");
  for (const auto& folder : settings.strings("templates_path")) site.excluded.push_back(folder);
  for (const auto& folder : settings.member("sphinx_gallery_conf", "examples_dirs")) site.excluded.push_back(folder);
  add_folders(site.asset_folders, home, settings.strings("html_static_path"));
  add_folders(site.asset_folders, home, settings.strings("html_extra_path"));
  add_folders(site.generated_folders, site.root, settings.member("sphinx_gallery_conf", "gallery_dirs"));
  add_folders(site.generated_folders, site.root, settings.member("exhale_args", "containmentFolder"));
  if (site.uses("sphinx_gallery")) add_folders(site.generated_folders, site.root, {"auto_examples"});
  if (site.uses("autoapi"))
    add_folders(site.generated_folders, site.root, {settings.string("autoapi_root", "autoapi")});
  if (site.uses("autodoc2")) {
    add_folders(site.generated_folders, site.root, {settings.string("autodoc2_output_dir", "apidocs")});
  }
  site.default_role = settings.string("default_role");
  site.highlight_language = settings.string("highlight_language");
  site.common_text = join(settings.strings("rst_prolog"), "\n") + "\n" + join(settings.strings("rst_epilog"), "\n");
  // A shared package may supply the settings, or some of them under names of its own.
  const bool is_borrowed = borrows.is_in(conf.text().view());
  site.has_intersphinx = is_borrowed || settings.speaks_of("intersphinx") || settings.is_computed("extensions");
  site.excludes_more = site.excludes_more || is_borrowed;
  site.has_own_slugs = settings.has("myst_heading_slug_func");
  site.address = settings.string("html_baseurl");
  site.link_roles = read_link_roles(settings);
  site.inventories = read_inventories(settings, conf);
  return site;
}

std::optional<Site> read_mkdocs_site(const File& config) {
  const Data& settings = config.data().root;
  const auto root = resolve_path(folder_of(config.path()), settings["docs_dir"] ? settings["docs_dir"].text : "docs");
  if (!root) return std::nullopt;
  Site site{.generator = Site::Generator::mkdocs, .config = &config, .root = *root, .suffixes = {".md"}};
  for (const Data& plugin : settings["plugins"].items) {
    const Data& named = plugin.key.empty() && !plugin.items.empty() ? plugin.items.front() : plugin;
    site.extensions.push_back(named.key.empty() ? named.text : named.key);
  }
  site.is_partial = !settings || settings["INHERIT"] || site.uses("gen-files") || site.uses("monorepo") ||
                    site.uses("multirepo") || site.uses("i18n") || site.uses("autoapi") || site.uses("api-autonav") ||
                    !is_one_of(stem_of(config.path()), {"mkdocs", ".mkdocs", "properdocs"}) || site.uses("links") ||
                    site.uses("simple") || site.uses("mkapi") || site.uses("doxy") || site.uses("gallery");
  site.address = settings["site_url"].text;
  site.serves_folders =
      !site.is_partial && !settings["use_directory_urls"] && !site.uses("offline") && !settings["hooks"];
  site.has_own_slugs = settings["INHERIT"] || sets_slug_separator(settings);
  if (site.uses("blog")) add_folders(site.generated_folders, site.root, {"blog/archive", "blog/category"});
  for (const std::string_view key : {"exclude_docs", "not_in_nav", "draft_docs"}) {
    for (const auto pattern : split_words(settings[key].text)) {
      site.excluded.push_back(pattern.starts_with('/') ? std::string(trim(pattern, "/"))
                                                       : "**/" + std::string(trim(pattern, "/")));
    }
  }
  site.excludes_more = site.uses("exclude") || site.uses("awesome") || site.uses("literate-nav") || site.uses("blog");
  if (const Data& theme = settings["theme"]["custom_dir"]) {
    add_folders(site.asset_folders, folder_of(config.path()), {theme.text});
  }
  add_navigation(site, settings[settings["nav"] ? "nav" : "pages"]);
  return site;
}

}  // namespace checkdocs
