// Each command returns its exit code, or throws an Error.
#pragma once

#include "cli/options.h"

namespace checkdocs {

int run_check(const Options& options);
int run_explain(const Options& options);
int run_rules(const Options& options);
int run_refs(const Options& options);
int run_graph(const Options& options);
int run_coverage(const Options& options);
int run_init(const Options& options);
int run_lsp(const Options& options);
int run_serve(const Options& options);

}  // namespace checkdocs
