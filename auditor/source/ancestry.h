#pragma once

#include <optional>
#include <string>
#include <vector>

#include "source/repository.h"

namespace checkdocs {

// Where two lines of history part.
struct Fork {
  std::optional<std::string> merge_base;  // a shallow clone may know its id and yet lack it
  std::vector<Commit> only_theirs;        // newest first
};

// `ours` is a commit, or the parents of a merge that is not committed. libgit2's own search fails in a shallow clone.
Fork find_fork(const Objects& objects, const std::vector<std::string>& ours, const std::string& theirs);
// Throws an Error, with the command that deepens a shallow clone, unless the merge base is at hand.
std::string require_merge_base(const Repository& repository, const Fork& fork, const std::string& their_name);

}  // namespace checkdocs
