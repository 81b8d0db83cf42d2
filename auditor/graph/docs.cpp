#include "graph/docs.h"

#include "base/parallel.h"

namespace checkdocs {

Docs::Docs(std::shared_ptr<const Codebase> code, std::shared_ptr<const Files> files)
    : code_(std::move(code)), files_(std::move(files)) {
  for (const File* file : files_->all()) {
    if (is_doc(file->language()) && file->role() != Role::vendored) pages_.push_back(file);
  }
  parallel_for(pages_.size(), [&](size_t index) { pages_[index]->document(); });
}

}  // namespace checkdocs
