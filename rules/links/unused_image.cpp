// A picture among the docs that no file names.
#include <array>
#include <map>
#include <set>

#include "base/parallel.h"
#include "base/path.h"
#include "base/regex.h"
#include "base/url.h"
#include "graph/project/provenance.h"
#include "graph/site/destinations.h"
#include "rules/rule.h"

namespace checkdocs::rules {
namespace {

// A name is known by its last word, without its suffix: then a space needs no care, and the SVG that a used PNG was
// made from counts as used.
std::string key_of(std::string_view stem) {
  stem = without_suffix(without_suffix(stem, ".excalidraw"), ".drawio");
  const size_t gap = stem.find_last_of(" \t\n/\\\"'`()[]<>{}=:,;*|");
  return lower(gap == npos ? stem : stem.substr(gap + 1));
}

struct Mentions {
  StringSet keys;
  std::vector<std::pair<std::string, std::string>> patterns;  // what is before and after the field of `a_{b}_c.png`
  bool computes_names = false;                                // as in `*.png` or `{name}.png`
};

Mentions read_mentions(const File& file) {
  static const Regex suffix(R"((?i)\.(?:png|jpe?g|gif|svg|webp|pdf)\b|\.\*)");
  static const Regex with_field(R"(([\w-]*)(?:\$?\{+[^{}\n]*\}+|%[sd]|\*)([\w-]*)$)");
  constexpr size_t longest = 255;
  constexpr size_t shortest_pattern = 4;
  const auto text = file.text().view();
  Mentions mentions;
  for (const Match& match : suffix.find_all(text)) {
    const size_t end = file.text().span_of(match[0]).begin;
    const size_t size = std::min(end, longest);
    std::string key = key_of(percent_decode(text.substr(end - size, size)));
    const auto lead = after_last(text.substr(end - size, size), "/");
    const Match field = lead.find_first_of("}%*") == npos ? Match() : with_field.find(lead);
    if (field[1].size() + field[2].size() >= shortest_pattern)
      mentions.patterns.emplace_back(lower(field[1]), lower(field[2]));
    if (key.empty() && match[0] != ".*") mentions.computes_names = true;
    if (key != key_of(stem_of(file.path())) || file.language() != Language::svg) mentions.keys.insert(std::move(key));
  }
  return mentions;
}

// A built site that was committed has the pictures of its generator's theme.
bool is_in_built_site(const File& file, const Files& files) {
  for (auto folder = folder_of(file.path()); !folder.empty(); folder = folder_of(folder)) {
    const auto has = [&](const char* name) { return files.find(join_path(folder, name)) != nullptr; };
    const bool is_beside = folder == folder_of(file.path());
    if ((has("doxygen.css") && (is_beside || has("index.html"))) || has("searchindex.js") ||
        has("search/search_index.json"))
      return true;
  }
  return files.find("searchindex.js") != nullptr;
}

bool is_picture_for_docs(const File& file, const Sites& sites) {
  if (!is_one_of(lower(suffix_of(file.path())), {".png", ".jpg", ".jpeg", ".gif", ".svg", ".webp"})) return false;
  if (file.role() == Role::vendored || file.role() == Role::test || is_specimen(file)) return false;
  // Browsers and themes ask for these by convention, and a project keeps its logos and cards for others to use.
  const std::string name = lower(file.path());
  static const Regex kept("icon|logo|social|banner|brand|badge|sponsor|avatar|artwork|versioned_");
  // Some programs save a document as a folder.
  static const Regex in_bundle(R"(\.(?:key|pages|graffle|sketch|rtfd|docset|xcassets|imageset|app)/)");
  // A talk, or the results of some year, is kept as it was.
  static const Regex in_archive(R"((?:^|[/_-])(?:20[0-3]\d(?:[_-][^/]*)?|slides|talks?|presentations?|archived?)/)");
  if (kept.is_in(name) || in_bundle.is_in(name) || in_archive.is_in(name)) return false;
  const auto folders = split(folder_of(name), "/");
  const Site* site = sites.of(file.path());
  return (site && !site->root.empty()) || holds(folders, "docs") || holds(folders, "doc");
}

bool is_text(const File& file) {
  return file.language() != Language::other || name_of(file.path()).starts_with("Doxyfile") ||
         file.path().ends_with("_t") ||
         is_one_of(name_of(file.path()), {"BUCK", "BUILD", "TARGETS", "README", "Jamfile", "SConscript"}) ||
         is_one_of(suffix_of(file.path()), {".txt", ".tex", ".xml", ".adoc", ".dox", ".htm", ".qmd", ".Rmd", ".less",
                                            ".webmanifest", ".qbk", ".org", ".textile", ".typ", ".texi"});
}

// Takes out the pictures that these files name.
void drop_used(std::vector<const File*>& pictures, const std::vector<const File*>& files, Ledger& ledger) {
  if (pictures.empty()) return;
  parallel_for(files.size(), [&](size_t index) { files[index]->facts(read_mentions); });
  StringMap<const File*> users;
  std::vector<const File*> computing;
  std::set<std::pair<std::string, std::string>> patterns;
  for (const File* file : files) {
    const Mentions& mentions = file->facts(read_mentions);
    for (const auto& key : mentions.keys) users.emplace(key, file);
    patterns.insert(mentions.patterns.begin(), mentions.patterns.end());
    if (mentions.computes_names || file->language() == Language::yaml) computing.push_back(file);
  }
  std::erase_if(pictures, [&](const File* picture) {
    if (const auto* user = lookup(users, key_of(stem_of(picture->path())))) {
      ledger.record({picture, {}}, picture->path(), verified({*user, {}}));
      return true;
    }
    const std::string stem = lower(stem_of(picture->path()));
    const auto fits = [&](const auto& ends) { return stem.starts_with(ends.first) && stem.ends_with(ends.second); };
    return std::ranges::any_of(patterns, fits) || std::ranges::any_of(computing, [&](const File* file) {
             return find_word(file->text().view(), stem_of(picture->path())) != npos;
           });
  });
}

// What a script or a drawing's source beside it makes, alone or as one of a series, would only be made again.
bool is_made_from_neighbour(const File& picture, const Files& files) {
  const auto path = without_suffix(picture.path(), suffix_of(picture.path()));
  const auto series = path.substr(0, path.find_last_not_of("0123456789_-") + 1);
  return std::ranges::any_of(std::array{".tex", ".py", ".sh", ".dot", ".gv", ".puml", ".mmd", ".gp"}, [&](auto suffix) {
    return files.find(std::string(path) + suffix) || files.find(std::string(series) + suffix);
  });
}

// Another size or shade of a used picture is its original, or is chosen by a theme.
void drop_renditions(std::vector<const File*>& unused, const std::vector<const File*>& all) {
  static const Regex rendition(
      R"((?i)^(.+?)[._@-](?:full|orig(?:inal)?|source|raw|large|big|small|thumb|hi-?res|dark|light|\dx|\d+x\d+)$)");
  const std::set<const File*> idle(unused.begin(), unused.end());
  std::set<std::string_view> used;
  for (const File* picture : all) {
    if (!idle.contains(picture)) used.insert(stem_of(picture->path()));
  }
  std::erase_if(unused,
                [&](const File* picture) { return used.contains(rendition.find(stem_of(picture->path()))[1]); });
}

// A folder whose pictures are nearly all unused is a store for some other site, or is shown whole.
void drop_collections(std::vector<const File*>& unused, const std::vector<const File*>& all) {
  constexpr size_t fewest = 8;
  const auto count_by_folder = [](const std::vector<const File*>& pictures) {
    std::map<std::string_view, size_t> counts;
    for (const File* picture : pictures) ++counts[folder_of(picture->path())];
    return counts;
  };
  const auto idle = count_by_folder(unused);
  const auto total = count_by_folder(all);
  std::erase_if(unused, [&](const File* picture) {
    const auto folder = folder_of(picture->path());
    return idle.at(folder) >= fewest && idle.at(folder) * 2 > total.at(folder);
  });
}

void run(const Context& context, Ledger& ledger) {
  const auto& sites = context.docs.view<Sites>();
  std::vector<const File*> pictures;
  std::vector<const File*> others;
  for (const File* file : context.docs.files().all()) {
    const bool is_picture = is_picture_for_docs(*file, sites) && !is_in_built_site(*file, context.docs.files());
    if (is_picture) pictures.push_back(file);
    if (!is_doc(file->language()) && is_text(*file)) others.push_back(file);
  }
  if (std::ranges::none_of(pictures, [&](const File* picture) { return context.wants(*picture); })) return;
  const std::vector<const File*> all = pictures;
  drop_used(pictures, context.docs.pages(), ledger);
  drop_used(pictures, others, ledger);
  drop_collections(pictures, all);
  drop_renditions(pictures, all);
  std::erase_if(pictures, [&](const File* picture) { return is_made_from_neighbour(*picture, context.docs.files()); });
  const auto is_unreadable = [](const File* file) { return file->is_unreadable(); };
  if (pictures.empty() || std::ranges::any_of(context.docs.pages(), is_unreadable)) return;
  for (const File* picture : pictures) {
    ledger.record({picture, {}}, picture->path(),
                  drifted("nothing uses `{}`", picture->path())
                      .because("no page, setting or source file names it")
                      .fixed_by("Show it on a page, or delete it"));
  }
}

}  // namespace

extern const Rule unused_image{.id = "unused-image",
                               .family = "links",
                               .severity = Severity::info,
                               .summary = "No page uses a picture that is kept with the docs",
                               .run = run};

}  // namespace checkdocs::rules
