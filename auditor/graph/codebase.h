#pragma once

#include <memory>

#include "config/config.h"
#include "graph/files.h"
#include "source/source.h"

namespace checkdocs {

// The code side of the knowledge graph. Facts that need more than one file are *views*: classes that are built from a
// `const Codebase&` on first use (WordIndex, History, Resolver). No view may read the content of a doc, so a codebase
// outlives edits to the docs.
class Codebase {
 public:
  Codebase(Source source, std::shared_ptr<const Files> files, std::shared_ptr<const Config> config)
      : source_(std::move(source)), files_(std::move(files)), config_(std::move(config)) {}

  const Source& source() const { return source_; }
  const Files& files() const { return *files_; }
  const Config& config() const { return *config_; }

  template <typename View>
  const View& view() const {
    return views_.get<View>([&] { return std::make_shared<View>(*this); });
  }

 private:
  Source source_;
  std::shared_ptr<const Files> files_;
  std::shared_ptr<const Config> config_;
  LazyViews views_;
};

}  // namespace checkdocs
