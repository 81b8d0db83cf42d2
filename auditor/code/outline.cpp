#include "code/outline.h"

#include "base/strings.h"

namespace checkdocs {

void ReferenceWriter::add(UnitId unit, UnitReference reference) {
  Seen& seen = seen_[stable_hash(reference.text) % seen_.size()];
  if (seen.unit == unit && seen.reference.text == reference.text && seen.reference.kind == reference.kind &&
      seen.reference.is_setting == reference.is_setting) {
    return;
  }
  seen = {unit, reference};
  outline_.units[unit].references.push_back(reference);
}

void ReferenceWriter::add_literal(UnitId unit, std::string_view content, bool is_setting) {
  if (content.find_first_of(" \n(<") == npos) {
    if (!content.empty()) add(unit, {content, UnitReference::Kind::string, is_setting});
  } else if (content.find_first_of("(<") != npos && (contains(content, ';') || contains(content, "::") ||
                                                     contains(content, "<{") || !contains(content, ' '))) {
    add(unit, {content, UnitReference::Kind::code});
  }
}

}  // namespace checkdocs
