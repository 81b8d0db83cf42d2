#include "graph/names/lookalikes.h"

#include "base/spelling.h"
#include "base/strings.h"
#include "base/typos.h"

namespace checkdocs {
namespace {

size_t length_of(std::string_view name) { return name.size() - static_cast<size_t>(std::ranges::count(name, '_')); }

std::string flattened(std::string_view name) { return lower(replace_all(name, "_", "")); }

// An edit leaves one end of a word as it was.
bool shares_an_end(std::string_view a, std::string_view b) {
  a = trim(a, "_");
  b = trim(b, "_");
  return lower(a.front()) == lower(b.front()) || lower(a.back()) == lower(b.back());
}

}  // namespace

Lookalikes::Lookalikes(const Codebase& code) : words_(code.view<WordIndex>().words()) {
  for (size_t index = 0; index < words_.size(); ++index) {
    if (!(words_[index].uses & use::alive)) continue;
    const size_t length = length_of(words_[index].text);
    if (length <= longest)
      by_length_[length].push_back({odd_letters(words_[index].text), static_cast<uint32_t>(index)});
  }
}

std::vector<const Word*> Lookalikes::of(std::string_view written) const {
  constexpr size_t shortest = 4;
  const size_t own_length = length_of(written);
  const uint64_t letters = odd_letters(written);
  std::vector<const Word*> found;
  if (own_length < shortest || own_length > longest) return found;
  const std::string flat = flattened(written);
  for (const size_t length : {own_length - 1, own_length, own_length + 1}) {
    for (const Entry& entry : by_length_[length]) {
      if (!may_be_slip(entry.odd_letters, letters)) continue;
      const Word& word = words_[entry.word];
      if (word.text == written) continue;
      const bool is_anagram = entry.odd_letters == letters && length == own_length;
      if ((shares_an_end(written, word.text) && edit_distance(flat, flattened(word.text), 1) <= 1) ||
          (is_anagram && std::ranges::is_permutation(name_parts(written), name_parts(word.text)))) {
        found.push_back(&word);
      }
    }
  }
  return found;
}

bool Lookalikes::is_in_vocabulary(std::string_view part, std::string_view except) const {
  return std::ranges::any_of(words_, [&](const Word& word) {
    return word.text.size() >= part.size() &&
           !std::ranges::search(word.text, part, {}, [](char c) { return lower(c); }).empty() && word.text != except &&
           holds(name_parts(word.text), part);
  });
}

}  // namespace checkdocs
