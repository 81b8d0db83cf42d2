#include "rules/policy/listings.h"

#include "prose/listings.h"
#include "prose/stance.h"
#include "rules/policy/membership.h"

namespace checkdocs {
namespace {

// One class's steps, or all of a set that has no classes.
struct Sequence {
  std::string owner;
  std::vector<const Member*> members;

  std::string title() const { return owner.empty() ? "the code's list" : fmt::format("`{}`", owner); }
  std::optional<size_t> position_of(std::string_view name) const {
    const auto found = std::ranges::find_if(members, [&](const Member* member) { return member->answers_to(name); });
    return found == members.end() ? std::nullopt : std::optional<size_t>(found - members.begin());
  }
};

// A listing that means to be the whole of a sequence.
struct Copy {
  const File* page;
  const Listing* listing;
  std::vector<const Listing::Entry*> entries;  // those that the sequence has, each once
  std::vector<size_t> positions;               // theirs

  Place place_of(const Listing::Entry& entry) const { return {page, entry.listed.span}; }
};

std::vector<Sequence> sequences_of(const Set& set) {
  std::vector<Sequence> sequences;
  for (const Member& member : set.members) {
    auto found = std::ranges::find(sequences, member.group, &Sequence::owner);
    if (found == sequences.end()) found = sequences.insert(found, {member.group});
    if (!found->position_of(member.name)) found->members.push_back(&member);
  }
  return sequences;
}

// It must name the owner and a member, or else consist of half of the members or more.
std::optional<Copy> as_copy(const File& page, const Listing& listing, const Sequence& sequence) {
  constexpr size_t fewest_unnamed = 3;
  const bool names_owner = !sequence.owner.empty() && listing.owner == sequence.owner;
  Copy copy{&page, &listing};
  size_t strangers = 0;
  for (const auto& entry : listing.entries) {
    if (!names_owner && !entry.stands_alone) continue;
    const auto position = sequence.position_of(entry.listed.name);
    strangers += position ? 0 : 1;
    if (!position || holds(copy.positions, *position)) continue;
    copy.entries.push_back(&entry);
    copy.positions.push_back(*position);
  }
  const size_t count = copy.entries.size();
  const bool is_most = count >= fewest_unnamed && 2 * count >= sequence.members.size() && count >= 2 * strangers;
  return (names_owner ? count > 0 : is_most) ? std::optional(std::move(copy)) : std::nullopt;
}

void judge_missing(const Sequence& sequence, const std::vector<Copy>& copies, std::vector<Judgement>& judgements) {
  for (size_t position = 0; position < sequence.members.size(); ++position) {
    const Member& member = *sequence.members[position];
    const std::string where = position == 0 ? "first" : fmt::format("after `{}`", sequence.members[position - 1]->name);
    Verdict verdict = drifted("`{}` is missing where the docs spell out {}", member.name, sequence.title())
                          .fixed_by(fmt::format("List `{}` {}", member.name, where));
    Place first;
    for (const Copy& copy : copies) {
      if (copy.listing->is_abridged || holds(copy.positions, position)) continue;
      const Place place = copy.place_of(*copy.entries.front());
      if (!first) first = place;
      verdict.because(fmt::format("this list has {} of its {} members", copy.entries.size(), sequence.members.size()),
                      place);
    }
    if (first) judgements.push_back({member.place ? member.place : first, member.name, std::move(verdict)});
  }
}

void judge_strangers(const Sequence& sequence, const Copy& copy, const std::vector<Sequence>& all,
                     std::vector<Judgement>& judgements) {
  for (const auto& entry : copy.listing->entries) {
    const auto name = entry.listed.name;
    if (sequence.position_of(name)) continue;
    const auto home =
        std::ranges::find_if(all, [&](const Sequence& other) { return other.position_of(name).has_value(); });
    // A list that names no owner may well run through several, one after another.
    const bool is_inside = &entry > copy.entries.front() && &entry < copy.entries.back();
    const bool is_misfiled =
        home != all.end() && copy.listing->owner == sequence.owner && copy.listing->block->kind == Block::Kind::code;
    if (!is_misfiled && !(entry.stands_alone && is_inside)) continue;

    Verdict verdict = drifted("`{}` is not in {}", name, sequence.title()).fixed_by("Take it out of this list");
    if (home == all.end()) {
      verdict.because("the code's list starts here", sequence.members.front()->place);
    } else {
      verdict.because("it is in " + home->title(), home->members[*home->position_of(name)]->place);
    }
    judgements.push_back({copy.place_of(entry), std::string(name), std::move(verdict)});
  }
}

void judge_entries(const Sequence& sequence, const Copy& copy, bool ordered, std::vector<Judgement>& judgements) {
  const auto misplaced = ordered ? out_of_order(copy.positions) : std::vector<size_t>();
  for (size_t index = 0; index < copy.entries.size(); ++index) {
    const size_t position = copy.positions[index];
    const auto name = copy.entries[index]->listed.name;
    Verdict verdict = verified(sequence.members[position]->place);
    if (holds(misplaced, index)) {
      const std::string where =
          position == 0 ? "first" : fmt::format("after `{}`", sequence.members[position - 1]->name);
      verdict = drifted("`{}` is out of order", name)
                    .because(fmt::format("{} has it {}", sequence.title(), where), sequence.members[position]->place)
                    .fixed_by("List it " + where);
    }
    judgements.push_back({copy.place_of(*copy.entries[index]), std::string(name), std::move(verdict)});
  }
}

std::vector<Copy> copies_of(const Sequence& sequence, const std::vector<const File*>& pages) {
  std::vector<Copy> copies;
  for (const File* page : pages) {
    for (const Listing& listing : page->facts(listings_of)) {
      auto copy = as_copy(*page, listing, sequence);
      if (!copy || page->facts(read_stances).of_block[page->document().id_of(*listing.block)] != Stance::present) {
        continue;
      }
      copies.push_back(std::move(*copy));
    }
  }
  return copies;
}

}  // namespace

std::vector<Judgement> judge_listings(const ListingRule& rule, const Context& context, Ledger& ledger) {
  const Set set = find_set(context, rule.set);
  if (!can_decide(set, rule.term, ledger)) return {};
  auto pages = context.docs.pages();
  std::erase_if(pages, [&](const File* page) {
    return !rule.files.selects(page->path()) || is_record_page(page->path(), page->document());
  });

  std::vector<Judgement> judgements;
  const auto sequences = sequences_of(set);
  for (const Sequence& sequence : sequences) {
    const auto copies = copies_of(sequence, pages);
    judge_missing(sequence, copies, judgements);
    for (const Copy& copy : copies) {
      judge_strangers(sequence, copy, sequences, judgements);
      judge_entries(sequence, copy, rule.ordered, judgements);
    }
  }
  return judgements;
}

}  // namespace checkdocs
