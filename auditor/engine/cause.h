#pragma once

#include <map>
#include <optional>
#include <string>
#include <vector>

#include "engine/project.h"
#include "model/finding.h"
#include "source/diff.h"

namespace checkdocs {

// Finds the changed line that made an unchanged claim untrue.
class Causes {
 public:
  // Both projects must outlive it.
  Causes(const Project& base, const Project& head, const std::map<std::string, std::string>& renames);

  // `old_target` is what the claim referred to in the base, if that is known. Nothing if the finding's own line is new.
  // For a deleted file, the line is one that it had.
  std::optional<Location> of(const Finding& finding, Place old_target) const;

 private:
  struct ChangedFile {
    const File* before = nullptr;  // either may be null
    const File* after = nullptr;
    Lazy<std::vector<Hunk>> lazy_hunks;

    const std::vector<Hunk>& hunks() const;
    bool adds(size_t line) const;
    Location at(size_t line) const;
    std::optional<Location> where_line_went(size_t old_line) const;
    std::optional<Location> where_word_changed(std::string_view word) const;
    Location nearest_change(size_t old_line) const;
  };

  const ChangedFile* changed(std::string_view path) const;

  std::vector<ChangedFile> files_;
  StringMap<size_t> by_path_;  // old paths and new
};

}  // namespace checkdocs
