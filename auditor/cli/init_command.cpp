#include <filesystem>

#include "base/error.h"
#include "base/path.h"
#include "cli/commands.h"
#include "cli/terminal.h"
#include "config/layers.h"
#include "engine/project.h"
#include "graph/site/forge.h"
#include "graph/site/sites.h"

namespace checkdocs {
namespace {

constexpr std::string_view config_name = "check-docs.toml";

std::string toml_string(std::string_view text) {
  return '"' + replace_all(replace_all(text, "\\", "\\\\"), "\"", "\\\"") + '"';
}

// A fork, or a copy with no remote, counts too.
std::string profile_for(const Project& project) {
  for (const auto& [profile, repository] : repositories_of_profiles()) {
    const bool is_ours = project.docs->view<OwnNames>().kinship(lower(repository)) != OwnNames::Kinship::none;
    if (is_ours) return profile;
  }
  return {};
}

std::string identity_of(const Project& project) {
  std::vector<std::string> names;
  for (const auto& repository : project.docs->view<OwnNames>().repositories()) {
    if (!repository.empty() && !holds(names, toml_string(repository))) names.push_back(toml_string(repository));
  }
  std::string text;
  if (!names.empty()) {
    text += "\n# Links into these are checked offline. Put the canonical one first: --upstream fetches it.\n";
    text += fmt::format("repositories = [{}]\n", join(names, ", "));
  }
  const std::string& branch = project.source.default_branch;
  return branch.empty() ? text : text + fmt::format("default-branch = {}\n", toml_string(branch));
}

std::string starting_config(const Project& project, const std::string& profile) {
  std::string text =
      "# Settings for check-docs. Paths, names, links, examples and signatures are checked without any.\n";
  if (profile.empty()) {
    text += identity_of(project);
  } else {
    text += fmt::format("\n# This project's own checks are built in.\nextends = {}\n", toml_string(profile));
  }
  const auto& sites = project.docs->view<Sites>().all();
  const std::string docs = sites.empty() ? "docs" : sites.front().root;
  text += "\n# Files in which nothing is reported, and rules to leave out; `check-docs rules` lists them.\n";
  text += fmt::format("# exclude = [{}]\n# ignore = [\"unused-image\"]\n", toml_string(join_path(docs, "archive")));
  return text + "\n# [severity]\n# undocumented-env-var = \"warning\"\n";
}

void refuse_to_overwrite(const Project& project, const std::string& path) {
  std::error_code ignored;
  if (std::filesystem::exists(std::filesystem::symlink_status(path, ignored))) {
    throw Error("{} exists already; edit it, or remove it first", path);
  }
  const File* pyproject = project.files->find("pyproject.toml");
  if (pyproject && pyproject->data().root["tool"]["check-docs"]) {
    throw Error("pyproject.toml has [tool.check-docs] already, which a {} would hide; edit that", config_name);
  }
}

}  // namespace

int run_init(const Options& options) {
  const Project project = open_project(options.request);
  if (project.source.root.empty())
    throw Error("a bare repository has no place for {}; run init in a work tree", config_name);
  const std::string path = join_path(project.source.root, config_name);
  refuse_to_overwrite(project, path);

  const std::string& asked = options.request.profile;
  const std::string profile = holds(built_in_profile_names(), asked) ? asked : profile_for(project);
  write_output(path, starting_config(project, profile));
  const std::string extends = profile.empty() ? "" : fmt::format(", which extends the built-in profile {}", profile);
  write_output("", fmt::format("Wrote {}{}.\nRun `check-docs` to audit {}.\n", config_name, extends,
                               count_of(project.docs->pages().size(), "page")));
  return 0;
}

}  // namespace checkdocs
