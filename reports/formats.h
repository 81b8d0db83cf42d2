#pragma once

#include <span>
#include <string>
#include <string_view>

#include "model/report.h"

namespace checkdocs {

struct Style {
  bool color = false;
  bool show_info = false;  // the text format otherwise only counts info findings
};

std::string render_text(const Report& report, const Style& style);
std::string render_markdown(const Report& report, const Style& style);
std::string render_json(const Report& report, const Style& style);
std::string render_sarif(const Report& report, const Style& style);
std::string render_github(const Report& report, const Style& style);
std::string render_gitlab(const Report& report, const Style& style);
std::string render_junit(const Report& report, const Style& style);
// The explorer. It shows the graph and the coverage too, if the report has them.
std::string render_html(const Report& report, const Style& style);
// The Markdown report, cut to fit a GitHub job's summary.
std::string render_job_summary(const Report& report);

struct Format {
  std::string_view name;
  std::string (*render)(const Report&, const Style&);
};

std::span<const Format> all_formats();
// Throws an Error if there is none of this name.
const Format& format_named(std::string_view name);

}  // namespace checkdocs
