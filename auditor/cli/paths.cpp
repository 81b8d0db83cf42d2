#include "cli/paths.h"

#include <filesystem>

#include "base/error.h"
#include "base/path.h"

namespace checkdocs {

std::string path_in_project(const Project& project, const std::string& typed) {
  namespace fs = std::filesystem;
  std::error_code ignored;
  std::vector<std::string> readings{typed};
  if (!project.source.root.empty()) {
    readings.insert(readings.begin(), fs::relative(fs::absolute(typed, ignored), project.source.root, ignored));
  }
  for (const auto& reading : readings) {
    const auto path = reading.empty() || reading.starts_with('/') ? std::nullopt : resolve_path("", reading);
    if (path && project.files->exists(*path)) return *path;
  }
  throw Error("`{}` is no file or folder of the audited repository{}", typed,
              fs::exists(typed, ignored) ? "; to audit another repository, pass it as --repo" : "");
}

}  // namespace checkdocs
