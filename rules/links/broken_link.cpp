// A link or picture whose file is not there: in this repository, by a path or by its address on the forge, or in a
// repository given with --link. Or one whose markup makes no link.
#include "base/path.h"
#include "base/url.h"
#include "graph/history/history.h"
#include "graph/project/provenance.h"
#include "graph/site/doxygen.h"
#include "graph/site/generated.h"
#include "graph/site/habits.h"
#include "graph/site/labels.h"
#include "graph/word_index.h"
#include "rules/links/destination.h"
#include "rules/links/label.h"
#include "rules/links/markup.h"

namespace checkdocs::rules {
namespace {

// MyST looks a target that is not a file up among its labels and objects.
std::optional<Verdict> judge_as_name(const Context& context, const File& page, const Link& link,
                                     const Destination& destination) {
  const Site* site = context.docs.view<Inclusions>().site_of(page);
  const auto name = link.target.view();
  const bool is_myst = site && site->is_sphinx() && page.language() != Language::rst && !link.is_html;
  if (!is_myst || link.kind != Link::Kind::link || !split_url(name).is_relative()) return std::nullopt;
  if (const Place label = context.docs.view<Labels>().label(name)) return verified(label);
  if (name.starts_with("www.") || contains(name, '/') || contains(name, '#') ||
      language_of_path(name) != Language::other)
    return std::nullopt;
  const auto was_page = [&](const std::string& path) {
    return is_doc(language_of_path(path)) && context.code.view<History>().removal_of_path(path);
  };
  const auto& words = context.code.view<WordIndex>();
  const bool is_defined = (words.uses(name) & use::definition) != 0;
  if (!contains(name, '.') && !(is_defined && is_upper(name.front())) &&
      std::ranges::any_of(destination.paths, was_page))
    return std::nullopt;
  if (contains(name, '.') || words.is_alive(name)) return unknown("it may name an object of the code");
  return judge_label(context, page, link.target);
}

// `table[i](x)` becomes a link by accident, and was never meant to name a file.
bool is_call(const File& page, const Link& link) {
  const auto before_target = page.text().view().substr(0, link.target.source().begin);
  const size_t open = before_target.ends_with("](") ? before_target.rfind('[') : npos;
  const bool follows_name =
      open != npos && open > 0 && (is_word_char(before_target[open - 1]) || before_target[open - 1] == ']');
  return follows_name && link.target.view().find_first_of("./") == npos;
}

// Only a site serves a page without its suffix.
std::optional<Verdict> judge_suffix(const Context& context, const File& page, const Link& link,
                                    const Destination& destination) {
  const Docs& docs = context.docs;
  if (!omits_suffix(destination) || docs.view<Inclusions>().site_of(page) || docs.view<DoxygenPages>().contains(page) ||
      destination.written.ends_with('/') ||
      (page.path() != "README.md" && !docs.view<Habits>().is_written_for_forge(page))) {
    return std::nullopt;
  }
  return drifted("`{}` leads to nothing", link.target.view())
      .because(fmt::format("there is {}, and the forge needs its suffix", destination.file->path()))
      .replace_with(std::string(destination.written).append(suffix_of(destination.file->path())),
                    Place{&page, link.target.source(destination.written)});
}

// Doxygen also looks for a page from the root, but the forge does not.
std::optional<Verdict> judge_path_from_root(const Context& context, const File& page, const Link& link,
                                            const Destination& destination) {
  const Docs& docs = context.docs;
  if (!starts_from_root(destination) || !docs.view<DoxygenPages>().contains(page) ||
      docs.view<Inclusions>().homes_of(page).size() > 1 || !docs.view<Habits>().starts_from_itself(page)) {
    return std::nullopt;
  }
  return drifted("`{}` leads to nothing on the forge", link.target.view())
      .because(fmt::format("there is no {}; the page's other links start from the page", destination.paths.front()))
      .replace_with(relative_path(destination.base, destination.file->path()),
                    Place{&page, link.target.source(destination.written)});
}

// Sphinx leaves the address of an RST hyperlink as it is, and the site has no sources beside its pages.
std::optional<Verdict> judge_source_as_address(const Context& context, const File& page, const Link& link,
                                               const Destination& destination) {
  if (page.language() != Language::rst || link.kind != Link::Kind::link || !destination.file ||
      destination.form != Destination::Form::source || lower(stem_of(page.path())) == "readme") {
    return std::nullopt;
  }
  const Site* site = context.docs.view<Sites>().of(page.path());
  if (!site || !site->is_sphinx() || site->is_partial || site->root.empty() || site->uses("nbsphinx") ||
      !site->builds(page.path()) || !site->builds(destination.file->path()) ||
      context.docs.view<Habits>().is_written_for_forge(page) || rewrites_pages(*site)) {
    return std::nullopt;
  }
  return drifted("`{}` leads to nothing in the built site", link.target.view())
      .because("Sphinx does not turn the source's name in a hyperlink into its page's")
      .fixed_by(fmt::format("Write :doc:`{}`", without_suffix(destination.written, suffix_of(destination.written))));
}

Verdict judge(const Context& context, const File& page, const Link& link, const Destination& destination) {
  for (const auto judge_reading : {judge_suffix, judge_path_from_root, judge_source_as_address}) {
    if (auto verdict = judge_reading(context, page, link, destination)) return std::move(*verdict);
  }
  if (destination.state != Destination::State::found) {
    if (is_call(page, link)) return unknown("it reads as a call, not as a link");
    if (auto verdict = judge_as_name(context, page, link, destination)) return std::move(*verdict);
  }
  return judge_destination(context, page, link.target, destination);
}

void judge_roles(const Context& context, const File& page, const Destinations& destinations, Ledger& ledger) {
  const Site* site = context.docs.view<Inclusions>().site_of(page);
  if (!site || site->link_roles.empty()) return;
  for (const Block& block : page.document().blocks) {
    for (const Inline& mark : block.inlines) {
      const Destination destination = mark.role.empty() ? Destination() : destinations.of(page, mark);
      if (destination.state == Destination::State::elsewhere) continue;
      ledger.record({&page, mark.target.source()}, mark.target.view(),
                    judge_destination(context, page, mark.target, destination));
    }
  }
}

void run(const Context& context, Ledger& ledger) {
  const Destinations destinations(context.docs, context.probes);
  context.each_page([&](const File& page) {
    if (is_specimen(page)) return;
    judge_markup(context, page, ledger);
    judge_roles(context, page, destinations, ledger);
    for (const Link& link : page.document().links) {
      if (auto verdict = judge_spelling(context, page, link)) {
        record_link(context, page, link, std::move(*verdict), ledger);
        continue;
      }
      const Destination destination = destinations.of(page, link);
      if (destination.state == Destination::State::elsewhere || link.target.view().starts_with('#')) continue;
      record_link(context, page, link, judge(context, page, link, destination), ledger);
    }
  });
}

}  // namespace

extern const Rule broken_link{.id = "broken-link",
                              .family = "links",
                              .severity = Severity::warning,
                              .summary = "A link or picture leads to a file that does not exist",
                              .run = run};

}  // namespace checkdocs::rules
