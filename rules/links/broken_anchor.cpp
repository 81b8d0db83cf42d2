// A link whose page exists, and has no heading or anchor for what follows the `#`.
#include "base/path.h"
#include "base/spelling.h"
#include "base/typos.h"
#include "base/url.h"
#include "graph/history/past_text.h"
#include "graph/project/provenance.h"
#include "graph/site/doxygen.h"
#include "graph/site/fragments.h"
#include "graph/site/habits.h"
#include "graph/site/labels.h"
#include "graph/site/readings.h"
#include "graph/site/translations.h"
#include "graph/word_index.h"
#include "prose/stance.h"
#include "rules/links/destination.h"
#include "rules/links/objects.h"

namespace checkdocs::rules {
namespace {

std::string letters_of(std::string_view fragment) {
  std::string letters(fragment);
  std::erase_if(letters, [](char c) { return c > 0 && !is_letter(c) && !is_digit(c); });
  return letters;
}

// The heading that differs only in punctuation, or else the one that is clearly the closest.
const Slug* likely_heading(const PageFragments& fragments, const std::string& wanted) {
  constexpr size_t most_headings = 2000;
  if (fragments.headings.size() > most_headings) return nullptr;
  const Slug* best = nullptr;
  size_t least = wanted.size() / 4 + 1;
  for (const Slug& heading : fragments.headings) {
    const size_t distance = edit_distance(wanted, letters_of(heading.name), least);
    if (distance >= least) continue;
    least = distance;
    best = &heading;
  }
  return best;
}

Verdict explain(const File& page, const Link& link, const File& target, const PageFragments& fragments) {
  const auto written = split_url(link.target.view()).fragment;
  const std::string wanted = letters_of(lower_case(percent_decode(written)));
  Verdict verdict = drifted("`{}` leads to no heading or anchor", link.target.view());
  verdict.evidence.push_back({fmt::format("nothing in {} gives `#{}`", target.path(), written)});
  const Slug* heading = likely_heading(fragments, wanted);
  if (!heading) return std::move(verdict).fixed_by("Name a heading that the page has, or drop the `#` part");
  const bool is_sure = letters_of(heading->name) == wanted;
  if (is_sure && is_literal(page, link.target, written)) {
    verdict.replacements.push_back({Place{&page, link.target.source(written)}, heading->name});
  }
  return std::move(verdict)
      .because(fmt::format("this heading gives `#{}`", heading->name), {&target, heading->span})
      .fixed_by(fmt::format("{} `#{}`", is_sure ? "Write" : "If that is the one meant, write", heading->name));
}

// The all-contributors bot links each badge to a made-up fragment, for the sake of its tooltip.
bool is_badge(const File& page, const Link& link) {
  if (!link.is_html || !link.target.view().starts_with('#')) return false;
  const auto lead = page.text().view().substr(0, link.target.source().begin);
  constexpr std::string_view marker = "ALL-CONTRIBUTORS-LIST:";
  return contains(lead, marker) && after_last(lead, marker).starts_with("START");
}

// The Markdown headings in ever older versions of each page, by their letters. A view of the docs.
class FormerHeadings {
 public:
  explicit FormerHeadings(const Docs& docs) : timeline_(*docs.code().source().timeline) {}

  bool gave(const File& page, std::string_view fragment) const {
    return by_page_.get(page.path(), [&] { return read(page.path()); }).contains(letters_of(fragment));
  }

 private:
  StringSet read(const std::string& path) const {
    constexpr size_t oldest = 1024;
    const size_t length = timeline_.length(oldest + 1);
    StringSet headings;
    for (size_t state = 1; state < length; state *= 4) {
      const Text text = past_text(timeline_, state, path).value_or(Text());
      for (const auto line : split_lines(text.view())) {
        if (line.starts_with('#')) headings.insert(letters_of(lower_case(line)));
      }
    }
    return headings;
  }

  const Timeline& timeline_;
  LazyMap<StringSet> by_page_;
};

// Anything may supply a fragment there, but hardly a slip for a heading of the page, or one that it used to give.
Verdict judge_in_open_page(const Context& context, const File& page, const Link& link, const File& target,
                           const PageFragments& fragments) {
  const std::string fragment = fragment_key(split_url(link.target.view()).fragment);
  const Slug* heading = likely_heading(fragments, letters_of(fragment));
  const bool is_respelled = heading && letters_of(heading->name) == letters_of(fragment);
  if (is_respelled ? !fragments.has_own_slugs && name_parts(heading->name).size() > 2
                   : heading && is_typo_of(fragment, heading->name))
    return explain(page, link, target, fragments);
  if (is_respelled || (!heading && !context.has_base) || !context.docs.view<FormerHeadings>().gave(target, fragment)) {
    return unknown(fragments.why_open);
  }
  Verdict verdict = explain(page, link, target, fragments).because("the page once had such a heading");
  verdict.only_if_new = !heading;
  return verdict;
}

// Why a site may make a fragment that we cannot find; empty if it cannot.
std::string why_site_may_supply(const Context& context, const File& target, const PageFragments& fragments,
                                const std::string& fragment) {
  const Site* site = context.docs.view<Inclusions>().site_of(target);
  const bool may_be_joined = !site || site->generator == Site::Generator::other;
  if (may_be_joined && context.docs.view<Habits>().is_in_joined_page(target, fragment))
    return "the pages of this folder are published as one";
  if (!site) return {};
  const Slug* heading = likely_heading(fragments, letters_of(fragment));
  const bool is_respelled = heading && letters_of(heading->name) == letters_of(fragment);
  if (is_respelled && fragments.has_own_slugs) return "the site spells the fragments of headings in its own way";
  if ((heading && !is_respelled) || !context.docs.view<Habits>().lacks_many_fragments(target)) return {};
  if (!heading && context.docs.view<FormerHeadings>().gave(target, fragment)) return {};
  return "many links into this page fail, so something that we don't know must make its anchors";
}

// In MyST and Doxygen `#name` may be any label, page or object of the project.
std::optional<Verdict> judge_as_name(const Context& context, const File& page, std::string_view name) {
  const Docs& docs = context.docs;
  const bool is_doxygen = docs.view<DoxygenPages>().contains(page);
  const bool is_myst = docs.view<Fragments>().of(page).is_sphinx && page.language() != Language::rst;
  if (!is_myst && !is_doxygen) return std::nullopt;
  const std::string fragment = fragment_key(name);
  if (const Place label = docs.view<Labels>().label(fragment)) return verified(label);
  if (is_doxygen && docs.view<DoxygenPages>().defines(name)) return verified({}, "a Doxygen command gives it");
  Destination sibling;
  if (is_myst) add_page(sibling, folder_of(page.path()), name, docs.view<Inclusions>().site_of(page));
  if (find_any(sibling, docs.files(), false)) return verified({sibling.file, {}});
  const auto& words = context.code.view<WordIndex>();
  const bool is_symbol = name != fragment && (is_doxygen ? words.is_alive(name) : (words.uses(name) & use::definition));
  if (is_symbol || contains(fragment, "::") || contains(fragment, '.'))
    return unknown("it may name an object of the code");
  return std::nullopt;
}

// Where a target can be read in several ways, or has a version in the page's language, any of them may have it.
Place find_in_other_readings(const Docs& docs, const File& page, const Destination& destination,
                             const std::string& fragment) {
  const Files& files = docs.files();
  std::vector<const File*> others{version_for(page, *destination.file, files)};
  for (const auto& path : destination.paths)
    others.push_back(files.is_folder(path) ? front_page_of(files, path) : files.find(path));
  for (const File* other : others) {
    if (!other || other->language() > Language::notebook) continue;
    if (const Place* place = lookup(docs.view<Fragments>().of(*other).places, fragment)) return *place;
  }
  return {};
}

Verdict judge(const Context& context, const File& page, const Link& link, const Destination& destination) {
  const File& target = *destination.file;
  const Url url = split_url(link.target.view());
  const std::string fragment = fragment_key(url.fragment);
  const PageFragments& fragments = context.docs.view<Fragments>().of(target);
  if (const Place* place = lookup(fragments.places, fragment)) return verified(*place);
  if (fragment.empty() || fragments.may_supply(fragment)) return unknown("the renderer may supply it");
  if (has_placeholder(fragment) || is_badge(page, link)) return unknown("it is a placeholder");
  if (!fragments.why_open.empty()) return judge_in_open_page(context, page, link, target, fragments);

  if (is_record_page(page.path(), page.document()) &&
      (!url.is_relative() || (&target != &page && !likely_heading(fragments, letters_of(fragment))))) {
    return unknown("the page is a record of its time");
  }
  if (const Place place = find_in_other_readings(context.docs, page, destination, fragment)) return verified(place);
  if (auto verdict = url.path.empty() && !link.is_html ? judge_as_name(context, page, url.fragment) : std::nullopt)
    return std::move(*verdict);
  if (!destination.why.empty() && !likely_heading(fragments, letters_of(fragment)) &&
      !context.docs.view<FormerHeadings>().gave(target, fragment)) {
    return unknown(destination.why);
  }
  if (auto why = why_site_may_supply(context, target, fragments, fragment); !why.empty())
    return unknown(std::move(why));
  return explain(page, link, target, fragments);
}

// The entry of an object has its whole name for a fragment, whether the page is written or generated.
std::optional<Verdict> judge_as_object(const Context& context, const File& page, const Link& link,
                                       const Destination& destination) {
  const auto target = link.target.view();
  const auto name = without_prefix(split_url(target).fragment, "module-");
  if (destination.state == Destination::State::elsewhere || destination.state == Destination::State::missing ||
      !contains(name, '.') || contains(target, "/stable/") || is_record_page(page.path(), page.document()))
    return std::nullopt;
  const File* file = destination.file;
  if (file && is_doc(file->language()) && context.docs.view<Fragments>().of(*file).places.contains(fragment_key(name)))
    return std::nullopt;
  return judge_whole_name(context.code, name, target);
}

void run(const Context& context, Ledger& ledger) {
  const Destinations destinations(context.docs, nullptr);
  context.each_page([&](const File& page) {
    if (is_specimen(page)) return;
    for (const Link& link : page.document().links) {
      if (link.kind != Link::Kind::link || split_url(link.target.view()).fragment.empty()) continue;
      const Destination destination = destinations.of(page, link);
      if (auto verdict = judge_as_object(context, page, link, destination)) {
        record_link(context, page, link, std::move(*verdict), ledger);
        continue;
      }
      const File* target = destination.file;
      if (!target || target->language() > Language::notebook) continue;
      record_link(context, page, link, judge(context, page, link, destination), ledger);
    }
  });
}

}  // namespace

extern const Rule broken_anchor{.id = "broken-anchor",
                                .family = "links",
                                .severity = Severity::warning,
                                .summary = "A link names a heading or anchor that its page does not have",
                                .run = run};

}  // namespace checkdocs::rules
