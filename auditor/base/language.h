#pragma once

#include <string_view>

namespace checkdocs {

enum class Language {
  markdown,
  rst,
  notebook,
  svg,
  python,
  cpp,  // and C, CUDA, SYCL, Metal and Objective-C++
  shell,
  cmake,
  make,
  toml,
  yaml,          // and JSON
  other_source,  // code, templates and settings that we don't parse: their words still count
  other,         // data, patches, images, plain text
};

Language language_of_path(std::string_view path);
// From a fence's or code directive's name: "py", "c++", "console". An unknown or empty name gives `other`.
Language language_of_fence(std::string_view name);

inline bool is_doc(Language language) { return language <= Language::svg; }
inline bool is_source(Language language) { return !is_doc(language) && language != Language::other; }

}  // namespace checkdocs
