// Text that was meant as a link, and that its markup leaves as plain words.
#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "prose/document.h"

namespace checkdocs {

struct LinkSlip {
  enum class Kind {
    markup,
    rst_in_markdown,   // which some converters accept
    role_in_markdown,  // which is a fault only where MyST reads the page
    spaced_path,       // which the forge and MyST refuse
    no_definition,     // `[words][label]`, with the label as its target
  };

  Kind kind = Kind::markup;
  Excerpt target;
  std::string_view cause;
  std::string meant;  // the link as it should be written
};

std::vector<LinkSlip> read_link_slips(const Document& document, std::string_view source);

}  // namespace checkdocs
