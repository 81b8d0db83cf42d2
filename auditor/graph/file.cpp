#include "graph/file.h"

#include <fmt/format.h>

#include <utility>

#include "base/data.h"
#include "base/limits.h"
#include "base/path.h"
#include "code/syntax.h"
#include "graph/file_language.h"
#include "prose/document.h"

namespace checkdocs {
namespace {

bool is_test_name(std::string_view path) {
  const auto stem = stem_of(path);
  return stem.starts_with("test_") || stem == "conftest" || stem.ends_with("_test") || stem.ends_with("-test") ||
         stem.ends_with("_tests") || stem.ends_with("_unittest") || stem.ends_with("_gtest");
}

bool is_vendor_folder(std::string_view folder) {
  const auto name = without_prefix(folder, "_");
  const auto after_ordinal = without_prefix(without_prefix(name, "third"), "3rd");
  const bool is_third_party = after_ordinal.size() < name.size() && after_ordinal.find("part") <= 1;
  return is_third_party || folder == "_deps" || is_one_of(name, {"vendor", "vendored", "bundled"}) ||
         is_one_of(folder,
                   {"extern", "external", "externals", "node_modules", "site-packages", "tpl", "tpls", "patched"});
}

// Only at the top is `testing` the tests: within a package it is what the package offers to its users' tests.
bool is_top_test_folder(std::string_view folder) {
  return is_one_of(folder, {"testing", "testsuite", "ctests", "gtests", "unit_test"}) || folder.ends_with("_tests") ||
         folder.ends_with("-tests") || folder.starts_with("test_");
}

// As in `zlib-1.3.1`. With two numbers it is as likely the project's own folder for a platform: `cuda-12.4`.
bool is_unpacked_release(std::string_view folder) {
  const auto version = after_last(folder, "-");
  return version.size() < folder.size() && std::ranges::count(version, '.') == 2 &&
         version.find_first_not_of("0123456789.") == npos;
}

DataFile parse_data(Language language, std::string_view text) {
  if (language != Language::toml && language != Language::yaml) return {};
  if (text.size() > limits::source_bytes)
    return {.error = fmt::format("it is larger than {} MiB", limits::source_bytes >> 20)};
  return language == Language::toml ? parse_toml(text) : parse_yaml(text);
}

}  // namespace

Role role_of_path(std::string_view path) {
  const std::string folders = lower(folder_of(path));
  const auto parts = split(folders, "/");
  const auto is_under = [&](std::initializer_list<std::string_view> names) {
    return std::any_of(parts.begin(), parts.end(), [&](std::string_view part) { return is_one_of(part, names); });
  };
  // Deeper down, these are as often the project's own code about dependencies.
  const bool is_dependency = parts.size() > 1 && is_one_of(parts.front(), {"deps", "dependencies", "subprojects"});
  if (is_dependency || std::ranges::any_of(parts, is_vendor_folder) || std::ranges::any_of(parts, is_unpacked_release))
    return Role::vendored;
  if (is_under({"test", "tests", "utests", "unittest", "unittests", "unit_tests", "testdata", "__tests__"}) ||
      is_top_test_folder(parts.front()) || (is_source(language_of_path(path)) && is_test_name(path))) {
    return Role::test;
  }
  if (is_under({"example", "examples", "samples", "demo", "demos", "tutorials", "notebooks", "bench", "benchmarks"}) ||
      is_one_of(parts.front(), {"benchmark", "docs_src", "sample", "tutorial", "cookbook"})) {
    return Role::example;
  }
  const bool tooling =
      path.starts_with('.') || is_under({"scripts", "cmake", "docs", "doc"}) ||
      is_one_of(parts.front(), {"tools", "ci", "bin", "docker", "packaging", "conan", "conda", "release", "support"}) ||
      is_one_of(name_of(path), {"setup.py", "noxfile.py", "conanfile.py", "build_backend.py", "hatch_build.py",
                                "pdm_build.py", "versioneer.py"});
  return tooling ? Role::tooling : Role::product;
}

File::File(Entry entry, std::shared_ptr<const Snapshot> snapshot, Role role)
    : entry_(std::move(entry)),
      snapshot_(std::move(snapshot)),
      language_(language_in(*snapshot_, entry_)),
      role_(role) {}

File::~File() = default;

const File::Content& File::content() const {
  return content_.get([&]() -> Content {
    if (entry_.kind == Entry::Kind::submodule) return {};
    auto bytes = std::exchange(snapshot_, nullptr)->read(entry_);
    return bytes ? Content{Text(std::move(*bytes))} : Content{.unreadable = true};
  });
}

const Text& File::text() const { return content().text; }

bool File::is_unreadable() const { return content().unreadable; }

bool File::has_failed_to_read() const { return content_.peek() && is_unreadable(); }

const Tree& File::tree() const {
  return *tree_.get([&] { return std::make_unique<Tree>(language_, text().view()); });
}

const Document& File::document() const {
  return *document_.get([&] {
    return std::make_unique<Document>(is_doc(language_) ? parse_document(language_, text().view()) : Document());
  });
}

const DataFile& File::data() const {
  return *data_.get([&] { return std::make_unique<DataFile>(parse_data(language_, text().view())); });
}

std::string File::problem() const {
  if (has_failed_to_read())
    return fmt::format("its content is missing, unreadable or larger than {} MiB", limits::file_bytes >> 20);
  if (const auto* tree = tree_.peek()) return (*tree)->problem();
  const bool is_own_code = role_ != Role::vendored && (language_ == Language::python || language_ == Language::cpp);
  if (is_own_code && content_.peek() && text().view().size() > limits::source_bytes) return tree().problem();
  if (const auto* data = data_.peek(); data && !(*data)->error.empty()) return (*data)->error;
  const auto* document = document_.peek();
  if (document && is_doc(language_) && text().encoding() == Encoding::binary)
    return "it holds a NUL byte, so it is not text";
  return document ? (*document)->problem : "";
}

}  // namespace checkdocs
