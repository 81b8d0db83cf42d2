// The support tables that a config describes. Each function is one rule's share of them.
#pragma once

#include "rules/rule.h"

namespace checkdocs {

// Whether the config says how to judge this page's table, which the rules then must not read in their own way.
bool has_support_table(const Config& config, const File& page);

void judge_support_tables(const Context& context, Ledger& ledger);  // support-mismatch
void judge_stale_rows(const Context& context, Ledger& ledger);      // stale-op
void judge_untested_rows(const Context& context, Ledger& ledger);   // untested-claim
void judge_missing_rows(const Context& context, Ledger& ledger);    // undocumented-op

}  // namespace checkdocs
