// What something became in the commit that removed it. A wrong suggestion is worse than none, so these return nothing
// unless one candidate stands out.
#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "code/words.h"
#include "source/timeline.h"

namespace checkdocs {

// Of a file or folder, given all the changes of that commit.
std::string successor_of_path(const Timeline& timeline, const std::vector<Change>& changes, std::string_view path);

// A version of a source file, with the words that it uses in some way of interest.
struct ScannedText {
  std::string text;
  std::vector<std::pair<std::string, size_t>> names;  // with their offsets

  ScannedText() = default;
  ScannedText(Language language, std::string content, Uses ways);
  size_t offset_of(std::string_view name) const;  // or npos
};

// Of a name, given its file before and after.
std::string successor_of_name(std::string_view name, const ScannedText& before, const ScannedText& after);

}  // namespace checkdocs
