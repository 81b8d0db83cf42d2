#include "rules/links/docstring_references.h"

#include "base/parallel.h"
#include "base/path.h"
#include "base/regex.h"
#include "graph/history/history.h"
#include "graph/site/generated.h"
#include "graph/site/labels.h"
#include "graph/site/sites.h"
#include "rules/links/label.h"

namespace checkdocs::rules {
namespace {

// The site that shows the docstrings, if only one can.
const Site* site_of_docstrings(const Docs& docs) {
  const Site* found = nullptr;
  for (const Site& site : docs.view<Sites>().all()) {
    if (!site.config || site.config->role() == Role::test || !(site.uses("autodoc") || site.uses("autoapi"))) continue;
    if (std::exchange(found, &site)) return nullptr;
  }
  return found;
}

// We cannot tell which page shows a docstring, so a relative name may start from any.
Verdict judge_page(const Context& context, const Site& site, std::string_view name) {
  const Files& files = context.docs.files();
  const std::string tail(trim_left(name, "./"));
  for (const auto& suffix : site.suffixes) {
    for (const auto path : files.ending_with(tail + suffix)) {
      if (!name.starts_with('/') || site.name_of_page(path) == tail) return verified({files.find(path), {}});
    }
  }
  const std::string path = join_path(site.root, tail + site.suffixes.front());
  if (site.is_partial || files.is_ignored(path) || files.is_out_of_sight(path) ||
      !why_generated(site, files, {path}).empty())
    return unknown("the site's build may write it");
  Verdict verdict = drifted("`{}` leads to nothing", name).fixed_by("Name a page that exists, or remove the role");
  if (const auto gone = context.code.view<History>().removal_of_path(path)) return std::move(verdict).because(*gone);
  // No inventory of another project has a name with a slash before it.
  if (!name.starts_with('/')) return unknown("it may be another project's, or generated");
  return std::move(verdict).because("there is no " + path);
}

// `words <label>`_ takes the label for an address.
std::optional<Verdict> judge_address(const Context& context, std::string_view target) {
  const Place label = context.docs.view<Labels>().label(target);
  if (!label || !context.docs.files().named(fmt::format("{}.rst", target)).empty()) return std::nullopt;
  return drifted("`{}` leads to nothing", target)
      .because("it is the name of a target, and is read as an address", label)
      .fixed_by(label.file->language() == Language::python ? "Put an underscore before the `>`" : "Use the `ref` role");
}

void judge_file(const Context& context, const Site& site, const File& file, Ledger& ledger) {
  static const Regex role(R"([\s("]:(ref|doc):`(?:[^`<>]+<([\w./-]+)>|([\w./-]+))`)");
  static const Regex hyperlink(R"(\s<([A-Za-z][\w -]*[A-Za-z\d])>`_)");
  const Text& text = file.text();
  const auto is_comment = [&](Span span) { return trim_left(text.line(text.line_of(span.begin))).starts_with('#'); };
  const bool has_roles = contains(text.view(), ":ref:`") || contains(text.view(), ":doc:`");
  for (const Match& match : has_roles ? role.find_all(text.view()) : std::vector<Match>()) {
    const auto name = match[match[2].empty() ? 3 : 2];
    const Span span = text.span_of(name);
    if (is_comment(span)) continue;
    ledger.record({&file, span}, name,
                  match[1] == "doc" ? judge_page(context, site, name)
                                    : judge_label(context, &site, file, Excerpt(name, span.begin)));
  }
  for (const Match& match : contains(text.view(), ">`_") ? hyperlink.find_all(text.view()) : std::vector<Match>()) {
    const Span span = text.span_of(match[1]);
    if (auto verdict = is_comment(span) ? std::nullopt : judge_address(context, match[1]))
      ledger.record({&file, span}, match[1], std::move(*verdict));
  }
}

}  // namespace

void judge_docstring_references(const Context& context, Ledger& ledger) {
  const Site* site = site_of_docstrings(context.docs);
  const auto& files = context.code.files().all();
  parallel_for(site ? files.size() : 0, [&](size_t index) {
    const File& file = *files[index];
    if (file.language() == Language::python && file.role() == Role::product && context.wants(file))
      judge_file(context, *site, file, ledger);
  });
}

}  // namespace checkdocs::rules
