#include "rules/policy/membership.h"

#include "code/word_table.h"
#include "graph/probes.h"

namespace checkdocs {
namespace {

LinkedPaths linked_paths(const Context& context) {
  return [&context](std::string_view name) -> std::optional<std::vector<std::string>> {
    const LinkedRepository* linked = context.probes ? context.probes->linked(name) : nullptr;
    if (!linked) return std::nullopt;
    std::vector<std::string> paths;
    for (const File* file : linked->code->files().all()) paths.push_back(file->path());
    return paths;
  };
}

// Each run of word characters, where it first stands.
struct PlainWords {
  WordTable table;
};

PlainWords read_plain_words(const File& file) {
  PlainWords words;
  const auto text = file.text().view();
  for (auto start = text.begin(); (start = std::find_if(start, text.end(), is_word_char)) != text.end();) {
    const auto end = std::find_if_not(start, text.end(), is_word_char);
    words.table.insert({std::exchange(start, end), end});
  }
  return words;
}

Place mention_of(std::string_view word, const std::vector<const File*>& files) {
  const std::string_view lead(word.begin(), std::ranges::find_if_not(word, is_word_char));
  for (const File* file : files) {
    const WordTable& table = file->facts(read_plain_words).table;
    const size_t id = table.find(lead);
    if (id == WordTable::absent && !lead.empty()) continue;
    const size_t from = lead.empty() ? 0 : file->text().span_of(table.words()[id].text).begin;
    const size_t at = find_word(file->text().view(), word, from);
    if (at != npos) return {file, {at, at + word.size()}};
  }
  return {};
}

}  // namespace

Set find_set(const Context& context, const SetSpec& spec) {
  return context.docs.view<Sets>().of(spec, linked_paths(context));
}

Set find_set(const Context& context, const SetSource& source) {
  return context.docs.view<Sets>().of(source, linked_paths(context));
}

bool can_decide(const Set& set, const Term& term, Ledger& ledger) {
  const std::string what = term.section.empty() ? set.missing_link : term.section;
  if (!set.missing_link.empty()) {
    ledger.not_checked(what, fmt::format("it needs a clone of {0}; give --link {0}=DIR", set.missing_link));
    return false;
  }
  return !set.is_empty() && std::ranges::none_of(set.files, &File::is_unreadable);
}

SetIndex::SetIndex(const Set& set) : set_(set) {
  for (size_t position = 0; position < set.members.size(); ++position) {
    names_.emplace(set.members[position].name, position);
    for (const auto& spelling : set.members[position].spellings) spellings_.emplace(spelling, position);
  }
}

// Two short forms do not meet: `a.run` is not `b.run`.
std::optional<size_t> SetIndex::position_of(const Member& member) const {
  if (const size_t* position = lookup(names_, member.name)) return *position;
  if (const size_t* position = lookup(spellings_, member.name)) return *position;
  for (const auto& spelling : member.spellings) {
    if (const size_t* position = lookup(names_, spelling)) return *position;
  }
  return std::nullopt;
}

std::optional<Place> SetIndex::place_of(const Member& member) const {
  if (const auto position = position_of(member)) return set_.members[*position].place;
  if (const Place place = mention_of(member.name, set_.mentions_in)) return place;
  for (const auto& spelling : member.spellings) {
    if (const Place place = mention_of(spelling, set_.mentions_in)) return place;
  }
  return std::nullopt;
}

// Whatever is outside a longest run that never descends.
std::vector<size_t> out_of_order(const std::vector<size_t>& positions) {
  std::vector<size_t> ends;  // of the best run of each length
  std::vector<size_t> previous(positions.size(), npos);
  for (size_t index = 0; index < positions.size(); ++index) {
    const auto end = std::ranges::upper_bound(ends, positions[index], {}, [&](size_t at) { return positions[at]; });
    if (end != ends.begin()) previous[index] = *(end - 1);
    *(end == ends.end() ? ends.emplace(end) : end) = index;
  }

  std::vector<size_t> misplaced;
  size_t kept = ends.empty() ? npos : ends.back();
  for (size_t index = positions.size(); index-- > 0;) {
    if (index == kept) {
      kept = previous[index];
    } else {
      misplaced.push_back(index);
    }
  }
  return misplaced;
}

}  // namespace checkdocs
