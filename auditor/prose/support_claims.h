// What a page says runs where: the rows of its support tables, and its plain sentences. Whether a name in them is an
// op is for the graph to say.
#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "prose/document.h"

namespace checkdocs {

// Either may be empty. With neither, as in a column for a mode, the op is only said to work.
struct Target {
  std::string device;
  std::string dtype;
  bool operator==(const Target&) const = default;
};

// A name as a page spells it, without any arguments.
struct WrittenName {
  std::string text;
  Span span;
};

struct SupportStatement {
  std::vector<WrittenName> names;  // a row is about each; a sentence claims something only if just one is an op
  std::vector<Target> targets;     // none if a row says only no
  BlockId table = no_block;        // none for a sentence
};

// `own_devices` are the names of the project's devices that base/targets.h may not know.
std::vector<SupportStatement> read_support_statements(const Document& document,
                                                      const std::vector<std::string>& own_devices);

// Whether a table's cell says yes, however it spells that, and whatever note follows.
bool says_yes(std::string_view cell);

}  // namespace checkdocs
