#include "rules/rule.h"

namespace checkdocs::rules {

// It needs every other rule's verdicts, so engine/suppression.cpp raises it.
extern const Rule unused_suppression{.id = "unused-suppression",
                                     .family = "upkeep",
                                     .severity = Severity::info,
                                     .summary = "A suppression comment that silences nothing"};

}  // namespace checkdocs::rules
