#include "graph/history/op_history.h"

#include <fmt/format.h>

#include <set>

#include "base/regex.h"
#include "graph/history/past_files.h"
#include "graph/history/past_text.h"
#include "graph/kernels/ops.h"

namespace checkdocs {
namespace {

struct PastFiles {
  explicit PastFiles(const Codebase& code) : all(sample_past_files(*code.source().timeline)) {}
  std::vector<PastFile> all;
};

}  // namespace

std::optional<Removal> removal_of_op(const Codebase& code, std::string_view name_space, std::string_view name) {
  constexpr size_t most_versions = 200;
  std::set<std::string_view> homes;
  for (const Op& op : code.view<Ops>().all()) {
    if (op.name_space() == name_space && !op.is_foreign) homes.insert(op.place.file->path());
  }
  const Timeline& timeline = *code.source().timeline;
  const Regex schema(fmt::format(R"(["'](?:{0}::{1}["'(.]|{1}(?:\.\w+)?\())", name_space, name));
  const auto line_in = [&](const std::string& id) -> size_t {
    const Text text = past_text(timeline, id).value_or(Text());
    const Match match = schema.find(text.view());
    return match ? text.line_of(text.span_of(match[0]).begin) : 0;
  };

  size_t versions = 0;
  for (const PastFile& past : code.view<PastFiles>().all) {
    if (!homes.contains(past.path) || ++versions > most_versions) continue;
    const size_t line = line_in(past.id);
    if (line == 0) continue;
    const size_t state = bisect_removal(past.newer_state, past.state, [&](size_t middle) {
      return line_in(timeline.id_at(middle, past.path).value_or("")) != 0;
    });
    return Removal{.commit = timeline.commit(state), .state = state, .path = past.path, .line = line};
  }
  return std::nullopt;
}

}  // namespace checkdocs
