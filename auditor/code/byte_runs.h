// Where a run of like bytes ends. A loop over single bytes costs a mispredicted branch for each run, which is most of
// what lexing costs, so these look at 16 at once.
#pragma once

#ifdef __SSE2__
#include <emmintrin.h>
#endif

#include <bit>
#include <cstring>
#include <string_view>

namespace checkdocs {

// `belongs` takes a char or a vector of them.
template <typename Test>
[[gnu::always_inline]] inline size_t end_of_run(std::string_view text, size_t at, const Test& belongs) {
#ifdef __SSE2__
  for (__v16qi bytes; at + sizeof bytes <= text.size(); at += sizeof bytes) {
    std::memcpy(&bytes, text.data() + at, sizeof bytes);
    const int mask = _mm_movemask_epi8(std::bit_cast<__m128i>(belongs(bytes)));
    if (mask != 0xFFFF) return at + std::countr_one(static_cast<unsigned>(mask));
  }
#endif
  while (at < text.size() && belongs(text[at])) ++at;
  return at;
}

inline constexpr auto word_bytes = [](auto c) {
  return (((c | 32) >= 'a') & ((c | 32) <= 'z')) | ((c >= '0') & (c <= '9')) | (c == '_');
};

inline size_t end_of_word(std::string_view text, size_t at) { return end_of_run(text, at, word_bytes); }

inline size_t start_of_word(std::string_view text, size_t at) {
  return end_of_run(text, at, [](auto c) { return word_bytes(c) == 0; });
}

inline size_t end_of_spaces(std::string_view text, size_t at) {
  return end_of_run(text, at, [](auto c) { return c == ' '; });
}

}  // namespace checkdocs
