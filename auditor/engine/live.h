// The engine for a process that stays: `lsp` and `serve`. Its answers are those of a fresh audit. It gets them sooner,
// as it keeps what was extracted from unchanged files, what was read of history and, across edits to docs, every view
// of the code.
#pragma once

#include <functional>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "engine/audit.h"
#include "engine/live_source.h"

namespace checkdocs {

class Watcher;

// An audit, with the project that it points into.
struct Judged {
  Project project;
  Audit audit;
  Report report;
};

// For one thread. What it returns may be shared with others, and stays valid.
class LiveEngine {
 public:
  // The request's `progress` may throw, which abandons a judgement and harms nothing. With `on_disk_change`, the work
  // tree is watched: it is called from another thread, and should lead to `forget_disk` and `update`.
  explicit LiveEngine(Request request, std::function<void()> on_disk_change = {});
  ~LiveEngine();

  void forget_disk() { knows_disk_ = false; }
  // Catches up with the buffers and, if it was forgotten, the disk. False if nothing that an audit reads has changed.
  // Throws an Error if the repository or its config cannot be read; a later call may succeed.
  bool update(const Buffers& buffers = {});

  // These need an update to have succeeded.
  const Project& project() const { return project_; }
  // The findings in these files, or with none in all.
  Judged judge(std::vector<std::string> paths = {}) const;
  // Those of a whole audit's findings that the last commit lacks, each with its cause if it has one.
  std::vector<Finding> uncommitted_findings(const Judged& whole);

 private:
  void read_disk();
  void watch();
  Judged judge(const Project& project, std::vector<std::string> paths) const;
  std::string config_inputs(const Files& files) const;
  bool keeps_views(const Source& next, const std::vector<Change>& changes) const;
  void link(Project& project, std::shared_ptr<const Codebase> same_code) const;

  Request request_;
  LiveSource source_;
  bool knows_disk_ = false;
  bool is_linked_to_commit_ = false;  // whether `project_` stands on the present commit
  Project project_;
  std::string config_inputs_;

  std::shared_ptr<const Codebase> view_owner_;
  size_t edits_on_views_ = 0;
  // An uncommitted step renumbers the states, so history is remembered twice.
  std::shared_ptr<const LazyViews> past_when_clean_;
  std::shared_ptr<const LazyViews> past_when_dirty_;
  std::optional<Judged> committed_;

  std::function<void()> on_disk_change_;
  std::unique_ptr<Watcher> watcher_;
};

}  // namespace checkdocs
