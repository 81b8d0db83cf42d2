#include <unistd.h>

#include <csignal>

#include "base/error.h"
#include "cli/commands.h"
#include "lsp/server.h"

namespace checkdocs {

int run_lsp(const Options& options) {
  std::signal(SIGPIPE, SIG_IGN);
  // The protocol gets standard output to itself: whatever a library prints goes to standard error.
  const int output = dup(STDOUT_FILENO);
  if (output < 0) throw Error("`lsp` needs a standard output to speak on");
  dup2(STDERR_FILENO, STDOUT_FILENO);
  return lsp::run_server(options.request, STDIN_FILENO, output);
}

}  // namespace checkdocs
