// A past version of a file, decoded as the snapshot's files are. Nothing if there was no such file, or if the clone
// lacks its content.
#pragma once

#include <optional>
#include <string>
#include <string_view>

#include "base/text.h"
#include "source/timeline.h"

namespace checkdocs {

// By the id of its content.
std::optional<Text> past_text(const Timeline& timeline, const std::string& id);
std::optional<Text> past_text(const Timeline& timeline, size_t state, std::string_view path);

}  // namespace checkdocs
