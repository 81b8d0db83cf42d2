#pragma once

#include <optional>
#include <span>
#include <string_view>

#include "prose/markdown_lines.h"
#include "prose/markdown_scan.h"

namespace checkdocs {

// A line at which a block may start.
struct IslandSite {
  const Excerpt& text;
  std::span<const std::string_view> lines;  // of `text`
  const Containers& containers;             // that the line is in
  size_t line;
  LineRest rest;
  bool in_paragraph;
  size_t& budget;  // pays for looking ahead
};

std::optional<Island> read_island(const IslandSite& site);

}  // namespace checkdocs
