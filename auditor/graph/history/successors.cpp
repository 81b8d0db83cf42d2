#include "graph/history/successors.h"

#include "base/path.h"
#include "base/spelling.h"
#include "base/strings.h"
#include "base/text.h"
#include "graph/history/past_text.h"

namespace checkdocs {
namespace {

// Keeps the best of what it is offered, unless that is a tie.
class Contest {
 public:
  explicit Contest(double minimum) : best_(minimum) {}
  void offer(std::string_view name, double score) {
    if (score >= best_) winner_ = score > best_ || !entered_ ? name : "";
    entered_ |= score >= best_;
    best_ = std::max(best_, score);
  }
  const std::string& winner() const { return winner_; }

 private:
  double best_;
  bool entered_ = false;
  std::string winner_;
};

double shared_lines(std::string_view old_text, std::string_view new_text) {
  const auto old_lines = split_lines(old_text);
  const auto new_lines = split_lines(new_text);
  const std::unordered_set<std::string_view> known(old_lines.begin(), old_lines.end());
  size_t common = 0;
  for (const auto line : new_lines) common += known.contains(line) ? line.size() + 1 : 0;
  return static_cast<double>(common) / static_cast<double>(std::max({old_text.size(), new_text.size(), size_t{1}}));
}

std::string successor_of_file(const Timeline& timeline, const std::vector<Change>& changes, const Change& gone) {
  constexpr size_t most_compared = 24;
  std::vector<const Change*> added;
  Contest by_identity(1);
  for (const auto& change : changes) {
    if (!change.before.empty()) continue;
    if (is_within(change.path, before_last(gone.path, ".")) && stem_of(change.path) == "__init__") {
      return std::string(folder_of(change.path));
    }
    const int likeness = (change.after == gone.before ? 2 : 0) + (name_of(change.path) == name_of(gone.path) ? 1 : 0);
    by_identity.offer(change.path, likeness == 0 ? 0 : likeness + shared_parts(change.path, gone.path) / 2);
    if (added.size() < most_compared) added.push_back(&change);
  }
  if (!by_identity.winner().empty() || added.empty()) return by_identity.winner();

  Contest by_content(0.55);
  const Text old_text = past_text(timeline, gone.before).value_or(Text());
  for (const Change* change : added) {
    by_content.offer(change->path,
                     shared_lines(old_text.view(), past_text(timeline, change->after).value_or(Text()).view()));
  }
  return by_content.winner();
}

// The definition's line and the next, with the name taken out.
std::string surroundings(const ScannedText& file, std::string_view name, size_t offset) {
  const std::string_view text = file.text;
  const auto rest = text.substr(offset + name.size());
  const size_t line_end = rest.find('\n');
  return std::string(after_last(text.substr(0, offset), "\n")) +
         replace_all(rest.substr(0, line_end == npos ? npos : rest.find('\n', line_end + 1)), name, "");
}

}  // namespace

std::string successor_of_path(const Timeline& timeline, const std::vector<Change>& changes, std::string_view path) {
  constexpr size_t most_followed = 8;
  StringMap<size_t> votes;
  size_t followed = 0;
  for (const auto& change : changes) {
    if (!change.after.empty() || !is_within(change.path, path) || followed == most_followed) continue;
    std::string successor = successor_of_file(timeline, changes, change);
    if (change.path == path) return successor;
    ++followed;
    const auto tail = std::string_view(change.path).substr(path.size());
    if (successor.ends_with(tail)) ++votes[std::string(without_suffix(successor, tail))];
  }
  for (const auto& [folder, count] : votes) {
    if (2 * count > followed) return folder;
  }
  return {};
}

ScannedText::ScannedText(Language language, std::string content, Uses ways) : text(std::move(content)) {
  for (const Word& word : scan_words(language, text, ways)) {
    if (word.uses & ways) names.emplace_back(word.text, word.text.data() - text.data());
  }
}

size_t ScannedText::offset_of(std::string_view name) const {
  const auto found = std::find_if(names.begin(), names.end(), [&](const auto& entry) { return entry.first == name; });
  return found == names.end() ? npos : found->second;
}

std::string successor_of_name(std::string_view name, const ScannedText& before, const ScannedText& after) {
  constexpr size_t telling_length = 24;  // of surroundings that could hardly be the same by chance
  const size_t offset = before.offset_of(name);
  if (offset == npos) return {};
  const std::string old_surroundings = surroundings(before, name, offset);
  Contest contest(0.66);
  for (const auto& [candidate, at] : after.names) {
    if (before.offset_of(candidate) != npos) continue;
    const bool same_place = surroundings(after, candidate, at) == old_surroundings;
    const double by_place = old_surroundings.size() >= telling_length ? 0.7 : 0.3;
    contest.offer(candidate,
                  (is_slip_of(name, candidate) ? 1 : shared_parts(name, candidate)) + (same_place ? by_place : 0));
  }
  return contest.winner();
}

}  // namespace checkdocs
