#include "probes/sphinx.h"

#include <fmt/format.h>

#include <charconv>
#include <cstdlib>
#include <filesystem>
#include <fstream>

#include "base/path.h"
#include "base/process.h"
#include "base/regex.h"
#include "graph/site/sites.h"

namespace checkdocs {
namespace {

namespace fs = std::filesystem;

class TemporaryFolder {
 public:
  TemporaryFolder() {
    std::string pattern = fs::canonical(fs::temp_directory_path()) / "check-docs-sphinx-XXXXXX";
    if (!mkdtemp(pattern.data())) throw fs::filesystem_error("mkdtemp", pattern, {errno, std::generic_category()});
    path_ = pattern;
  }
  TemporaryFolder(const TemporaryFolder&) = delete;
  TemporaryFolder& operator=(const TemporaryFolder&) = delete;
  ~TemporaryFolder() {
    std::error_code ignored;
    fs::remove_all(path_, ignored);
  }

  const fs::path& path() const { return path_; }

 private:
  fs::path path_;
};

// Symlinks come last, so that nothing is written through one, and only those that stay in the repository.
void copy_snapshot(const Codebase& code, const fs::path& folder) {
  const Snapshot& snapshot = *code.source().snapshot;
  std::vector<std::pair<fs::path, std::string>> symlinks;
  for (const Entry& entry : snapshot.entries()) {
    const auto content = entry.kind == Entry::Kind::submodule ? std::nullopt : snapshot.read(entry);
    if (!content || resolve_path("", entry.path) != entry.path) continue;
    const fs::path path = folder / entry.path;
    fs::create_directories(path.parent_path());
    if (entry.kind == Entry::Kind::symlink) {
      if (code.files().exists(entry.path)) symlinks.emplace_back(path, *content);
    } else if (!(std::ofstream(path, std::ios::binary) << *content).flush()) {
      throw fs::filesystem_error("write", path, {errno, std::generic_category()});
    }
  }
  for (const auto& [path, target] : symlinks) fs::create_symlink(target, path);
}

SiteBuild build_in(const fs::path& folder, const Codebase& code, const Site& site, const ProbeRequest& request) {
  const fs::path copy = folder / "repository";
  copy_snapshot(code, copy);
  const fs::path conf = copy / site.config->path();
  if (!request.online) std::ofstream(conf, std::ios::app) << "\nintersphinx_mapping = {}\n";
  // Without `--foreground`, Ctrl-C would not reach the build. Messages are read in English, whatever the site's
  // language.
  const ProcessOutput output =
      run_process({"env", "-C", conf.parent_path(), "timeout", "--foreground", "--kill-after=5",
                   std::to_string(request.sphinx_seconds), "sphinx-build", "-b", "html", "-q", "-N", "-W",
                   "--keep-going", "-c", conf.parent_path(), copy / site.root, folder / "html"},
                  {"LC_ALL=C.UTF-8", "LANGUAGE=en", "PYTHONDONTWRITEBYTECODE=1", "GIT_DIR"});
  constexpr int timed_out = 124;
  if (output.status == timed_out) {
    return {.problem = fmt::format("Sphinx did not finish in {} s; raise --sphinx-timeout", request.sphinx_seconds)};
  }
  constexpr int not_found = 127;
  if (!output.started || output.status == not_found) {
    return {.problem = "`sphinx-build` is not on the PATH; install Sphinx, and the extensions that conf.py names"};
  }
  SiteBuild build{read_sphinx_warnings(output.error, copy.string())};
  if (output.status == 0) return build;
  build.problem = read_sphinx_failure(replace_all(output.error, copy.string() + "/", ""));
  if (build.problem.empty() && build.warnings.empty()) {
    build.problem = fmt::format("Sphinx stopped: {}", after_last(trim(output.error), "\n"));
  }
  return build;
}

}  // namespace

std::vector<BuildWarning> read_sphinx_warnings(std::string_view output, std::string_view folder) {
  static const Regex warning(R"((?:(.*?)(?::(\d*|None))?: )?(?:WARNING|ERROR|CRITICAL|SEVERE): (.*))");
  const std::string prefix = std::string(folder) + "/";
  std::vector<BuildWarning> warnings;
  for (const auto line : split_lines(output)) {
    const Match match = warning.match(line);
    if (!match) {
      const bool continues = !warnings.empty() && warnings.back().message.ends_with(':');
      if (continues && !trim(line).empty()) warnings.back().message += " " + replace_all(trim(line), prefix, "");
      continue;
    }
    BuildWarning& added = warnings.emplace_back(BuildWarning{.message = replace_all(match[3], prefix, "")});
    if (match[1].starts_with(prefix)) added.file = before(match[1].substr(prefix.size()), ":");
    // A docstring's lines are counted from its own start.
    if (const auto object = after(match[1], "docstring of "); !object.empty()) {
      added.message = fmt::format("in the docstring of {}: {}", object, added.message);
    } else {
      std::from_chars(match[2].data(), match[2].data() + match[2].size(), added.line);
    }
  }
  return warnings;
}

std::string read_sphinx_failure(std::string_view output) {
  static const Regex error(
      R"((?m)^(?:(?:Extension|Configuration|Theme|Sphinx|Sphinx version|Application|Encoding|Recursion) error|Exception occurred)\b.*\n+((?s:.*)))");
  static const Regex module(R"(No module named '([\w.]+)')");
  static const Regex theme(R"(no theme named '([\w-]+)')");
  const auto cause = error.find(output)[1];
  if (cause.empty()) return "";
  if (const Match match = module.find(cause)) {
    return fmt::format("Sphinx cannot import `{}`; install the package that provides it", match[1]);
  }
  if (const Match match = theme.find(cause)) return fmt::format("Sphinx lacks the theme `{}`; install it", match[1]);
  const auto report = trim(before(before(cause, "The full traceback"), "To report this error"));
  return fmt::format("Sphinx stopped: {}", trim(after_last(report, "\n")));
}

SiteBuild run_sphinx(const Codebase& code, const Site& site, const ProbeRequest& request) {
  try {
    const TemporaryFolder folder;
    return build_in(folder.path(), code, site, request);
  } catch (const fs::filesystem_error& error) {
    return {.problem = fmt::format("cannot make a temporary copy for Sphinx: {}", error.code().message())};
  }
}

}  // namespace checkdocs
