#include "engine/project.h"

#include "base/error.h"
#include "engine/inputs.h"
#include "probes/open.h"
#include "rules/table.h"
#include "source/base.h"

namespace checkdocs {
namespace {

// The config names the canonical repository, so it is read once before the fetch too.
Fetched fetch(const Request& request, const std::string& remote) {
  Source local;
  try {
    local = open_source(request.source);
  } catch (const Error&) {
    // The fetch may bring the revision.
    local = open_source({.repo = request.source.repo});
  }
  const auto config = read_config(request, Files(local.snapshot));
  const std::string canonical = config->repositories.empty() ? "" : config->repositories.front();
  return fetch_upstream(request.source, {remote, canonical, config->default_branch});
}

void link(Project& project) {
  project.code = std::make_shared<const Codebase>(project.source, project.files, project.config);
  project.docs = std::make_shared<const Docs>(project.code, project.files);
}

Project read_project(const Request& request, Project project) {
  project.branch = request.branch.empty() ? project.source.branch : request.branch;
  project.files = std::make_shared<const Files>(project.source.snapshot);
  project.config = read_config(request, *project.files);
  link(project);
  return project;
}

}  // namespace

std::shared_ptr<const Config> read_config(const Request& request, const Files& files) {
  const auto read = [&](std::string_view path) -> std::optional<std::string> {
    const File* file = files.find(path);
    return file ? std::optional<std::string>(file->text().view()) : std::nullopt;
  };
  auto names = rule_names();
  names.emplace_back(upstream_step);
  return std::make_shared<const Config>(load_config({request.profile, request.config, read, std::move(names)}));
}

Project open_project(const Request& request) {
  Project project{.probes = open_probes(request.probes)};
  if (request.upstream) project.upstream = std::make_shared<const Fetched>(fetch(request, *request.upstream));
  project.source = project.upstream ? project.upstream->merged : open_source(request.source);
  if (!request.base.empty()) {
    project.base = open_base(request.source, request.base, project.upstream ? project.upstream->upstream.revision : "");
  }
  return read_project(request, std::move(project));
}

Project open_project(const Request& request, const Inputs& inputs) {
  return read_project(request, {.source = inputs.source, .probes = open_probes(request.probes), .base = inputs.base});
}

Project reopen_project(const Project& previous, Source source) {
  Project project = previous;
  project.source = std::move(source);
  project.files = std::make_shared<const Files>(project.source.snapshot, previous.files.get());
  link(project);
  return project;
}

}  // namespace checkdocs
