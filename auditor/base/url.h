#pragma once

#include <string>
#include <string_view>

namespace checkdocs {

// A link's target, absolute or relative, in parts. They are views into it, and are not decoded.
struct Url {
  std::string_view scheme;
  std::string_view authority;  // with any user and port
  std::string_view path;
  std::string_view query;
  std::string_view fragment;

  bool is_relative() const { return scheme.empty() && authority.empty(); }
  bool is_web() const;       // http or https
  std::string host() const;  // in lower case, and an IPv6 address without its brackets
};

Url split_url(std::string_view text);
std::string percent_decode(std::string_view text);
// Only what would end a link's path, or change its meaning.
std::string percent_encode(std::string_view path);
// All but slashes and the characters that are plain in any URI.
std::string uri_path(std::string_view path);

// Whether a template engine or the reader is to fill in a part: `{{ base }}`, `$HOST`, `<name>`, `...`.
bool has_placeholder(std::string_view target);

}  // namespace checkdocs
