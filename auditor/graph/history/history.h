#pragma once

#include <memory>
#include <optional>
#include <string>
#include <string_view>

#include "graph/codebase.h"

namespace checkdocs {

// Something that the repository had, and the commit that took it away.
struct Removal {
  Commit commit;
  size_t state = 0;       // the first state of the timeline without it
  std::string path;       // the path itself, or the file that held the name
  size_t line = 0;        // of the name, before the commit
  std::string successor;  // the path or name that it became, if that is clear and still exists
  Place successor_place;
};

// An index from what is gone to its removal. It is built on first use, within a fixed budget of work: every recent
// commit, then ever sparser snapshots. Ask it only about what the snapshot lacks.
class History {
 public:
  explicit History(const Codebase& code);
  ~History();

  // A file or folder, by its whole path.
  std::optional<Removal> removal_of_path(std::string_view path) const;
  // The whole paths of the files and folders, now gone, whose last components were `tail`; latest removal first.
  std::vector<std::string> removed_paths_ending_with(std::string_view tail) const;

  // The latest removal of a definition of an identifier; if `file` is given, from that file.
  std::optional<Removal> removal_of_name(std::string_view name, std::string_view file = {}) const;
  std::optional<Removal> removal_of_parameter(std::string_view name) const;
  // The latest removal of a read of an environment variable.
  std::optional<Removal> removal_of_variable(std::string_view name) const;

 private:
  struct Index;
  std::unique_ptr<Index> index_;
};

}  // namespace checkdocs
