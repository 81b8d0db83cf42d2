#pragma once

#include "base/language.h"
#include "source/snapshot.h"

namespace checkdocs {

// The language that its path gives an entry, except that a `.txt` file is RST in a Sphinx site whose index is one.
Language language_in(const Snapshot& snapshot, const Entry& entry);

}  // namespace checkdocs
