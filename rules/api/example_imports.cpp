// The headers and the top-level packages that an example takes in.
#include "base/path.h"
#include "base/regex.h"
#include "base/spelling.h"
#include "graph/history/history.h"
#include "graph/project/headers.h"
#include "graph/resolver/modules.h"
#include "graph/word_index.h"
#include "rules/api/example_checks.h"

namespace checkdocs::rules {
namespace {

// A header that has moved down from the root of the include path is still found by its last components. A
// build that merges the headers puts one there.
Verdict judge_found_header(Place place, const File& header, const Codebase& code) {
  static const Regex merged(R"((?i)amalgamat)");
  const auto path = place.text();
  const auto below = without_prefix(header.path(), "include/");
  if (below == header.path() || below == path || merged.is_in(place.file->text().view()))
    return verified({&header, {}});
  const auto removal = code.view<History>().removal_of_path(join_path("include", path));
  const auto folder = trim_right(without_suffix(header.path(), path), "/");
  const auto adds_folder = [&](const File* file) {
    return file->language() == Language::cmake &&
           Regex(R"((?i)include_directories\([^)]*)" + Regex::escape(folder) + "[^/]").is_in(file->text().view());
  };
  if (!removal || std::ranges::any_of(code.view<WordIndex>().files_with("include"), adds_folder))
    return verified({&header, {}});
  return drifted("the example includes `{}`, which has moved into a folder", path)
      .because(*removal)
      .replace_with(std::string(below))
      .with_severity(Severity::warning);
}

// The one header whose name differs from this one's by a slip, or only in its suffix.
std::string_view similar_header(std::string_view path, const Codebase& code) {
  std::string_view similar;
  for (const auto folder : code.files().ending_with(folder_of(path))) {
    for (const File* file : code.files().under(folder)) {
      const auto stem = stem_of(file->path());
      if (folder_of(file->path()) != folder || file->language() != Language::cpp) continue;
      if (stem != stem_of(path) && !is_slip_of(stem_of(path), stem)) continue;
      if (!similar.empty()) return {};
      if (!is_one_of(suffix_of(file->path()), {".c", ".cc", ".cpp", ".cu"})) similar = name_of(file->path());
    }
  }
  return similar;
}

// A header or two in a folder, beside many others, adapt the project to the library of that name.
bool is_only_an_adapter(std::string_view folder, const Codebase& code) {
  constexpr size_t fewest_headers = 3;
  const Files& files = code.files();
  return std::ranges::all_of(files.ending_with(folder), [&](std::string_view path) {
    const size_t headers = files.under(path).size();
    return headers < fewest_headers && files.under(folder_of(path)).size() >= headers + fewest_headers;
  });
}

// `name` with a doubled letter dropped, or two letters swapped, if that is in the standard library.
std::string standard_module_like(std::string_view name) {
  constexpr size_t shortest = 7;
  for (size_t at = 1; name.size() >= shortest && at + 1 < name.size(); ++at) {
    std::string other(name);
    std::swap(other[at], other[at + 1]);
    if (other == name) other.erase(at, 1);
    if (is_standard_module(other)) return other;
  }
  return {};
}

}  // namespace

Verdict judge_include(Place place, const Codebase& code) {
  const auto path = place.text();
  const auto& headers = code.view<Headers>();
  if (const File* header = headers.find(path)) return judge_found_header(place, *header, code);
  // It works only where file names ignore case.
  if (const std::string folder = lower(before(path, "/")); contains(path, '/') && !path.starts_with(folder)) {
    const std::string real = join_path(folder, after(path, "/"));
    if (const File* header = headers.is_in_our_folder(real) ? headers.find(real) : nullptr)
      return drifted("the example includes `{}`, whose folder is in lower case", path)
          .because(fmt::format("the header is `{}`", real), {header, {}})
          .replace_with(real)
          .with_severity(Severity::warning);
  }
  if (!headers.is_in_our_folder(path) || headers.is_expected(path))
    return unknown("it may be generated, or another project's");
  const auto& history = code.view<History>();
  const auto earlier = history.removed_paths_ending_with(path);
  const auto removal = earlier.empty() ? std::nullopt : history.removal_of_path(earlier.front());
  if (!removal && is_placeholder(path)) return unknown("it is the reader's own");
  if (!removal && is_only_an_adapter(before(path, "/"), code))
    return unknown("the folder is named after another project");

  auto verdict = drifted("the example includes `{}`, which {}", path, removal ? "no longer exists" : "does not exist");
  verdict.because(fmt::format("the headers under {}/ are this project's, and none has this path", before(path, "/")));
  if (removal) verdict.because(*removal);
  const auto root = removal ? without_suffix(removal->path, path) : "";
  if (removal && !removal->successor.empty() && removal->successor.starts_with(root)) {
    return std::move(verdict).replace_with(removal->successor.substr(root.size()));
  }
  if (const auto similar = similar_header(path, code); !similar.empty())
    return std::move(verdict).replace_with(join_path(folder_of(path), similar));
  if (!removal) verdict.severity = Severity::warning;
  return std::move(verdict).fixed_by("Include the header that declares what the example uses");
}

Verdict judge_stray_import(const StrayImport& import) {
  const auto module = import.module.text();
  const auto top = before(module, ".");
  const std::string meant = import.package + std::string(module.substr(top.size()));
  return drifted("the example imports `{}`, but the package is `{}`", module, import.package)
      .because(fmt::format("the code has `{}`, and never imports `{}`", meant, top))
      .replace_with(meant)
      .with_severity(Severity::warning);
}

Verdict judge_package(Place place, const Codebase& code) {
  const auto name = place.text();
  if (const auto standard = standard_module_like(name); !standard.empty()) {
    return drifted("the example imports `{}`, which is not in the standard library", name)
        .because(fmt::format("the standard library has `{}`", standard))
        .replace_with(standard)
        .with_severity(Severity::warning);
  }
  // A package that merely left may live on in a repository of its own.
  for (const char* root : {"", "src", "python"}) {
    const auto removal = code.view<History>().removal_of_path(join_path(root, name));
    const auto successor = removal ? name_of(removal->successor) : "";
    if (successor.empty() || successor == name || !code.view<Resolver>().import(successor).found()) continue;
    return drifted("the example imports `{}`, which has been renamed", name)
        .because(*removal)
        .replace_with(std::string(successor));
  }
  return unknown("it is another project's package, or the reader's");
}

}  // namespace checkdocs::rules
