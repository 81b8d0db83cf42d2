#include "code/versions.h"

#include <charconv>

#include "base/regex.h"
#include "base/strings.h"

namespace checkdocs {
namespace {

Version resized(Version version, size_t size) {
  version.resize(size);
  return version;
}

}  // namespace

Version parse_version(std::string_view text) {
  Version version;
  for (const auto part : split(text, ".")) {
    unsigned number = 0;
    const auto [end, error] = std::from_chars(part.data(), part.data() + part.size(), number);
    if (error != std::errc()) break;
    version.push_back(number);
    if (end != part.data() + part.size()) break;
  }
  return version;
}

Constraint::Constraint(std::string_view text) {
  static const Regex clause(R"(([<>=!~^]*)\s*v?(\d+(?:\.\d+)*)([\w.*+]*))");
  // Of Poetry's alternatives the first is the oldest.
  for (const auto& match : clause.find_all(before(text, "|"))) {
    if (match[1] == "!=") {
      if (match[3] == ".*") excluded_.push_back(parse_version(match[2]));
    } else if (!match[1].starts_with('<') && parse_version(match[2]) >= parse_version(floor_)) {
      floor_ = match[2];
      is_pin_ = is_one_of(match[1], {"", "==", "==="});
    }
  }
}

bool Constraint::rules_out(const Version& version) const {
  const auto covers = [&](const Version& series) {
    return series.size() <= version.size() && resized(version, series.size()) == series;
  };
  return version < resized(parse_version(floor_), version.size()) || std::ranges::any_of(excluded_, covers);
}

std::string Constraint::floor_above(const Version& version) const {
  if (version.size() < 2 || version < resized(parse_version(floor_), version.size())) return floor_;
  Version next = resized(version, 2);
  for (size_t step = 0; step <= excluded_.size() && rules_out(next); ++step) ++next[1];
  return std::to_string(next[0]) + "." + std::to_string(next[1]);
}

bool Constraint::is_floor(const Version& version) const {
  return !floor_.empty() && version == resized(parse_version(floor_), version.size());
}

std::string normal_name(std::string_view name) {
  std::string normal = lower(name);
  std::ranges::replace_if(
      normal, [](char c) { return c == '_' || c == '.'; }, '-');
  return normal;
}

}  // namespace checkdocs
