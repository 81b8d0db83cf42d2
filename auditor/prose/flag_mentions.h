// The command-line flags that a page names outside any command.
#pragma once

#include <string>
#include <vector>

#include "prose/document.h"

namespace checkdocs {

struct FlagMention {
  std::string name;  // with its dashes
  Span span;
  BlockId block = no_block;
  size_t offset = 0;      // in the block's text
  bool is_entry = false;  // it heads an item, a row, an `option` directive or a line of `--help`
  Span short_form;        // the `-j` of "-j, --jobs"
};

struct FlagMentions {
  std::vector<FlagMention> all;  // long flags, block by block
};
FlagMentions read_flag_mentions(const Document& document);

}  // namespace checkdocs
