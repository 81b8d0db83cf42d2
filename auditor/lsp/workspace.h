#pragma once

#include <cstdint>
#include <functional>
#include <map>
#include <optional>
#include <string>
#include <vector>

#include "engine/live.h"
#include "lsp/positions.h"

namespace checkdocs::lsp {

// A repository as an editor shows it, with its findings. Nothing is judged until it is asked for.
class Workspace {
 public:
  struct OpenDocument {
    std::string uri;  // as the client spells it
    int64_t version = 0;
  };

  // Without a repository in the request, it takes the one around `folder`.
  Workspace(Request request, const std::string& folder, Unit unit, std::function<void()> on_disk_change);

  Unit unit() const { return unit_; }
  // Nothing for what is not a file of this repository.
  std::optional<std::string> path_of(std::string_view uri) const;
  std::string uri_of(const std::string& path) const;

  const std::map<std::string, OpenDocument>& open_documents() const { return open_; }
  void open(const std::string& path, OpenDocument document, std::string text);
  // With no range, the text is all of it.
  void edit(const std::string& path, int64_t version, const std::optional<Range>& range, const std::string& text);
  void close(const std::string& path);
  void forget_disk();

  // Takes in the changes so far, and returns why no audit can run; empty if one can, which the rest need.
  const std::string& catch_up();
  const Project& project() const { return engine_.project(); }
  // An audit of these files at least, which is quicker than a whole one.
  const Judged& judged(const std::vector<std::string>& paths);
  const Judged& whole();
  // The findings in docs that uncommitted changes to code have caused.
  const std::vector<Finding>& caused();
  // Frees the audits that `catch_up` set aside, which takes long enough to be done after the answer.
  void tidy() { outdated_.clear(); }

 private:
  std::string root_;
  std::string shown_root_;  // as the client spells it, perhaps through a symlink
  Unit unit_;
  LiveEngine engine_;
  std::map<std::string, OpenDocument> open_;
  Buffers buffers_;
  bool is_behind_ = true;
  std::string problem_;

  std::vector<std::string> part_paths_;
  std::optional<Judged> part_;
  std::optional<Judged> whole_;
  std::optional<std::vector<Finding>> caused_;
  std::vector<std::optional<Judged>> outdated_;
};

// The path on disk that a `file:` URI names; empty for any other.
std::string path_of_uri(std::string_view uri);

}  // namespace checkdocs::lsp
