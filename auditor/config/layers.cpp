#include "config/layers.h"

#include <array>
#include <filesystem>
#include <fstream>

#include "base/embedded.h"
#include "base/error.h"
#include "base/limits.h"
#include "base/path.h"
#include "base/strings.h"

namespace checkdocs {

std::span<const EmbeddedFile> built_in_profiles();

namespace {

using FilePointer = std::shared_ptr<const ConfigFile>;

FilePointer make_file(std::string name, std::string bytes, bool is_in_repository) {
  if (bytes.size() > limits::source_bytes) throw Error("{} is too large to be a config file", name);
  auto file = std::make_shared<ConfigFile>(ConfigFile{std::move(name), Text(std::move(bytes)), is_in_repository});
  if (file->text.encoding() == Encoding::binary) throw Error("{} is not a text file; a config is TOML", file->name);
  return file;
}

FilePointer built_in(std::string_view name) {
  for (const auto& profile : built_in_profiles()) {
    if (stem_of(profile.name) == name) {
      return make_file(join_path("profiles", profile.name), std::string(profile.content), false);
    }
  }
  return nullptr;
}

FilePointer from_disk(const std::string& path) {
  std::error_code ignored;
  std::ifstream stream(path, std::ios::binary);
  if (!stream || std::filesystem::is_directory(path, ignored)) return nullptr;
  std::string bytes;
  std::array<char, 4096> chunk{};
  while (stream && bytes.size() <= limits::source_bytes) {
    stream.read(chunk.data(), chunk.size());
    bytes.append(chunk.data(), stream.gcount());
  }
  return make_file(path, std::move(bytes), false);
}

bool is_pyproject(const ConfigFile& file) { return name_of(file.name) == "pyproject.toml"; }

class LayerFinder {
 public:
  explicit LayerFinder(const ConfigRequest& request) : request_(request) {}

  std::vector<ConfigLayer> find() && {
    if (!request_.profile.empty()) add(named_profile());
    if (const auto file = own_config()) add(file);
    return std::move(layers_);
  }

 private:
  FilePointer from_repository(const std::string& path) const {
    auto bytes = request_.read ? request_.read(path) : std::nullopt;
    return bytes ? make_file(path, std::move(*bytes), true) : nullptr;
  }

  FilePointer named_profile() const {
    if (auto file = built_in(request_.profile)) return file;
    if (auto file = from_disk(request_.profile)) return file;
    throw Error("--profile takes a built-in name or a readable file: {}",
                unknown_word("profile", request_.profile, built_in_profile_names()));
  }

  FilePointer own_config() const {
    if (!request_.file.empty()) {
      if (auto file = from_disk(request_.file)) return file;
      throw Error("cannot read the config file {}; check the path given to --config", request_.file);
    }
    if (auto file = from_repository("check-docs.toml")) return file;
    // A pyproject.toml that says nothing to us is not ours to refuse.
    auto bytes = request_.read ? request_.read("pyproject.toml") : std::nullopt;
    if (!bytes || !contains(Text(*bytes).view(), "check-docs")) return nullptr;
    return make_file("pyproject.toml", std::move(*bytes), true);
  }

  // Never from the disk: in a pre-merge job, a stranger wrote the config.
  FilePointer extended(const Setting& setting) const {
    const std::string name = setting.text();
    if (auto file = built_in(name)) return file;
    if (!name.ends_with(".toml")) setting.fail(unknown_word("profile", name, built_in_profile_names()));
    const auto path = name.starts_with('/') ? std::nullopt : resolve_path("", name);
    if (!path) setting.fail("`extends` cannot name a file outside the repository");
    if (auto file = from_repository(*path)) return file;
    setting.fail(fmt::format("the repository has no file `{}`; give its path from the repository's root", name));
  }

  void add(const FilePointer& file) {
    const auto is_same = [&](const ConfigLayer& layer) { return layer.file->text.view() == file->text.view(); };
    if (std::ranges::any_of(layers_, is_same)) return;

    DataFile parsed = parse_toml(file->text.view());
    if (!parsed.error.empty()) fail_at({file, {parsed.error_offset, parsed.error_offset}}, parsed.error);
    ConfigLayer layer{file, is_pyproject(*file) ? Data(parsed.root["tool"]["check-docs"]) : std::move(parsed.root)};

    chain_.push_back(file.get());
    for (const Setting& setting : layer.settings()["extends"].items()) {
      const FilePointer parent = extended(setting);
      const auto is_parent = [&](const ConfigFile* link) { return link->text.view() == parent->text.view(); };
      if (chain_.size() > limits::nesting || std::ranges::any_of(chain_, is_parent)) {
        setting.fail(fmt::format("`{}` extends itself", parent->name));
      }
      add(parent);
    }
    chain_.pop_back();
    layers_.push_back(std::move(layer));
  }

  const ConfigRequest& request_;
  std::vector<ConfigLayer> layers_;
  std::vector<const ConfigFile*> chain_;  // the files whose `extends` is being read
};

}  // namespace

std::vector<ConfigLayer> find_layers(const ConfigRequest& request) { return LayerFinder(request).find(); }

std::vector<std::string> built_in_profile_names() {
  std::vector<std::string> names;
  for (const auto& profile : built_in_profiles()) names.emplace_back(stem_of(profile.name));
  return names;
}

std::vector<std::pair<std::string, std::string>> repositories_of_profiles() {
  std::vector<std::pair<std::string, std::string>> pairs;
  for (const auto& profile : built_in_profiles()) {
    const DataFile parsed = parse_toml(profile.content);
    for (const Data& repository : parsed.root["repositories"].items) {
      pairs.emplace_back(stem_of(profile.name), repository.text);
    }
  }
  return pairs;
}

}  // namespace checkdocs
