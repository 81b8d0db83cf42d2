#include "graph/project/cmake.h"

#include <fmt/format.h>
#include "base/glob.h"
#include "base/regex.h"
#include "code/build_files.h"
#include "code/versions.h"

namespace checkdocs {
namespace {

struct CMakeFile {
  std::vector<Declared> options;
  std::vector<Declared> floors;
  std::vector<std::string> composed;
};

std::optional<std::string> default_of(std::string_view command, const std::vector<std::string_view>& arguments) {
  if (command == "option") return std::string(arguments.size() > 2 ? arguments[2] : "OFF");
  if (command.ends_with("option")) return "";
  if (command != "set" || !holds(arguments, "CACHE") || holds(arguments, "INTERNAL")) return std::nullopt;
  return std::string(arguments.size() > 2 && arguments[2] == "CACHE" && !holds(arguments, "FORCE") ? arguments[1] : "");
}

// The name of what a call needs some version of; the version is its second argument.
std::string required_by(std::string_view command, const CMakeCall& call) {
  if (call.arguments.size() < 2 || parse_version(call.arguments[1]).empty()) return "";
  if (command == "cmake_minimum_required") return "cmake";
  if (command == "set" && call.arguments[0] == "CMAKE_CXX_STANDARD" && !call.is_conditional) return "c++";
  if (command != "find_package") return "";
  const std::string name = normal_name(call.arguments[0]);
  return name.starts_with("python") ? "python" : name == "cudatoolkit" ? "cuda" : name;
}

CMakeFile read_cmake_file(const File& file) {
  static const Regex composed(R"(\w*(?:\$\{\w+\}\w*)+)");
  static const Regex variable(R"(\$\{\w+\})");
  CMakeFile facts;
  StringMap<std::string_view> settings;  // empty where a variable is set twice
  for (auto& call : read_cmake(file.text().view())) {
    if (call.arguments.empty()) continue;
    const std::string command = lower(call.name);
    if (command == "set" && call.arguments.size() == 2) {
      const auto [setting, is_new] = settings.emplace(fmt::format("${{{}}}", call.arguments[0]), call.arguments[1]);
      if (!is_new) setting->second = "";
    } else if (const auto* version = call.arguments.size() > 1 ? lookup(settings, call.arguments[1]) : nullptr;
               version && command == "find_package") {
      call.arguments[1] = *version;
    }
    const Place place{&file, file.text().span_of(call.arguments[0])};
    if (auto value = default_of(command, call.arguments)) {
      facts.options.push_back({std::string(call.arguments[0]), std::move(*value), place});
    }
    if (auto name = required_by(command, call); !name.empty()) {
      facts.floors.push_back({std::move(name), ">=" + std::string(before(call.arguments[1], "...")), place});
    }
    for (const auto argument : call.arguments) {
      // A target for modules is an extra, and always needs C++20.
      if (command == "target_compile_features" && !call.is_conditional && argument.starts_with("cxx_std_") &&
          !holds(call.arguments, "PRIVATE") && !contains(lower(call.arguments[0]), "module"))
        facts.floors.push_back({"c++", ">=" + std::string(after_last(argument, "_")), place});
    }
    if (!command.ends_with("option") && !is_one_of(command, {"set", "if", "elseif"})) continue;
    for (const auto argument : std::span(call.arguments).first(command.ends_with("if") ? call.arguments.size() : 1)) {
      if (!contains(argument, '$') || !composed.is_all_of(argument)) continue;
      if (auto glob = variable.replace_all(argument, "*"); !trim(glob, "*_").empty())
        facts.composed.push_back(std::move(glob));
    }
  }
  return facts;
}

}  // namespace

bool is_cmakes_own(std::string_view name) {
  return name.starts_with("CMAKE_") || is_one_of(name, {"BUILD_SHARED_LIBS", "BUILD_TESTING"});
}

CMakeFacts::CMakeFacts(const Codebase& code) {
  for (const File* file : code.files().all()) {
    if (file->language() != Language::cmake || file->role() == Role::vendored) continue;
    const auto& facts = file->facts(read_cmake_file);
    options_.insert(options_.end(), facts.options.begin(), facts.options.end());
    floors_.insert(floors_.end(), facts.floors.begin(), facts.floors.end());
    composed_.insert(composed_.end(), facts.composed.begin(), facts.composed.end());
  }
}

bool CMakeFacts::composes(std::string_view name) const {
  return std::ranges::any_of(composed_, [&](const std::string& glob) { return glob_matches(glob, name); });
}

}  // namespace checkdocs
