#include "base/url.h"

#include <fmt/format.h>

#include <charconv>

#include "base/strings.h"

namespace checkdocs {

bool Url::is_web() const { return is_one_of(lower(scheme), {"http", "https"}) && !authority.empty(); }

std::string Url::host() const {
  const auto address = after_last(authority, "@");
  return lower(address.starts_with('[') ? before(address.substr(1), "]") : before(address, ":"));
}

Url split_url(std::string_view text) {
  Url url{.fragment = after(text, "#")};
  text = before(text, "#");
  url.query = after(text, "?");
  text = before(text, "?");
  const auto scheme = before(text, ":");
  const auto is_scheme_char = [](char c) { return is_word_char(c) || contains("+-.", c); };
  if (!scheme.empty() && scheme.size() < text.size() && std::ranges::all_of(scheme, is_scheme_char)) {
    url.scheme = scheme;
    text.remove_prefix(scheme.size() + 1);
  }
  if (text.starts_with("//")) {
    url.authority = before(text.substr(2), "/");
    text.remove_prefix(url.authority.size() + 2);
  }
  url.path = text;
  return url;
}

std::string percent_decode(std::string_view text) {
  std::string decoded;
  for (size_t at = 0; at < text.size(); ++at) {
    unsigned char byte = 0;
    const char* digits = text.data() + at + 1;
    const bool is_encoded =
        text[at] == '%' && at + 2 < text.size() && std::from_chars(digits, digits + 2, byte, 16).ptr == digits + 2;
    decoded += is_encoded ? static_cast<char>(byte) : text[at];
    if (is_encoded) at += 2;
  }
  return decoded;
}

std::string percent_encode(std::string_view path) {
  std::string encoded;
  for (const char c : path) {
    encoded += contains(" \t\n\"#%'()<>?\\`", c) ? fmt::format("%{:02X}", c) : std::string(1, c);
  }
  return encoded;
}

std::string uri_path(std::string_view path) {
  std::string encoded;
  for (const char c : path) {
    const bool is_plain = is_word_char(c) || contains("/-.~", c);
    encoded += is_plain ? std::string(1, c) : fmt::format("%{:02X}", static_cast<unsigned char>(c));
  }
  return encoded;
}

bool has_placeholder(std::string_view target) {
  return target.find_first_of("{}<>$|*") != npos || contains(target, "...") || contains(target, "…") ||
         contains(target, "%s") || contains(target, "%7B") || contains(target, "%3C");
}

}  // namespace checkdocs
