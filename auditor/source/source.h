#pragma once

#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "model/gap.h"
#include "source/snapshot.h"
#include "source/timeline.h"

namespace checkdocs {

struct SourceRequest {
  std::string repo;      // empty: the repository around the current folder
  std::string revision;  // empty: the working tree, or a bare repository's HEAD
  bool staged = false;
};

// What an audit reads. Opening and reading it changes no byte of the repository.
struct Source {
  std::shared_ptr<const Snapshot> snapshot;
  std::shared_ptr<const Timeline> timeline;  // never null; a plain folder has one state
  std::optional<std::string> revision;       // the commit, if the snapshot is one
  std::string branch;                        // the one read; empty if there is none
  std::string default_branch;                // the repository's, if it can be told
  std::string root;                          // the work tree or folder on disk; empty for a bare repository
  std::vector<std::string> remote_urls;      // without credentials
  std::vector<Gap> gaps;
};

// Throws an Error that names the cause.
Source open_source(const SourceRequest& request);

}  // namespace checkdocs
