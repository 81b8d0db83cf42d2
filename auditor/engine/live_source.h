#pragma once

#include <map>
#include <memory>
#include <optional>
#include <string>

#include "graph/files.h"
#include "source/source.h"

namespace checkdocs {

// An editor's texts, by their paths in the repository.
using Buffers = std::map<std::string, std::string>;

// The files on disk as they were last listed, and the commit under them.
class LiveSource {
 public:
  explicit LiveSource(SourceRequest request) : request_(std::move(request)) {}

  // Throws an Error if the repository cannot be read. True if the commit is another one.
  bool rescan();

  // What an audit would read once the buffers were saved: all that is not committed is one step of the timeline.
  // `recent` says which new files git would ignore.
  Source with(const Buffers& buffers, const Files& recent) const;

  const Source& disk() const { return disk_; }
  // Null if there is none.
  const Source* commit() const { return commit_ ? &*commit_ : nullptr; }

 private:
  bool would_be_listed(const std::string& path, const Files& recent) const;

  SourceRequest request_;
  Source disk_;
  std::optional<Source> commit_;
};

}  // namespace checkdocs
