#include "lsp/workspace.h"

#include <filesystem>

#include "base/path.h"
#include "base/url.h"
#include "source/uncommitted.h"

namespace checkdocs::lsp {
namespace {

namespace fs = std::filesystem;

std::string real_path(const fs::path& path) {
  std::error_code ignored;
  return std::string(without_suffix(fs::weakly_canonical(fs::absolute(path, ignored), ignored).native(), "/"));
}

std::string root_around(const std::string& folder) {
  const std::string start = real_path(folder);
  std::error_code ignored;
  for (fs::path at = start; at.has_relative_path(); at = at.parent_path()) {
    if (fs::exists(at / ".git", ignored)) return at;
  }
  return start;
}

std::string as_spelled_by(const std::string& folder, const std::string& root) {
  for (fs::path at = without_suffix(folder, "/"); at.is_absolute() && at.has_relative_path(); at = at.parent_path()) {
    if (real_path(at) == root) return at;
  }
  return root;
}

Request for_root(Request request, const std::string& root) {
  request.source.repo = root;
  return request;
}

}  // namespace

std::string path_of_uri(std::string_view uri) {
  const Url url = split_url(uri);
  const bool is_local = lower(url.scheme) == "file" && is_one_of(url.authority, {"", "localhost"});
  return is_local ? percent_decode(url.path) : "";
}

Workspace::Workspace(Request request, const std::string& folder, Unit unit, std::function<void()> on_disk_change)
    : root_(request.source.repo.empty() ? root_around(folder) : real_path(request.source.repo)),
      shown_root_(as_spelled_by(folder, root_)),
      unit_(unit),
      engine_(for_root(std::move(request), root_), std::move(on_disk_change)) {}

std::optional<std::string> Workspace::path_of(std::string_view uri) const {
  for (const auto& [path, document] : open_) {
    if (document.uri == uri) return path;
  }
  const std::string written = path_of_uri(uri);
  const std::string path = written.empty() || contains(written, '\0') ? "" : real_path(written);
  return path.starts_with(root_ + "/") ? std::optional(path.substr(root_.size() + 1)) : std::nullopt;
}

std::string Workspace::uri_of(const std::string& path) const {
  if (const auto* document = lookup(open_, path)) return document->uri;
  return "file://" + uri_path(shown_root_ + "/" + path);
}

void Workspace::open(const std::string& path, OpenDocument document, std::string text) {
  open_[path] = std::move(document);
  buffers_[path] = std::move(text);
  is_behind_ = true;
  // A file that has just been written can reach us before the news of it does.
  if (!project().files || !find_entry(*project().source.snapshot, path)) forget_disk();
}

void Workspace::edit(const std::string& path, int64_t version, const std::optional<Range>& range,
                     const std::string& text) {
  std::string* buffer = lookup(buffers_, path);
  if (!buffer) return;
  const size_t begin = range ? offset_of(*buffer, range->start, unit_) : 0;
  const size_t end = range ? offset_of(*buffer, range->end, unit_) : buffer->size();
  buffer->replace(begin, std::max(begin, end) - begin, text);
  open_[path].version = version;
  is_behind_ = true;
}

void Workspace::close(const std::string& path) {
  open_.erase(path);
  buffers_.erase(path);
  forget_disk();
}

void Workspace::forget_disk() {
  engine_.forget_disk();
  is_behind_ = true;
}

const std::string& Workspace::catch_up() {
  if (!std::exchange(is_behind_, false)) return problem_;
  try {
    problem_.clear();
    if (!engine_.update(buffers_)) return problem_;
  } catch (const std::exception& error) {
    problem_ = error.what();
  }
  outdated_.push_back(std::exchange(part_, std::nullopt));
  outdated_.push_back(std::exchange(whole_, std::nullopt));
  caused_.reset();
  return problem_;
}

const Judged& Workspace::judged(const std::vector<std::string>& paths) {
  if (whole_) return *whole_;
  if (!part_ || !std::ranges::all_of(paths, [&](const std::string& path) { return holds(part_paths_, path); })) {
    part_ = engine_.judge(paths);
    part_paths_ = paths;
  }
  return *part_;
}

const Judged& Workspace::whole() {
  if (!whole_) whole_ = engine_.judge();
  return *whole_;
}

const std::vector<Finding>& Workspace::caused() {
  if (caused_) return *caused_;
  auto findings = engine_.uncommitted_findings(whole());
  std::erase_if(findings, [&](const Finding& finding) {
    const File* cause = finding.cause ? project().files->find(finding.cause->file) : nullptr;
    return !cause || is_doc(cause->language()) || !is_doc(language_of_path(finding.location.file));
  });
  return caused_.emplace(std::move(findings));
}

}  // namespace checkdocs::lsp
