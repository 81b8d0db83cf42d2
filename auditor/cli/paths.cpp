#include "cli/paths.h"

#include <filesystem>

#include "base/error.h"
#include "base/path.h"

namespace checkdocs {
namespace {

namespace fs = std::filesystem;

std::string hint_for(const Project& project, const std::string& typed) {
  std::error_code ignored;
  if (fs::exists(typed, ignored)) return "; to audit another repository, pass it as --repo";
  std::vector<std::string> pages;
  for (const File* page : project.docs->pages()) pages.push_back(page->path());
  const std::string near = did_you_mean(typed, pages);
  return near.empty() && is_identifier(typed) ? ", nor a command; `check-docs --help` lists those" : near;
}

}  // namespace

std::string path_in_project(const Project& project, const std::string& typed) {
  std::error_code ignored;
  std::vector<std::string> readings{typed};
  if (!project.source.root.empty()) {
    readings.insert(readings.begin(), fs::relative(fs::absolute(typed, ignored), project.source.root, ignored));
  }
  for (const auto& reading : readings) {
    const auto path = reading.empty() || reading.starts_with('/') ? std::nullopt : resolve_path("", reading);
    if (path && project.files->exists(*path)) return *path;
  }
  throw Error("`{}` is no file or folder of the audited repository{}", typed, hint_for(project, typed));
}

void take_path_as_repository(Options& options) {
  std::string& repo = options.request.source.repo;
  std::error_code ignored;
  if (!repo.empty() || options.paths.size() != 1 || !fs::exists(fs::path(options.paths[0]) / ".git", ignored)) return;
  repo = options.paths[0];
  options.paths.clear();
}

}  // namespace checkdocs
