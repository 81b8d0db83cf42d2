// A signature, a parameter or a reference entry that the code does not have.

#include "prose/stance.h"
#include "rules/api/signatures/claims.h"

namespace checkdocs::rules {
namespace {

void run(const Context& context, Ledger& ledger) {
  context.each_page([&](const File& page) {
    // Pages among the tests are fixtures, with packages of their own.
    if (page.role() == Role::test || is_record_page(page.path(), page.document())) return;
    const PageJudge judge{context, page, ledger};
    judge_entries(judge);
    judge_fenced_definitions(judge);
    judge_parameter_sections(judge);
  });
  judge_docstrings(context, ledger);
}

}  // namespace

extern const Rule signature_mismatch{"signature-mismatch", "api", Severity::critical,
                                     "A documented signature or reference entry that the code does not have", run};

}  // namespace checkdocs::rules
