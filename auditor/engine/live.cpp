#include "engine/live.h"

#include <filesystem>

#include "engine/comparison.h"
#include "source/uncommitted.h"
#include "source/watcher.h"

namespace checkdocs {
namespace {

namespace fs = std::filesystem;

// Views remember an answer for each name that they are asked about, and so for each half-typed word.
constexpr size_t most_edits_on_views = 200;

bool is_edit_of_doc(const Change& change) {
  return !change.before.empty() && !change.after.empty() && is_doc(language_of_path(change.path));
}

bool has_same_setting(const Source& a, const Source& b) {
  return a.revision == b.revision && a.default_branch == b.default_branch && a.remote_urls == b.remote_urls;
}

}  // namespace

LiveEngine::LiveEngine(Request request, std::function<void()> on_disk_change)
    : request_(std::move(request)), source_(request_.source), on_disk_change_(std::move(on_disk_change)) {
  if (on_disk_change_) watcher_ = std::make_unique<Watcher>(on_disk_change_);
}

LiveEngine::~LiveEngine() = default;

void LiveEngine::watch() {
  const Source& disk = source_.disk();
  const Files files(disk.snapshot, project_.files.get());
  auto folders = folders_to_watch(disk.root, [&](const std::string& folder) {
    return !files.under(folder).empty() || (!files.is_ignored(folder) && !files.is_out_of_sight(folder + "/."));
  });
  for (const auto& file : {request_.config, request_.profile}) {
    std::error_code ignored;
    if (fs::is_regular_file(file, ignored)) folders.push_back(fs::absolute(file, ignored).parent_path());
  }
  if (watcher_->cover(folders)) on_disk_change_();
}

void LiveEngine::read_disk() {
  if (source_.rescan()) {
    past_when_clean_ = std::make_shared<LazyViews>();
    past_when_dirty_ = std::make_shared<LazyViews>();
    committed_.reset();
    is_linked_to_commit_ = false;
  }
  if (watcher_) watch();
  knows_disk_ = true;
}

// A config may extend any TOML file of the repository, and the command line may name two outside it.
std::string LiveEngine::config_inputs(const Files& files) const {
  std::string inputs;
  for (const File* file : files.all()) {
    if (file->path().ends_with(".toml")) inputs += file->path() + file->entry().id;
  }
  for (const auto& file : {request_.config, request_.profile}) {
    std::error_code ignored;
    inputs += fmt::format(" {} {}", fs::file_size(file, ignored),
                          fs::last_write_time(file, ignored).time_since_epoch().count());
  }
  return inputs;
}

bool LiveEngine::keeps_views(const Source& next, const std::vector<Change>& changes) const {
  const Source& last = project_.source;
  if (!is_linked_to_commit_ || edits_on_views_ >= most_edits_on_views || !has_same_setting(last, next)) return false;
  const auto keeps_kind = [&](const Change& change) {
    return find_entry(*last.snapshot, change.path)->kind == Entry::Kind::file &&
           find_entry(*next.snapshot, change.path)->kind == Entry::Kind::file;
  };
  if (!std::ranges::all_of(changes, is_edit_of_doc) || !std::ranges::all_of(changes, keeps_kind)) return false;

  // History does read one kind of doc: a new one, to see whether it is a deleted file under another name.
  const auto step = next.timeline->changes(1, 0).value_or(std::vector<Change>());
  const auto is_new_and_edited = [&](const Change& change) {
    return change.before.empty() && std::ranges::binary_search(changes, change.path, {}, &Change::path);
  };
  return std::ranges::none_of(step, is_new_and_edited) ||
         std::ranges::none_of(step, &std::string::empty, &Change::after);
}

void LiveEngine::link(Project& project, std::shared_ptr<const Codebase> same_code) const {
  Inheritance inheritance{std::move(same_code), project.source.revision ? past_when_clean_ : past_when_dirty_};
  project.code =
      std::make_shared<const Codebase>(project.source, project.files, project.config, std::move(inheritance));
  project.docs = std::make_shared<const Docs>(project.code, project.files);
}

bool LiveEngine::update(const Buffers& buffers) {
  if (!knows_disk_) read_disk();
  if (!project_.files) project_ = open_project(request_);

  Project next = reopen_project(project_, source_.with(buffers, *project_.files));
  next.branch = request_.branch.empty() ? next.source.branch : request_.branch;
  const auto changes = compare_snapshots(*project_.source.snapshot, *next.source.snapshot);
  std::string inputs = config_inputs(*next.files);
  const bool has_same_config = inputs == config_inputs_;
  if (is_linked_to_commit_ && has_same_config && next.files->all() == project_.files->all() &&
      has_same_setting(project_.source, next.source) && next.branch == project_.branch &&
      next.source.gaps == project_.source.gaps) {
    return false;
  }

  if (!has_same_config) next.config = read_config(request_, *next.files);
  if (!has_same_config || next.branch != project_.branch) committed_.reset();
  if (has_same_config && !changes.empty() && keeps_views(next.source, changes)) {
    link(next, view_owner_);
    ++edits_on_views_;
  } else {
    link(next, nullptr);
    view_owner_ = next.code;
    edits_on_views_ = 0;
  }
  project_ = std::move(next);
  config_inputs_ = std::move(inputs);
  is_linked_to_commit_ = true;
  return true;
}

Judged LiveEngine::judge(const Project& project, std::vector<std::string> paths) const {
  Request request = request_;
  request.paths = std::move(paths);
  Judged judged{project, judge_project(project, request)};
  judged.report = make_report(project, request, judged.audit);
  return judged;
}

Judged LiveEngine::judge(std::vector<std::string> paths) const { return judge(project_, std::move(paths)); }

std::vector<Finding> LiveEngine::uncommitted_findings(const Judged& whole) {
  if (!source_.commit()) return {};
  if (whole.project.source.revision) {
    if (!committed_) committed_ = whole;
    return {};
  }
  if (!committed_) {
    Project project = reopen_project(whole.project, *source_.commit());
    link(project, nullptr);
    committed_ = judge(project, {});
  }
  return compare_findings({committed_->project, committed_->audit, committed_->report.findings},
                          {whole.project, whole.audit, whole.report.findings})
      .added;
}

}  // namespace checkdocs
