// Two sets that the config says must agree, and don't.
#include <set>

#include "config/policy.h"
#include "graph/policy/config_files.h"
#include "rules/policy/listings.h"
#include "rules/policy/membership.h"
#include "rules/policy/terms.h"

namespace checkdocs {
namespace {

std::string title_of(const Set& set) {
  if (!set.title.empty()) return set.title;
  const Place first = set.members.empty() ? Place() : set.members.front().place;
  if (set.files.size() > 1 && (!first || first.span.empty()))
    return "the " + count_of(set.files.size(), "file") + " that the check reads";
  if (set.members.empty()) return set.files.front()->path();
  return first ? "the list in " + first.file->path() : "the names that the config allows";
}

Verdict missing_from(const Set& set, const Member& member) {
  const std::string title = title_of(set);
  if (!set.mentions_in.empty()) {
    const bool is_one = set.mentions_in.size() == 1;
    return drifted("`{}` is not named in {}", member.name, title)
        .because(is_one ? "the word is nowhere in this file"
                        : fmt::format("the word is in none of {}", count_of(set.mentions_in.size(), "file")),
                 is_one ? Place{set.mentions_in.front(), {}} : Place())
        .fixed_by(fmt::format("Add `{}` to {}", member.name, title));
  }
  std::vector<std::string> names;
  names.reserve(set.members.size());
  for (const Member& other : set.members) names.push_back(other.name);
  const bool is_claim = member.place && is_doc(member.place.file->language());
  const std::string size = fmt::format("it has {}", count_of(names.size(), "name"));
  return drifted("`{}` is not in {}", member.name, title)
      .because(names.empty() ? size : fmt::format("{}, starting with `{}`", size, names.front()),
               names.empty() ? Place{set.files.front(), {}} : set.members.front().place)
      .fixed_by(is_claim ? fmt::format("Remove or correct `{}`{}", member.name, did_you_mean(member.name, names))
                         : fmt::format("Add `{}` to {}", member.name, title));
}

// An omission stands once, where the code first has the name; a page's claim stands wherever it is made.
void judge_members(const Set& every, const Set& in, Place fallback, std::vector<Judgement>& judgements) {
  const SetIndex index(in);
  StringSet omitted;
  for (const Member& member : every.members) {
    const Place place = member.place ? member.place : in.files.empty() ? fallback : Place{in.files.front(), {}};
    if (const auto found = index.place_of(member)) {
      judgements.push_back({place, member.name, verified(*found)});
    } else if (!omitted.contains(member.name)) {
      if (!member.place || !is_doc(member.place.file->language())) omitted.insert(member.name);
      judgements.push_back({place, member.name, missing_from(in, member)});
    }
  }
}

void judge_order(const Set& listed, const Set& model, std::vector<Judgement>& judgements) {
  const SetIndex index(model);
  std::vector<const Member*> members;
  std::vector<size_t> positions;
  for (const Member& member : listed.members) {
    const auto position = index.position_of(member);
    if (!position || !member.place) continue;
    members.push_back(&member);
    positions.push_back(*position);
  }
  for (const size_t at : out_of_order(positions)) {
    const size_t position = positions[at];
    const auto where = position == 0 ? "first" : fmt::format("after `{}`", model.members[position - 1].name);
    judgements.push_back(
        {members[at]->place, members[at]->name,
         drifted("`{}` is out of order", members[at]->name)
             .because(fmt::format("{} has it {}", title_of(model), where), model.members[position].place)
             .fixed_by("List it " + where)});
  }
}

// Then nothing is in it, and `unmatched-config` will not say so.
bool is_rightly_empty(const Set& set, const SetSpec& spec) {
  return set.is_empty() && !set.files.empty() && std::ranges::none_of(set.files, &File::is_unreadable) &&
         std::ranges::all_of(spec.sources, &SetSource::is_optional);
}

bool may_be_wanted(const Set& set, const Context& context) {
  return std::ranges::any_of(set.members,
                             [&](const Member& one) { return !one.place || context.wants(*one.place.file); });
}

std::vector<Judgement> judge_comparison(const Comparison& comparison, const Context& context, Ledger& ledger) {
  const Set every = find_set(context, comparison.every);
  const Set in = find_set(context, comparison.is_in);
  if (!can_decide(every, comparison.term, ledger)) return {};
  if (!can_decide(in, comparison.term, ledger) && !is_rightly_empty(in, comparison.is_in)) return {};

  std::vector<Judgement> judgements;
  const Place entry = context.docs.view<ConfigFiles>().place_of(comparison.term.origin);
  if (may_be_wanted(every, context)) judge_members(every, in, entry, judgements);
  if (comparison.both_ways && may_be_wanted(in, context)) judge_members(in, every, entry, judgements);
  if (comparison.ordered) {
    const bool docs_come_first = !every.files.empty() && is_doc(every.files.front()->language());
    judge_order(docs_come_first ? every : in, docs_come_first ? in : every, judgements);
  }
  return judgements;
}

void run(const Context& context, Ledger& ledger) {
  // Several checks may miss the same name; the first one speaks.
  std::set<std::tuple<const File*, Span, std::string>> reported;
  const auto record = [&](const Term& term, std::vector<Judgement> judgements) {
    for (auto& [place, subject, verdict] : judgements) {
      const bool is_finding = verdict.outcome == Verdict::Outcome::drifted;
      if (is_finding && !reported.emplace(place.file, place.span, subject).second) continue;
      ledger.record(place, subject, under(term, context, std::move(verdict)));
    }
  };
  for (const auto& rule : context.config.policy->listings) record(rule.term, judge_listings(rule, context, ledger));
  for (const auto& comparison : context.config.policy->comparisons) {
    record(comparison.term, judge_comparison(comparison, context, ledger));
  }
}

}  // namespace

namespace rules {
extern const Rule list_mismatch{.id = "list-mismatch",
                                .family = "policy",
                                .summary = "Two lists that the config says must agree, and don't",
                                .run = run};
}

}  // namespace checkdocs
