// A page for users leans on the project's internals.
#include "rules/policy/text_rules.h"

namespace checkdocs {
namespace {

void run(const Context& context, Ledger& ledger) {
  apply_text_rules({.rule = "audience-leak",
                    .scope = TextReading::Scope::prose,
                    .complaint = "is an internal detail on a page for users",
                    .fix = "Say what the user sees, or link to the developer page that explains it"},
                   context, ledger);
}

}  // namespace

namespace rules {
extern const Rule audience_leak{.id = "audience-leak",
                                .family = "policy",
                                .summary = "A page for users leans on the project's internals",
                                .run = run};
}

}  // namespace checkdocs
