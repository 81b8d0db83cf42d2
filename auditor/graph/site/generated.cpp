#include "graph/site/generated.h"

#include "base/path.h"
#include "base/regex.h"
#include "base/spelling.h"

namespace checkdocs {
namespace {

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

// The lines of a task runner's or CI's settings that copy or write a file.
struct Copying {
  std::string lines;
};

Copying read_copying(const File& file) {
  static const Regex copies(
      R"(\b(?:cp|ln|mv|rsync|cpy|copy\w*|curl|wget|tee)[ (]| (?:>|-o|--out[\w-]*)[ =]|\b(?:outs?|output) ?[=:]|\bOUTPUT |configure_file)");
  Copying copying;
  for (const auto line : split_lines(file.text().view())) {
    if (copies.is_in(line)) copying.lines.append(line).append("\n");
  }
  return copying;
}

// What writes a file has to name it, or else its folder.
bool is_named_by_build(const Site& site, const Files& files, const std::vector<std::string>& paths) {
  std::string_view absent;
  for (auto folder = folder_of(paths.front()); !files.is_folder(folder); folder = folder_of(folder)) absent = folder;
  // But a script that names a page which the site has in another folder speaks of that one.
  const auto is_mislaid = [&](std::string_view path) {
    if (absent.empty() || site.root.empty() || !is_within(path, absent) || language_of_path(path) > Language::rst)
      return false;
    const auto tail = without_prefix(path.substr(folder_of(absent).size()), "/");
    const bool is_telling = name_parts(stem_of(path)).size() > 2;
    return std::ranges::any_of(files.ending_with(is_telling ? name_of(path) : tail),
                               [&](std::string_view other) { return is_within(other, site.root); });
  };
  // The same holds for a file that is sought too few folders up.
  const auto is_misplaced = [&](std::string_view path) {
    const auto tail = without_prefix(path.substr(folder_of(absent).size()), "/");
    return !absent.empty() && language_of_path(path) > Language::notebook && std::ranges::count(tail, '/') > 1 &&
           files.find(tail);
  };
  if (std::ranges::any_of(paths, is_mislaid) || is_misplaced(paths.front())) return false;
  const auto names_it = [&](std::string_view text) {
    const auto is_named = [&](const std::string& path) {
      // Every folder has an index, so that name alone shows nothing.
      const auto parent = name_of(folder_of(path));
      const bool is_its_own = stem_of(path) != "index" || folder_of(path) == site.root || names_folder(text, parent);
      return !stem_of(path).starts_with('.') && contains(name_of(path), '.') && is_its_own &&
             find_word(text, name_of(path)) != npos;
    };
    return std::ranges::any_of(paths, is_named) || (!absent.empty() && names_folder(text, name_of(absent)));
  };
  return std::ranges::any_of(site.scripts, [&](const File* script) { return names_it(script->text().view()); }) ||
         std::ranges::any_of(site.recipes,
                             [&](const File* recipe) { return names_it(recipe->facts(read_copying).lines); });
}

// What a list of redirects says, less the new addresses where we can tell them.
struct OldAddresses {
  std::string text;
};

OldAddresses read_old_addresses(const File& list) {
  static const Regex server_word(R"(^(?:Redirect\w*|RewriteRule)(?: +(?:\d+|permanent|temp))? +)");
  if (is_one_of(suffix_of(list.path()), {".json", ".py", ".js", ".toml"})) return {std::string(list.text().view())};
  OldAddresses old;
  for (const auto line : split_lines(list.text().view())) {
    const auto entry = trim_left(line, " \t-");
    old.text.append(before(without_prefix(entry.substr(server_word.find(entry)[0].size()), "from: "), " "))
        .append("\n");
  }
  return old;
}

struct Builder {
  bool makes_folders = false;
};

Builder read_builder(const File& file) {
  static const Regex choice(R"((?m)^[^#\n]*(?:-[bM] +|builder: *["']?|make .*)(?:dirhtml|htmldir))");
  // Sphinx's own Makefile offers every builder.
  return {file.language() != Language::make && !file.path().ends_with(".bat") && choice.is_in(file.text().view())};
}

// A diagram's description, or a page in a format that a converter reads.
bool has_source_beside(std::string_view path, const Files& files) {
  static const auto of_pictures = split_words(".dot .gv .puml .mmd .drawio .d2 .tex .gp .tape");
  static const auto of_pages = split_words(".Rmd .py .org .adoc .jl");
  const std::string stem(without_suffix(path, suffix_of(path)));
  return std::ranges::any_of(language_of_path(path) <= Language::notebook ? of_pages : of_pictures,
                             [&](std::string_view suffix) { return files.find(stem + std::string(suffix)); });
}

}  // namespace

std::string why_generated(const Site& site, const Files& files, const std::vector<std::string>& paths) {
  const std::string& path = paths.front();
  const auto holds_it = [&](const std::string& folder) { return is_within(path, folder); };
  if (std::ranges::any_of(site.generated_folders, holds_it) || (site.is_sphinx() && is_written_by_sphinx(path)) ||
      files.is_ignored(folder_of(path))) {
    return "the site's build writes it";
  }
  if (is_within(path, site.root) && !site.root.empty() && has_source_beside(path, files))
    return "the site's build may make it from the source beside it";
  return is_named_by_build(site, files, paths) ? "a script of the site may write it" : "";
}

bool is_in_output_folder(const Files& files, std::string_view path) {
  static const Regex output(
      R"((?i)[_.]?(?:(?:\w+[-_])?api(?:[-_]?(?:docs?|ref|reference))?|reference|(?:auto[-_]?)?gen(?:erated)?|auto\w*summary|)"
      R"(doxy\w*|html|build|site|stubs|htmlcov|coverage))");
  for (auto folder = folder_of(path); !files.is_folder(folder); folder = folder_of(folder)) {
    if (output.is_all_of(name_of(folder))) return true;
  }
  return false;
}

bool is_built_strictly(const Site& site) {
  static const Regex sphinx(
      R"((?m)^[^#\n]*(?:(?i:sphinx)[^#\n]*[\s"'=](?:-[a-zA-Z]*W[a-zA-Z]?\b|--fail-on-warning)|fail_on_warning: *[Tt]rue))");
  static const Regex mkdocs(R"((?m)^[^#\n]*mkdocs[^#\n]*--strict|^strict: *true)");
  const auto is_strict = [&](const File* file) {
    return file && (site.is_sphinx() ? sphinx : mkdocs).is_in(file->text().view());
  };
  return is_strict(site.config) || std::ranges::any_of(site.recipes, is_strict);
}

bool is_redirected(const Site& site, const Files& files, std::string_view address) {
  const auto name = without_suffix(trim(address, "./"), ".html");
  if (!site.config || name.empty()) return false;
  // A page that still exists is named as a new address, or by the navigation.
  for (const char* suffix : {".md", ".rst"}) {
    const auto pages = files.ending_with(std::string(name) + suffix);
    const auto is_at_top = [&](std::string_view page) { return site.name_of_page(page) == name; };
    if (contains(name, '/') ? !pages.empty() : std::ranges::any_of(pages, is_at_top)) return false;
  }
  const auto keeps_it = [&](const File* list) { return find_word(list->facts(read_old_addresses).text, name) != npos; };
  if (std::ranges::any_of(site.redirect_lists, keeps_it)) return true;
  const auto settings = site.config->text().view();
  return contains(settings, "redirect") && find_word(settings, name) != npos &&
         files.ending_with(std::string(name) + ".md").empty();
}

bool rewrites_pages(const Site& site) {
  static const Regex hook(R"(source-read|doctree-(?:read|resolved)|add_(?:post_)?transform)");
  return std::ranges::any_of(site.scripts, [](const File* script) { return hook.is_in(script->text().view()); });
}

bool makes_labels(const Site& site) {
  static const Regex hook(R"(anonlabels|note_hyperlink_target|note_explicit_target)");
  return std::ranges::any_of(site.scripts, [](const File* script) { return hook.is_in(script->text().view()); });
}

bool is_taken_by_build(const Site& site, const File& page) {
  const auto names_it = [&](std::string_view text) { return find_word(text, name_of(page.path())) != npos; };
  const auto copies_it = [&](const File* file) { return names_it(file->facts(read_copying).lines); };
  return std::ranges::any_of(site.scripts, copies_it) || std::ranges::any_of(site.recipes, copies_it);
}

bool is_built_as_folders(const Site& site) {
  const auto chooses_it = [](const File* file) { return file->facts(read_builder).makes_folders; };
  return std::ranges::any_of(site.scripts, chooses_it) || std::ranges::any_of(site.recipes, chooses_it);
}

bool runs_apidoc(const Site& site) {
  return std::ranges::any_of(site.scripts,
                             [](const File* script) { return contains(script->text().view(), "apidoc"); });
}

}  // namespace checkdocs
