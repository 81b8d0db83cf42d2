#include "graph/names/lookalikes.h"

#include "base/spelling.h"
#include "base/strings.h"

namespace checkdocs {
namespace {

struct Letters {
  size_t count = 0;
  uint32_t odd = 0;  // a bit for each that the name has an odd number of; a digit shares a letter's
};

Letters letters_of(std::string_view name) {
  Letters letters;
  for (const char c : name) {
    letters.count += c != '_' ? 1 : 0;
    letters.odd ^= uint32_t{c != '_'} << (c & 31);
  }
  return letters;
}

// One edit changes at most two bits. This rules out nearly every word without reading it.
bool may_be_one_edit(uint32_t odd, uint32_t other_odd) {
  uint32_t changed = odd ^ other_odd;
  changed &= changed - 1;
  return (changed & (changed - 1)) == 0;
}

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
    const Letters letters = letters_of(words_[index].text);
    if (letters.count <= longest) by_length_[letters.count].push_back({letters.odd, static_cast<uint32_t>(index)});
  }
}

std::vector<const Word*> Lookalikes::of(std::string_view written) const {
  constexpr size_t shortest = 4;
  const Letters letters = letters_of(written);
  std::vector<const Word*> found;
  if (letters.count < shortest || letters.count > longest) return found;
  const std::string flat = flattened(written);
  for (const size_t length : {letters.count - 1, letters.count, letters.count + 1}) {
    for (const Entry& entry : by_length_[length]) {
      if (!may_be_one_edit(entry.odd_letters, letters.odd)) continue;
      const Word& word = words_[entry.word];
      if (word.text == written) continue;
      const bool is_anagram = entry.odd_letters == letters.odd && length == letters.count;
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
