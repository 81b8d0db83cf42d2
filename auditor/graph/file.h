#pragma once

#include <memory>
#include <string>
#include <string_view>

#include "base/language.h"
#include "base/memo.h"
#include "base/text.h"
#include "source/snapshot.h"

namespace checkdocs {

class Tree;
struct DataFile;
struct Document;

// What a file is to the project, judged by its path and by the tree that it lies in.
enum class Role {
  product,
  test,
  example,  // and benchmarks
  tooling,  // builds, CI, scripts, the docs' own configuration
  vendored,
};

// One file of a snapshot. Everything is read and extracted on first use, from the file's own content alone, so the same
// object serves every snapshot in which the file is unchanged.
class File {
 public:
  File(Entry entry, std::shared_ptr<const Snapshot> snapshot, Role role);
  File(const File&) = delete;
  File& operator=(const File&) = delete;
  ~File();

  const std::string& path() const { return entry_.path; }
  const Entry& entry() const { return entry_; }
  Language language() const { return language_; }
  Role role() const { return role_; }

  const Text& text() const;          // empty if it is binary or cannot be read
  const Tree& tree() const;          // empty unless it is Python, C++ or shell
  const Document& document() const;  // empty unless it is a doc
  const DataFile& data() const;      // empty unless it is TOML, YAML or JSON

  // What `extract` makes of this file, computed once for each result type. It takes the Tree, the Document or the File.
  template <typename T>
  const T& facts(T (*extract)(const Tree&)) const {
    return facts_.get<T>([&] { return std::make_shared<T>(extract(tree())); });
  }
  template <typename T>
  const T& facts(T (*extract)(const Document&)) const {
    return facts_.get<T>([&] { return std::make_shared<T>(extract(document())); });
  }
  template <typename T>
  const T& facts(T (*extract)(const File&)) const {
    return facts_.get<T>([&] { return std::make_shared<T>(extract(*this)); });
  }

  // Whether its content is missing, as in a partial clone.
  bool is_unreadable() const;
  // The same, without reading it to find out.
  bool has_failed_to_read() const;
  // Why what has been asked of it so far could not be done; empty if all went well.
  std::string problem() const;

 private:
  struct Content {
    Text text;
    bool unreadable = false;
  };
  const Content& content() const;

  Entry entry_;
  mutable std::shared_ptr<const Snapshot> snapshot_;  // until it is read: a file may outlive many snapshots
  Language language_;
  Role role_;
  Lazy<Content> content_;
  Lazy<std::unique_ptr<const Tree>> tree_;
  Lazy<std::unique_ptr<const Document>> document_;
  Lazy<std::unique_ptr<const DataFile>> data_;
  LazyViews facts_;
};

// A range of a file; false if there is none.
struct Place {
  const File* file = nullptr;
  Span span;

  explicit operator bool() const { return file != nullptr; }
  size_t line() const { return file->text().line_of(span.begin); }
  std::string_view text() const { return file->text().slice(span); }
};

// By the path alone; `Files::role_of` also knows the vendored trees that have plain names.
Role role_of_path(std::string_view path);

}  // namespace checkdocs
