#include "base/language.h"

#include <array>

#include "base/path.h"
#include "base/strings.h"

namespace checkdocs {
namespace {

struct Spellings {
  Language language;
  std::string_view suffixes;
  std::string_view fences;
};

constexpr std::array<Spellings, 12> spellings{{
    {Language::markdown, "md markdown mdx mdc myst", "md markdown myst mdx"},
    {Language::rst, "rst rest", "rst rest restructuredtext"},
    {Language::notebook, "ipynb", ""},
    {Language::svg, "svg", ""},
    {Language::python, "py pyi pyw", "py python python3 py3 pycon pycon3 ipython ipython3 doctest pyi"},
    {Language::cpp, "c cc cpp cxx c++ h hh hpp hxx h++ cu cuh inl ipp tpp inc mm metal hip cppm ixx",
     "c cc cpp cxx c++ h hpp cu cuda cuda-c cuda-cpp hip"},
    {Language::shell, "sh bash zsh", "sh bash zsh shell console shell-session sh-session shellsession terminal"},
    {Language::cmake, "cmake", "cmake"},
    {Language::make, "mk mak", "make makefile"},
    {Language::toml, "toml", "toml"},
    {Language::yaml, "yaml yml json", "yaml yml json"},
    {Language::other_source,
     "pyx pxd pxi rs go js mjs cjs jsx ts tsx java kt scala swift m cs rb pl lua jl r f f90 zig cl glsl hlsl wgsl ptx "
     "td mlir proto fbs thrift i def in j2 jinja jinja2 tmpl tpl template mako cfg ini conf env bzl bazel gn gni "
     "gradle nix bat cmd ps1 fish sql html css scss vue g4 y l pyf mojo dockerfile",
     ""},
}};

StringMap<Language> table_of(std::string_view Spellings::*names) {
  StringMap<Language> table;
  for (const auto& entry : spellings) {
    for (const auto name : split_words(entry.*names)) table.emplace(name, entry.language);
  }
  return table;
}

}  // namespace

Language language_of_path(std::string_view path) {
  static const auto by_suffix = table_of(&Spellings::suffixes);
  const auto name = name_of(path);
  if (name == "CMakeLists.txt") return Language::cmake;
  if (const auto* language = lookup(by_suffix, lower(without_prefix(suffix_of(name), ".")))) return *language;
  if (is_one_of(before(name, "."), {"Makefile", "makefile", "GNUmakefile"})) return Language::make;
  const bool builds = is_one_of(before(name, "."), {"Dockerfile", "Containerfile", "BUILD", "WORKSPACE", "Jenkinsfile",
                                                    "justfile", "Justfile", "meson", "SConstruct", "configure"});
  if (builds) return Language::other_source;
  // Some libraries name their headers as the standard does.
  const bool is_included = path.starts_with("include/") || contains(path, "/include/");
  return is_included && !contains(name, '.') && std::ranges::any_of(name, is_lower) ? Language::cpp : Language::other;
}

Language language_of_fence(std::string_view name) {
  static const auto by_fence = table_of(&Spellings::fences);
  const auto* language = lookup(by_fence, lower(name));
  return language ? *language : Language::other;
}

}  // namespace checkdocs
