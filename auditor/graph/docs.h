#pragma once

#include <memory>
#include <vector>

#include "graph/codebase.h"

namespace checkdocs {

// The docs side of the knowledge graph. Its views are built from a `const Docs&`, and may use the codebase's.
class Docs {
 public:
  Docs(std::shared_ptr<const Codebase> code, std::shared_ptr<const Files> files);

  const Codebase& code() const { return *code_; }
  const Files& files() const { return *files_; }

  // Every Markdown, RST, notebook and SVG file outside vendored trees, sorted and parsed.
  const std::vector<const File*>& pages() const { return pages_; }

  template <typename View>
  const View& view() const {
    return views_.get<View>([&] { return std::make_shared<View>(*this); });
  }

 private:
  std::shared_ptr<const Codebase> code_;
  std::shared_ptr<const Files> files_;
  std::vector<const File*> pages_;
  LazyViews views_;
};

}  // namespace checkdocs
