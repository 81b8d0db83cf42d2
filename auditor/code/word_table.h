#pragma once

#include <cstdint>
#include <cstring>
#include <string_view>
#include <vector>

#include "code/words.h"

namespace checkdocs {

// Distinct words, numbered in order of arrival. It views their text. Scanning spends its time here, and open
// addressing is several times faster than the standard's node-based tables.
class WordTable {
 public:
  static constexpr size_t absent = static_cast<size_t>(-1);

  explicit WordTable(size_t expected = 0) {
    size_t size = 64;
    while (size < 2 * expected) size *= 2;
    slots_.resize(size);
  }

  size_t find(std::string_view text) const { return size_t{slots_[slot_of(text)]} - 1; }

  // Adds the word if it is new, with no uses.
  size_t insert(std::string_view text) {
    if (2 * words_.size() >= slots_.size()) grow();
    uint32_t& slot = slots_[slot_of(text)];
    if (slot == 0) {
      words_.push_back({text});
      slot = static_cast<uint32_t>(words_.size());
    }
    return slot - 1;
  }

  std::vector<Word>& words() { return words_; }
  const std::vector<Word>& words() const { return words_; }

 private:
  static uint64_t hash(std::string_view text) {
    constexpr uint64_t multiplier = 0x9E3779B97F4A7C15;
    uint64_t value = text.size();
    for (; text.size() >= sizeof(uint64_t); text.remove_prefix(sizeof(uint64_t))) {
      uint64_t chunk = 0;
      std::memcpy(&chunk, text.data(), sizeof chunk);
      value = (value ^ chunk) * multiplier;
      value ^= value >> 32;
    }
    for (const char c : text) value = (value << 8 | value >> 56) ^ static_cast<unsigned char>(c);
    return value * multiplier >> 32;
  }

  size_t slot_of(std::string_view text) const {
    const size_t mask = slots_.size() - 1;
    size_t slot = hash(text) & mask;
    while (slots_[slot] != 0 && words_[slots_[slot] - 1].text != text) slot = (slot + 1) & mask;
    return slot;
  }

  void grow() {
    slots_.assign(4 * slots_.size(), 0);
    for (size_t index = 0; index < words_.size(); ++index) {
      slots_[slot_of(words_[index].text)] = static_cast<uint32_t>(index + 1);
    }
  }

  std::vector<Word> words_;
  std::vector<uint32_t> slots_;  // one more than an index into `words_`; 0 is free
};

}  // namespace checkdocs
