#include "graph/history/text_removal.h"

#include <algorithm>
#include <utility>

#include "graph/history/past_files.h"
#include "graph/history/past_text.h"

namespace checkdocs {

std::optional<Removal> removal_of_text(const Codebase& code, const File& file, const Regex& pattern) {
  constexpr size_t oldest_state = 4096;
  const Timeline* timeline = code.source().timeline.get();
  if (!timeline || pattern.is_in(file.text().view())) return std::nullopt;
  const auto line_at = [&](size_t state) -> size_t {
    const Text text = past_text(*timeline, state, file.path()).value_or(Text());
    const auto match = pattern.find(text.view());
    return match ? text.line_of(text.span_of(match[0]).end) : 0;
  };
  for (size_t newer = 0, older = 1; newer < older;
       newer = std::exchange(older, timeline->length(std::min(2 * older, oldest_state) + 1) - 1)) {
    if (older >= timeline->length(older + 1)) break;
    if (line_at(older) == 0) continue;
    const size_t state = bisect_removal(newer, older, [&](size_t at) { return line_at(at) > 0; });
    return Removal{.commit = timeline->commit(state), .state = state, .path = file.path(), .line = line_at(state + 1)};
  }
  return std::nullopt;
}

}  // namespace checkdocs
