#pragma once

#include <array>
#include <cstdint>
#include <string_view>
#include <vector>

#include "graph/word_index.h"

namespace checkdocs {

// The words that the code uses, indexed by their letters. A view of the code.
class Lookalikes {
 public:
  explicit Lookalikes(const Codebase& code);

  // Those that, case and underscores aside, are at most one letter from `written`, or have its words in another order.
  std::vector<const Word*> of(std::string_view written) const;
  // Whether any name, string or comment but `except` has this word, given in lower case, among its parts.
  bool is_in_vocabulary(std::string_view part, std::string_view except) const;

 private:
  static constexpr size_t longest = 64;
  struct Entry {
    uint64_t odd_letters;
    uint32_t word;
  };

  const std::vector<Word>& words_;
  std::array<std::vector<Entry>, longest + 2> by_length_;
};

}  // namespace checkdocs
