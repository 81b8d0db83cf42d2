#include "graph/site/inclusions.h"

#include <set>

#include "base/data.h"
#include "base/path.h"
#include "base/regex.h"
#include "prose/references.h"

namespace checkdocs {
namespace {

template <typename Edges>
std::vector<const File*> reachable(const Edges& edges, std::vector<const File*> found) {
  std::unordered_set<const File*> seen(found.begin(), found.end());
  for (size_t index = 0; index < found.size(); ++index) {
    const auto* targets = lookup(edges, found[index]);
    if (!targets) continue;
    for (const File* target : *targets) {
      if (seen.insert(target).second) found.push_back(target);
    }
  }
  return found;
}

// nbsphinx shows a notebook from outside the site where a `.nblink` file stands.
const File* notebook_of(const File& link, const Files& files) {
  static const Regex setting(R"re("path"\s*:\s*"([^"]+)")re");
  const auto path = resolve_path(folder_of(link.path()), setting.find(link.text().view())[1]);
  return path ? files.find(*path) : nullptr;
}

// By a template engine, a plugin or an MDX import.
struct OtherIncludes {
  bool exist = false;
  std::vector<std::string_view> pages;
};

OtherIncludes find_other_includes(const File& page) {
  static const Regex include(
      R"((?m)\{%-?\s*include|\{!.*!\}|\{\{[#<%]\s*include|^-+8<-+$|^import .*\.mdx?['"]|<!--\s*@include)");
  static const Regex named(R"((?:\{[!*]>?|\{%-?\s*include[\w-]*|\{\{\s*#include)\s*["']?([\w./-]+\.mdx?)\b)");
  OtherIncludes includes{page.language() == Language::markdown && include.is_in(page.text().view())};
  if (!includes.exist) return includes;
  // What a fence includes is code, and has no headings; a code span only speaks of including.
  std::string text(page.text().view());
  for (const Block& block : page.document().blocks) {
    if (block.kind == Block::Kind::code) text.replace(block.span.begin, block.span.size(), block.span.size(), ' ');
    for (const Inline& mark : block.inlines) {
      const Span span = mark.kind == Inline::Kind::code ? block.text.source(mark.range) : Span();
      text.replace(span.begin, span.size(), span.size(), ' ');
    }
  }
  includes.exist = include.is_in(text);
  for (const Match& match : named.find_all(page.text().view())) includes.pages.push_back(match[1]);
  return includes;
}

}  // namespace

std::vector<std::string> bases_of(std::string_view page, const Site* site, std::string_view path, bool is_snippet) {
  if (path.starts_with('/')) return {site ? site->root : ""};
  if (!is_snippet || !site || !site->config) return {std::string(folder_of(page))};
  const auto home = folder_of(site->config->path());
  std::vector<std::string> bases{std::string(home), "", site->root, std::string(folder_of(page))};
  const auto add = [&](const Data& folder) {
    if (auto base = resolve_path(home, folder.text)) bases.push_back(std::move(*base));
  };
  for (const Data& extension : site->config->data().root["markdown_extensions"].items) {
    const Data& folders = extension["pymdownx.snippets"]["base_path"];
    if (folders) add(folders);
    std::ranges::for_each(folders.items, add);
  }
  return bases;
}

Inclusions::Inclusions(const Docs& docs) : sites_(docs.view<Sites>()) {
  const Files& files = docs.files();
  std::set<std::pair<const File*, const File*>> connected;
  const auto connect = [&](const File* home, const File* part) {
    if (!connected.emplace(home, part).second) return;
    parts_[home].push_back(part);
    homes_[part].push_back(home);
  };
  for (const File* file : files.all()) {
    const File* real = file->entry().kind == Entry::Kind::symlink ? files.find(file->path()) : nullptr;
    if (file->path().ends_with(".nblink")) real = notebook_of(*file, files);
    if (real) connect(file, real);
  }
  for (const File* page : docs.pages()) {
    const auto find_part = [&](std::string_view target, bool is_snippet) -> const File* {
      for (const auto& base : bases_of(page->path(), sites_.of(page->path()), target, is_snippet)) {
        const auto path = resolve_path(base, target);
        if (const File* part = path ? files.find(*path) : nullptr) return part;
      }
      return nullptr;
    };
    const OtherIncludes& others = page->facts(find_other_includes);
    if (others.exist || !page->document().problem.empty()) incomplete_.insert(page);
    for (const auto target : others.pages) {
      if (const File* part = find_part(target, true)) connect(page, part);
    }
    for (const Reference& reference : page->facts(read_references).all) {
      const bool is_snippet = reference.kind == Reference::Kind::snippet;
      const auto target = reference.target.view();
      if ((reference.kind != Reference::Kind::include && !is_snippet) || target.starts_with('<')) continue;
      const File* part = find_part(target, is_snippet);
      if (part) connect(page, part);
      if (!part) incomplete_.insert(page);
    }
  }
}

std::vector<const File*> Inclusions::homes_of(const File& page) const { return reachable(homes_, {&page}); }

std::vector<const File*> Inclusions::neighbours_of(const File& page) const { return reachable(parts_, homes_of(page)); }

const Site* Inclusions::site_of(const File& page) const {
  for (const File* home : homes_of(page)) {
    if (const Site* site = sites_.of(home->path())) return site;
  }
  return nullptr;
}

}  // namespace checkdocs
