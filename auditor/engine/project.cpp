#include "engine/project.h"

#include "rules/table.h"

namespace checkdocs {
namespace {

Project assemble(Source source, std::shared_ptr<const Files> files, std::shared_ptr<const Config> config) {
  auto code = std::make_shared<const Codebase>(source, files, config);
  auto docs = std::make_shared<const Docs>(code, files);
  return {std::move(source), std::move(files), std::move(config), std::move(code), std::move(docs)};
}

}  // namespace

Project open_project(const Request& request) {
  Source source = open_source(request.source);
  const auto files = std::make_shared<const Files>(source.snapshot);
  const auto read = [&](std::string_view path) -> std::optional<std::string> {
    const File* file = files->find(path);
    return file ? std::optional<std::string>(file->text().view()) : std::nullopt;
  };
  auto config = std::make_shared<const Config>(load_config({request.profile, request.config, read, rule_names()}));
  return assemble(std::move(source), files, std::move(config));
}

Project reopen_project(const Project& previous, Source source) {
  auto files = std::make_shared<const Files>(source.snapshot, previous.files.get());
  return assemble(std::move(source), std::move(files), previous.config);
}

}  // namespace checkdocs
