#pragma once

#include <memory>

#include "config/config.h"
#include "graph/files.h"
#include "source/source.h"

namespace checkdocs {

class Codebase;

// What a codebase can take over from those before it, while files are being edited. Either may be null.
struct Inheritance {
  std::shared_ptr<const Codebase> same_code;   // differs only in the contents of docs, so its views serve
  std::shared_ptr<const LazyViews> same_past;  // shared by codebases whose timelines agree from state 1 on
};

// The code side of the knowledge graph. Facts that need more than one file are *views*: classes that are built from a
// `const Codebase&` on first use (WordIndex, History, Resolver). No view may read the content of a doc, so a codebase
// outlives edits to the docs.
class Codebase {
 public:
  Codebase(Source source, std::shared_ptr<const Files> files, std::shared_ptr<const Config> config,
           Inheritance inheritance = {})
      : source_(std::move(source)),
        files_(std::move(files)),
        config_(std::move(config)),
        inheritance_(std::move(inheritance)) {}

  const Source& source() const { return source_; }
  const Files& files() const { return *files_; }
  const Config& config() const { return *config_; }

  template <typename View>
  const View& view() const {
    const Codebase& owner = inheritance_.same_code ? *inheritance_.same_code : *this;
    return owner.views_.get<View>([&] { return std::make_shared<View>(owner); });
  }

  // A store for what depends on the earlier states alone, and so outlives edits to the code.
  template <typename Memory>
  const Memory& memory() const {
    return (inheritance_.same_past ? *inheritance_.same_past : views_).get<Memory>([] {
      return std::make_shared<Memory>();
    });
  }

 private:
  Source source_;
  std::shared_ptr<const Files> files_;
  std::shared_ptr<const Config> config_;
  Inheritance inheritance_;
  LazyViews views_;
};

}  // namespace checkdocs
