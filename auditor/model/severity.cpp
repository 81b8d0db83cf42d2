#include "model/severity.h"

#include <array>

namespace checkdocs {

std::string_view to_string(Severity severity) {
  constexpr std::array<std::string_view, 3> names{"info", "warning", "critical"};
  return names[static_cast<size_t>(severity)];
}

std::optional<Severity> parse_severity(std::string_view name) {
  for (const auto severity : {Severity::info, Severity::warning, Severity::critical}) {
    if (to_string(severity) == name) return severity;
  }
  return std::nullopt;
}

}  // namespace checkdocs
