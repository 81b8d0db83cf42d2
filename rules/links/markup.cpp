#include "rules/links/markup.h"

#include <set>

#include "base/regex.h"
#include "base/url.h"
#include "graph/site/destinations.h"
#include "prose/link_slips.h"
#include "prose/references.h"

namespace checkdocs::rules {
namespace {

struct DefinedLabels {
  std::set<std::string> keys;
  StringSet used;  // as the second half of a link
};

DefinedLabels read_defined_labels(const File& page) {
  static const Regex definition(R"((?m)^[ \t>"]*\[([^\[\]^\n][^\[\]\n]*)\]:)");
  DefinedLabels labels;
  for (const Match& match : definition.find_all(page.text().view())) labels.keys.insert(reference_key(match[1]));
  static const Regex use(R"(\]\[([^\[\]]+)\])");
  for (const Match& match : use.find_all(page.text().view())) labels.used.insert(reference_key(match[1]));
  return labels;
}

// A definition that nothing uses, and that is spelled nearly so.
std::string likely_label(const File& page, const std::string& key) {
  constexpr size_t most_labels = 300;
  if (page.facts(read_defined_labels).keys.size() > most_labels) return {};
  const size_t limit = std::min<size_t>(key.size() / 6, 2);
  for (const auto& label : page.facts(read_defined_labels).keys) {
    if (edit_distance(key, label, limit) <= limit && !page.facts(read_defined_labels).used.contains(label))
      return label;
  }
  return {};
}

bool has_label_plugins(const Site* site) {
  return site && !site->is_sphinx() &&
         (site->is_partial || site->uses("mkdocstrings") || site->uses("autorefs") ||
          contains(site->config->text().view(), "auto_append"));
}

// Square brackets have other uses, and plugins resolve labels of their own. So the page has to be one that defines its
// labels, or the link must go on with a sentence; and the label has to look like one.
bool lacks_definition(const Context& context, const File& page, const std::string& key, bool is_sentence) {
  static const Regex like_a_label(R"([a-z][a-z0-9]*(?:[-_ ][a-z0-9]+)+|[a-z]{5,})");
  const auto& inclusions = context.docs.view<Inclusions>();
  const auto defines_it = [&](const File* part) { return part->facts(read_defined_labels).keys.contains(key); };
  if (std::ranges::any_of(inclusions.neighbours_of(page), defines_it)) return false;
  const bool has_labels = !page.facts(read_defined_labels).keys.empty();
  if (!has_labels && (!is_sentence || inclusions.homes_of(page).size() != 1)) return false;
  if (has_labels && !likely_label(page, key).empty()) return true;
  return !has_label_plugins(inclusions.site_of(page)) && !inclusions.is_incomplete(page) && like_a_label.is_all_of(key);
}

bool is_slip(const Context& context, const File& page, const LinkSlip& slip) {
  const auto target = slip.target.view();
  // It shows how to write a link.
  static const Regex blank(R"(\b(X{3,}|N{3,})\b)");
  if (blank.is_in(target)) return false;
  if (slip.kind == LinkSlip::Kind::no_definition) {
    const std::string key = reference_key(target);
    // The tags of a commit's subject are capitalized.
    const bool may_be_tag = std::ranges::any_of(target, is_upper) && likely_label(page, key).empty();
    static const Regex after_a_word(R"([a-z,] \[[^\[\]]*[a-z] [^\[\]]*\]\[$)");
    constexpr size_t reach = 120;
    const size_t begin = slip.target.source().begin;
    const bool is_sentence = after_a_word.is_in(page.text().slice({begin - std::min(begin, reach), begin}));
    return !may_be_tag && lacks_definition(context, page, key, is_sentence);
  }
  const Site* site = context.docs.view<Inclusions>().site_of(page);
  if (slip.kind == LinkSlip::Kind::spaced_path)
    return page.language() == Language::markdown && (!site || site->uses("myst"));
  if (slip.kind == LinkSlip::Kind::role_in_markdown)
    return page.language() == Language::markdown && site && site->uses("myst") && site->builds(page.path());
  return slip.kind != LinkSlip::Kind::rst_in_markdown || !site || !site->uses("m2r");
}

std::optional<Verdict> judge_scheme(const File& page, std::string_view target) {
  static const Regex misspelled(
      R"((?:(?:[a-z]+https?|ttps?|htps?|htt+ps+s|htttps?)://|https?:(?::/*|/|///+)|https?;//)([\w-]+\.[\w-].*))");
  const auto refused = [&](std::string_view cause, const std::string& meant) {
    return drifted("`{}` is not an address", target)
        .because(std::string(cause))
        .fixed_by(fmt::format("Write `{}`", meant));
  };
  if (target.starts_with("mailto::")) return refused("it has a colon too many", replace_all(target, "::", ":"));
  if (const Match match = misspelled.match(target))
    return refused("its scheme is misspelled", "https://" + std::string(match[1]));
  const auto scheme = before(target, ":");
  if (page.language() != Language::rst || scheme == target || !is_one_of(scheme, {"ref", "doc"})) return std::nullopt;
  return refused("it is a role, written where an address goes", fmt::format(":{}:`{}`", scheme, after(target, ":")));
}

// `[words](label)`, for `[words][label]`.
std::optional<Verdict> judge_label_as_path(const Context& context, const File& page, const Link& link) {
  const auto target = link.target.view();
  if (page.language() != Language::markdown || link.is_html || target.find_first_of("./#") != npos ||
      !page.facts(read_defined_labels).keys.contains(reference_key(target))) {
    return std::nullopt;
  }
  const Site* site = context.docs.view<Inclusions>().site_of(page);
  const bool may_be_myst_label = site && site->is_sphinx();
  if (may_be_myst_label || Destinations(context.docs, nullptr).of(page, link).state == Destination::State::found)
    return std::nullopt;
  return drifted("`{}` leads to nothing", target)
      .because("the page defines it as a label, and round brackets hold a path")
      .fixed_by(fmt::format("Write `[{}]`", target));
}

// `<` and `>` come in pairs, around a placeholder or a whole target.
std::optional<Verdict> judge_lone_bracket(const File& page, const Link& link) {
  static const Regex lone(R"(([\w./#-]+)>|<([\w./#-]+))");
  const Match match = link.is_html || page.language() == Language::rst ? Match() : lone.match(link.target.view());
  if (!match) return std::nullopt;
  return drifted("`{}` leads to nothing", link.target.view())
      .because("it has half of a pair of angle brackets")
      .fixed_by("Remove the bracket, and name a file or a `#fragment`");
}

std::optional<Verdict> judge_doubled_brackets(const File& page, const Link& link) {
  const auto target = link.target.view();
  if (page.language() == Language::rst || link.is_html || !target.ends_with(')') || target.find_first_of("./#") == npos)
    return std::nullopt;
  return drifted("`{}` leads to nothing", target)
      .because("its round brackets are doubled")
      .replace_with(std::string(target.substr(1, target.size() - 2)));
}

// A file's or an issue's address, without the word that says which of them it is.
std::optional<Verdict> judge_route(const Context& context, std::string_view target) {
  const auto url = split_routeless_url(target);
  if (!url || context.docs.view<OwnNames>().kinship(url->repository) == OwnNames::Kinship::none) return std::nullopt;
  const bool is_number = std::ranges::all_of(url->path, is_digit);
  if (!is_number && !is_doc(language_of_path(url->path)) &&
      !context.docs.files().exists(without_suffix(url->path, "/")))
    return std::nullopt;
  const std::string_view route = is_number ? "issues/" : "blob/HEAD/";
  return drifted("`{}` leads to nothing", target)
      .because(fmt::format("the forge needs `{}` before `{}`", route, url->path))
      .fixed_by(fmt::format("Write `{}`", std::string(target).insert(span_in(target, url->path).begin, route)));
}

}  // namespace

void judge_markup(const Context& context, const File& page, Ledger& ledger) {
  for (const LinkSlip& slip : read_link_slips(page.document(), page.text().view())) {
    if (!is_slip(context, page, slip)) continue;
    const bool is_undefined = slip.kind == LinkSlip::Kind::no_definition;
    const std::string label = is_undefined ? likely_label(page, reference_key(slip.target.view())) : "";
    ledger.record({&page, slip.target.source()}, slip.target.view(),
                  drifted("the link to `{}` is shown as plain text", slip.target.view())
                      .because(std::string(slip.cause))
                      .fixed_by(label.empty() ? fmt::format("{} {}", is_undefined ? "Add" : "Write", slip.meant)
                                              : fmt::format("If that is the one meant, write `{}`", label)));
  }
}

std::optional<Verdict> judge_spelling(const Context& context, const File& page, const Link& link) {
  const auto target = link.target.view();
  if (link.kind == Link::Kind::named) return std::nullopt;
  if (has_placeholder(target)) return judge_lone_bracket(page, link);
  if (target.starts_with('(')) return judge_doubled_brackets(page, link);
  if (target.starts_with("https://github.com/")) return judge_route(context, target);
  if (target.starts_with("https://") && !target.starts_with("https:///")) return std::nullopt;
  if (!contains(target, ':') && !contains(target, ';')) return judge_label_as_path(context, page, link);
  return judge_scheme(page, target);
}

}  // namespace checkdocs::rules
