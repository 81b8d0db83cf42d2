// A term that the project forbids, or uses for something else.
#include "rules/policy/text_rules.h"

namespace checkdocs {
namespace {

void run(const Context& context, Ledger& ledger) {
  apply_text_rules({.rule = "terminology",
                    .scope = TextReading::Scope::words,
                    .complaint = "is the wrong term here",
                    .fix = "Use the project's own term"},
                   context, ledger);
}

}  // namespace

namespace rules {
extern const Rule terminology{.id = "terminology",
                              .family = "policy",
                              .summary = "A term that the project forbids, or uses for something else",
                              .run = run};
}

}  // namespace checkdocs
