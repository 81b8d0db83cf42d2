#pragma once

#include <optional>
#include <string_view>

namespace checkdocs {

// Ordered: the greater is the worse.
enum class Severity { info, warning, critical };

std::string_view to_string(Severity severity);
std::optional<Severity> parse_severity(std::string_view name);

}  // namespace checkdocs
