// A host, a channel or a name that the project keeps private.
#include "rules/policy/text_rules.h"

namespace checkdocs {
namespace {

void run(const Context& context, Ledger& ledger) {
  apply_text_rules({.rule = "sensitive-content",
                    .scope = TextReading::Scope::bytes,
                    .complaint = "should not be in public docs",
                    .fix = "Remove it, or name something that the public can reach"},
                   context, ledger);
}

}  // namespace

namespace rules {
extern const Rule sensitive_content{.id = "sensitive-content",
                                    .family = "policy",
                                    .severity = Severity::critical,
                                    .summary = "A host, a channel or a name that the project keeps private",
                                    .run = run};
}

}  // namespace checkdocs
