#include "engine/cause.h"

#include <fmt/format.h>

#include <algorithm>

#include "base/path.h"
#include "base/regex.h"
#include "source/uncommitted.h"

namespace checkdocs {
namespace {

// The word of a subject that the code would spell: `seed` in `rng.reset(seed)`, `CORES` in `CORES=32`.
std::string_view key_word(std::string_view subject) {
  static const Regex word(R"([A-Za-z_]\w*)");
  const auto words = word.find_all(before(subject, "="));
  return words.empty() ? std::string_view() : words.back()[0];
}

std::optional<size_t> line_with(const File* file, Hunk::Lines lines, std::string_view word) {
  for (size_t line = lines.first; file && lines.contains(line); ++line) {
    if (find_word(file->text().line(line), word) != npos) return line;
  }
  return std::nullopt;
}

}  // namespace

const std::vector<Hunk>& Causes::ChangedFile::hunks() const {
  const auto text = [](const File* file) { return file ? file->text().view() : std::string_view(); };
  return lazy_hunks.get([&] { return diff_lines(text(before), text(after)); });
}

bool Causes::ChangedFile::adds(size_t line) const {
  return std::ranges::any_of(hunks(), [&](const Hunk& hunk) { return hunk.after.contains(line); });
}

Location Causes::ChangedFile::at(size_t line) const {
  const Position position{std::max<size_t>(line, 1), 1};
  return {(after ? after : before)->path(), position, position};
}

std::optional<Location> Causes::ChangedFile::where_line_went(size_t old_line) const {
  if (!after) return at(old_line);
  for (const auto& [old, now] : hunks()) {
    if (old.contains(old_line))
      return at(now.first + std::min(old_line - old.first, std::max<size_t>(now.count, 1) - 1));
  }
  return std::nullopt;
}

std::optional<Location> Causes::ChangedFile::where_word_changed(std::string_view word) const {
  if (word.empty()) return std::nullopt;
  for (const auto& hunk : hunks()) {
    if (const auto line = line_with(before, hunk.before, word)) return where_line_went(*line);
  }
  for (const auto& hunk : hunks()) {
    if (const auto line = line_with(after, hunk.after, word)) return at(*line);
  }
  return std::nullopt;
}

Location Causes::ChangedFile::nearest_change(size_t old_line) const {
  const auto distance = [&](const Hunk& hunk) {
    return std::max(hunk.before.first, old_line) - std::min(hunk.before.first, old_line);
  };
  const auto nearest = std::ranges::min_element(hunks(), {}, distance);
  return at(nearest == hunks().end() ? 1 : nearest->after.first);
}

Causes::Causes(const Project& base, const Project& head, const std::map<std::string, std::string>& renames) {
  for (const auto& [from, to] : renames) {
    by_path_[from] = by_path_[to] = files_.size();
    files_.push_back({base.files->find(from), head.files->find(to)});
  }
  for (const auto& change : compare_snapshots(*base.source.snapshot, *head.source.snapshot)) {
    if (!by_path_.emplace(change.path, files_.size()).second) continue;
    files_.push_back({base.files->find(change.path), head.files->find(change.path)});
  }
}

const Causes::ChangedFile* Causes::changed(std::string_view path) const {
  const size_t* index = lookup(by_path_, path);
  return index && (files_[*index].before || files_[*index].after) ? &files_[*index] : nullptr;
}

std::optional<Location> Causes::of(const Finding& finding, Place old_target) const {
  const ChangedFile* own = changed(finding.location.file);
  if (own && own->adds(finding.location.begin.line)) return std::nullopt;

  // First the line that the claim was about, then the evidence, then any change to the subject's name.
  const std::string_view word = key_word(finding.subject);
  const ChangedFile* target = old_target ? changed(old_target.file->path()) : nullptr;
  const bool is_about_a_line = target && !old_target.span.empty();
  if (auto line = is_about_a_line ? target->where_line_went(old_target.line()) : std::nullopt) return line;
  if (target && (!target->after || target->after->path() != old_target.file->path())) return target->at(1);

  for (const auto& evidence : finding.evidence) {
    const ChangedFile* file = changed(evidence.file);
    if (!file) continue;
    if (file->adds(evidence.line) || !file->before || !file->after) return file->at(evidence.line);
    if (auto line = file->where_word_changed(word)) return line;
  }
  if (target) return target->where_word_changed(word).value_or(target->nearest_change(old_target.line()));

  const std::string_view path = trim(finding.subject, "./");
  for (const auto& file : files_) {
    if (!file.before) continue;
    const bool is_gone = !file.after || file.after->path() != file.before->path();
    if (is_gone && contains("/" + file.before->path() + "/", fmt::format("/{}/", path))) return file.at(1);
  }
  for (const auto& file : files_) {
    if (!file.before || !is_source(file.before->language()) || contains(path, '/')) continue;
    if (auto line = file.where_word_changed(word)) return line;
  }
  return std::nullopt;
}

}  // namespace checkdocs
