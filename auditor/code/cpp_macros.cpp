#include "code/cpp_macros.h"

#include "base/strings.h"

namespace checkdocs {
namespace {

bool is_attribute_macro(std::string_view word) {
  if (word == "__grid_constant__") return true;
  return is_one_of(after_last(word, "_"), {"API", "EXPORT", "INLINE", "DEVICE", "HOST"}) && contains(word, '_') &&
         std::none_of(word.begin(), word.end(), is_lower);
}

}  // namespace

std::string blank_attribute_macros(std::string_view text) {
  std::string blanked(text);
  for (size_t at = 0; at < text.size(); ++at) {
    if (text[at] == '#') at = std::min(text.find('\n', at), text.size() - 1);
    size_t end = at;
    while (end < text.size() && is_word_char(text[end])) ++end;
    if (end == at) continue;
    const auto rest = trim_left(text.substr(end));
    if (!rest.empty() && is_word_char(rest.front()) && is_attribute_macro(text.substr(at, end - at))) {
      blanked.replace(at, end - at, end - at, ' ');
    }
    at = end - 1;
  }
  return blanked;
}

}  // namespace checkdocs
