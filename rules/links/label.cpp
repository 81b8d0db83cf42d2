#include "rules/links/label.h"

#include "base/path.h"
#include "base/regex.h"
#include "base/spelling.h"
#include "base/url.h"
#include "graph/history/history.h"
#include "graph/site/generated.h"
#include "graph/site/labels.h"
#include "prose/stance.h"
#include "rules/links/builds.h"

namespace checkdocs::rules {
namespace {

constexpr const char* accepted = "a build that fails on warnings has long accepted it";
constexpr size_t long_label = 16;

// Sphinx's own, and those that extensions make from galleries, notebooks and Doxygen's output.
bool is_generated(std::string_view name, const Site* site) {
  static const Regex of_doxygen(R"((?:class|struct|namespace|group|union|file|dir|exhale|doxid).*|.*_8[a-z]+.*)");
  return is_one_of(name, {"genindex", "modindex", "py-modindex", "search"}) || name.starts_with("sphx_glr_") ||
         contains(name, ".ipynb") || has_placeholder(name) ||
         (site && (site->uses("breathe") || site->uses("exhale")) && of_doxygen.is_all_of(name));
}

// A gallery labels each script by its path, with underscores for slashes.
std::optional<Verdict> judge_gallery_label(const Context& context, const Site* site, std::string_view name) {
  const size_t start = name.find("_plot_");
  if (!site || !site->uses("sphinx_gallery") || !name.starts_with("sphx_glr_") || !name.ends_with(".py") ||
      start == npos)
    return std::nullopt;
  const Files& files = context.docs.files();
  const auto script = name.substr(start + 1);
  if (const auto scripts = files.named(script); !scripts.empty()) return verified({scripts.front(), {}});
  const std::string label = lower(name);
  const auto lead = name.substr(0, start);
  bool is_our_folder = false;
  for (const File* file : files.all()) {
    if (file->language() != Language::python || !contains(name_of(file->path()), "plot_")) continue;
    if (label.ends_with("_" + lower(name_of(file->path())))) return verified({file, {}});
    is_our_folder = is_our_folder || lead.ends_with("_" + std::string(name_of(folder_of(file->path()))));
  }
  if (!is_our_folder ||
      (site->has_intersphinx && context.code.view<History>().removed_paths_ending_with(script).empty()))
    return std::nullopt;
  return drifted("no page has the label `{}`", name)
      .because(fmt::format("the gallery has no {}", script))
      .fixed_by("Name a script that the gallery has, or remove the reference");
}

// Why a name that we cannot find may still resolve; empty if it cannot.
std::string why_open(const Site* site) {
  if (!site || !site->is_sphinx()) return "the page is in no Sphinx site that we know";
  if (site->is_partial) return "the site has pages that are not in this repository";
  return site->has_intersphinx ? "it may be another project's, through intersphinx" : "";
}

bool has_unread_page(const Context& context) {
  return std::ranges::any_of(context.docs.pages(), [](const File* page) {
    return page->language() != Language::svg && page->is_unreadable();
  });
}

// With autosectionlabel, `page:Title`.
bool names_own_section(const Context& context, const Site* site, std::string_view name) {
  if (!site || !site->uses("autosectionlabel") || !contains(name, ':')) return false;
  return std::ranges::any_of(site->suffixes, [&](const std::string& suffix) {
    return context.docs.files().find(join_path(site->root, std::string(before(name, ":")) + suffix)) != nullptr;
  });
}

// The page of the site that a label was likely meant for: only the `doc` role takes a page's name.
const File* page_named(const Context& context, const Site* site, std::string_view name) {
  if (!site || name_parts(name).size() < 2) return nullptr;
  for (const auto& suffix : site->suffixes) {
    for (const auto path : context.docs.files().ending_with(std::string(trim_left(name, "./")) + suffix)) {
      if (site->builds(path)) return context.docs.files().find(path);
    }
  }
  return nullptr;
}

// The words of a sentence, such as "the tuning guide", which were meant as the title of a reference.
bool is_phrase(std::string_view name) {
  const auto words = split_words(name);
  return words.size() > 1 && is_one_of(words.front(), {"the", "this", "our", "here"});
}

Verdict with_guess(Verdict verdict, Place near, std::string_view otherwise) {
  if (!near) return std::move(verdict).fixed_by(std::string(otherwise));
  return std::move(verdict)
      .because(fmt::format("there is `{}`", near.text()), near)
      .fixed_by(fmt::format("If that is the one meant, write `{}`", near.text()));
}

}  // namespace

Verdict judge_label(const Context& context, const File& page, const Excerpt& name) {
  return judge_label(context, context.docs.view<Inclusions>().site_of(page), page, name);
}

Verdict judge_label(const Context& context, const Site* site, const File& page, const Excerpt& name) {
  const auto& labels = context.docs.view<Labels>();
  if (auto verdict = judge_gallery_label(context, site, name.view())) return std::move(*verdict);
  if (is_generated(name.view(), site)) return unknown("the build makes this label");
  if (const Place label = labels.label(name.view())) return verified(label);
  // A label that is made of a title keeps the title's markup.
  std::string plain(name.view());
  const bool has_markup = std::erase_if(plain, [](char c) { return contains("\\`*", c); }) > 0;
  if (const Place label = has_markup ? labels.on_a_page(plain) : Place()) return verified(label);

  Verdict verdict = drifted("no page has the label `{}`", name.view());
  if (const Place comment = labels.malformed(name.view())) {
    return std::move(verdict)
        .because("this would define it, but without a final colon it is a comment", comment)
        .fixed_by("Add the colon to the label");
  }
  if (has_unread_page(context)) return unknown("a page that could not be read may have it");
  constexpr std::string_view fix = "Name a label that exists, or define this one above its section";
  const Place near = labels.nearest_label(name.view());
  const auto removal = labels.removal_of(name.view());
  if (!near && is_doc(page.language()) && is_record_page(page.path(), page.document()) &&
      (removal || has_long_stood(context.docs, page, name.view())))
    return unknown("the page is a record of its time");
  const std::string open = names_own_section(context, site, name.view()) ? ""
                           : contains(name.view(), ':')                  ? "it may be another project's"
                                                                         : why_open(site);
  const File* namesake = page_named(context, site, name.view());
  const Place section = labels.section_titled(name.view());
  const bool is_near_miss =
      (near || namesake || section || is_phrase(name.view()) || labels.is_in_own_style(name.view())) && site &&
      !site->is_partial && !contains(name.view(), ':');
  if (!removal && !open.empty() && !is_near_miss) return unknown(open);
  const bool is_mistyped =
      near && is_near_miss && name.size() >= long_label && edit_distance(name.view(), near.text(), 2) <= 2;
  if (!is_mistyped && site && makes_labels(*site) && (!removal || removal->state > 1))
    return unknown("an extension of the site makes labels");
  if (!is_mistyped && has_passed_strict_builds(context.docs, site, page, name.view(), removal))
    return unknown(accepted);
  if (removal) return with_guess(std::move(verdict).because(*removal), near, fix);
  if (namesake && !near) {
    return std::move(verdict)
        .because("a page has this name, but it is no label", {namesake, {}})
        .fixed_by(fmt::format("Write :doc:`/{}`", site->name_of_page(namesake->path())));
  }
  if (section && !near) {
    return std::move(verdict)
        .because("a section has this title, but no such label", section)
        .fixed_by("Define the label above that section, or name the one that it has");
  }
  return with_guess(std::move(verdict).because("neither a page nor a docstring defines it"), near, fix);
}

Verdict judge_term(const Context& context, const File& page, const Excerpt& name) {
  const auto& labels = context.docs.view<Labels>();
  if (const Place term = labels.term(name.view())) return verified(term);
  if (has_unread_page(context)) return unknown("a page that could not be read may have it");
  const Place near = labels.nearest_term(name.view());
  const Site* site = context.docs.view<Inclusions>().site_of(page);
  const std::string open = why_open(site);
  if (!open.empty() && !near) return unknown(open);
  if (has_passed_strict_builds(context.docs, site, page, name.view(), {})) return unknown(accepted);
  return with_guess(drifted("no glossary has the term `{}`", name.view()).because("no `glossary` directive lists it"),
                    near, "Name a term that exists, or add this one to the glossary");
}

}  // namespace checkdocs::rules
