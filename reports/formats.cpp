#include "reports/formats.h"

#include <array>

#include "base/error.h"

namespace checkdocs {

std::span<const Format> all_formats() {
  static constexpr auto table = std::to_array<Format>({
      {"text", render_text},
      {"markdown", render_markdown},
      {"json", render_json},
      {"sarif", render_sarif},
      {"github", render_github},
      {"gitlab", render_gitlab},
      {"junit", render_junit},
      {"html", render_html},
      {"patch", [](const Report& report, const Style& /*style*/) { return report.patch; }},
  });
  return table;
}

const Format& format_named(std::string_view name) {
  std::vector<std::string_view> names;
  for (const auto& format : all_formats()) {
    if (format.name == name) return format;
    names.push_back(format.name);
  }
  throw Error("there is no report format `{}`; choose from {}", name, join(names, ", "));
}

}  // namespace checkdocs
