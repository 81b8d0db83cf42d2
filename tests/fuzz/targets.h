// The fuzz targets. Each takes any bytes, and throws if what a reader makes of them breaks an invariant. libFuzzer
// drives them in the `fuzz` preset, and the ordinary tests run them on the files in seeds/.
#pragma once

#include <array>
#include <stdexcept>
#include <string>
#include <string_view>

#include "base/span.h"

namespace checkdocs::fuzz {

void markdown(std::string_view input);
void rst(std::string_view input);
void notebook(std::string_view input);
void scanner(std::string_view input);
void docstrings(std::string_view input);
void framing(std::string_view input);
void cache(std::string_view input);

struct Target {
  std::string_view name;  // also of its folder in seeds/
  void (*run)(std::string_view input);
};

inline constexpr std::array<Target, 7> targets{{
    {"markdown", markdown},
    {"rst", rst},
    {"notebook", notebook},
    {"scanner", scanner},
    {"docstrings", docstrings},
    {"framing", framing},
    {"cache", cache},
}};

inline void require(bool holds, std::string_view invariant) {
  if (!holds) throw std::logic_error("broken invariant: " + std::string(invariant));
}

inline bool lies_in(Span span, std::string_view text) { return span.begin <= span.end && span.end <= text.size(); }

// An empty view may point anywhere.
inline bool is_view_of(std::string_view part, std::string_view text) {
  return part.empty() || lies_in(span_in(text, part), text);
}

}  // namespace checkdocs::fuzz
