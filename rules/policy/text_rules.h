#pragma once

#include <string_view>

#include "rules/rule.h"

namespace checkdocs {

// How one rule applies the text rules that a config files under its id.
struct TextReading {
  enum class Scope {
    words,  // prose, without its code spans
    prose,
    bytes,  // all of the file, code blocks, link targets and comments included
  };

  std::string_view rule;
  Scope scope = Scope::bytes;
  std::string_view complaint;  // follows the subject
  std::string_view fix;
};

void apply_text_rules(const TextReading& reading, const Context& context, Ledger& ledger);

}  // namespace checkdocs
