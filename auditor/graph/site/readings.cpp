#include "graph/site/readings.h"

#include "base/path.h"

namespace checkdocs {

const File* front_page_of(const Files& files, std::string_view folder) {
  for (const auto* name : {"README.md", "README.rst", "readme.md", "Readme.md", "index.md", "index.rst"}) {
    if (const File* page = files.find(join_path(folder, name))) return page;
  }
  return nullptr;
}

Destination unknown_because(std::string why) { return {.state = Destination::State::unknown, .why = std::move(why)}; }

Destination in_doubt(Destination destination, std::string why) {
  destination.state = Destination::State::doubtful;
  destination.why = std::move(why);
  return destination;
}

void add_path(Destination& destination, std::string_view base, std::string_view relative) {
  auto path = resolve_path(base, relative);
  if (path && !holds(destination.paths, *path)) destination.paths.push_back(std::move(*path));
}

void add_sources(Destination& destination, std::string_view base, std::string_view address) {
  if (is_doc(language_of_path(address)) && !address.ends_with('/')) return;
  const std::string name(without_suffix(without_suffix(address, "/"), ".html"));
  for (const auto* suffix : {".md", ".rst", ".ipynb", ".mdx", ".markdown", ".qmd", ".html", ".txt", ".en.md"}) {
    add_path(destination, base, name + suffix);
  }
  if (name_of(name) == "index") add_path(destination, base, join_path(folder_of(name), "README.md"));
}

void add_page(Destination& destination, std::string_view base, std::string_view written, const Site* site) {
  // Sphinx stops climbing at its root.
  if (site && written.starts_with("../") && !is_within(resolve_path(base, written).value_or("/"), site->root))
    add_page(destination, site->root, trim_left(written, "./"), site);
  const bool has_suffix = is_doc(language_of_path(written)) || written.ends_with(".nblink");
  const std::string name(has_suffix ? without_suffix(written, suffix_of(written)) : written);
  if (has_suffix) add_path(destination, base, written);
  for (const auto& suffix : site ? site->suffixes : std::vector<std::string>())
    add_path(destination, base, name + suffix);
  add_sources(destination, base, name);
  add_path(destination, base, name + ".nblink");
}

void add_file(Destination& destination, std::string_view base, std::string_view written) {
  add_path(destination, base, written);
  if (!written.ends_with(".*")) return;
  for (const auto* suffix : {"svg", "png", "jpg", "jpeg", "gif", "pdf", "webp"}) {
    add_path(destination, base, std::string(without_suffix(written, "*")) + suffix);
  }
}

bool find_any(Destination& destination, const Files& files, bool may_be_folder) {
  for (const auto& path : destination.paths) {
    destination.file = files.find(path);
    if (destination.file) break;
  }
  const auto folder = std::ranges::find_if(destination.paths, [&](const auto& path) { return files.is_folder(path); });
  const bool is_folder = may_be_folder && !destination.file && folder != destination.paths.end();
  if (is_folder) destination.file = front_page_of(files, *folder);
  if (is_folder || destination.file) destination.state = Destination::State::found;
  return destination.state == Destination::State::found;
}

}  // namespace checkdocs
