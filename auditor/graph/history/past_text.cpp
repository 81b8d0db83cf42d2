#include "graph/history/past_text.h"

#include <utility>

namespace checkdocs {

std::optional<Text> past_text(const Timeline& timeline, const std::string& id) {
  auto bytes = id.empty() ? std::nullopt : timeline.read(id);
  return bytes ? std::optional(Text(std::move(*bytes))) : std::nullopt;
}

std::optional<Text> past_text(const Timeline& timeline, size_t state, std::string_view path) {
  return past_text(timeline, timeline.id_at(state, path).value_or(""));
}

}  // namespace checkdocs
