#pragma once

#include <memory>

#include "config/origin.h"
#include "graph/docs.h"

namespace checkdocs {

// Lets a finding stand in a config file, even one that the snapshot lacks, as a built-in profile. A view of the docs.
class ConfigFiles {
 public:
  explicit ConfigFiles(const Docs& docs) : files_(docs.files()) {}

  Place place_of(const Origin& origin) const;

 private:
  const Files& files_;
  LazyMap<std::unique_ptr<const File>> outside_;
};

}  // namespace checkdocs
