#include "cli/commands.h"
#include "cli/terminal.h"
#include "serve/daemon.h"

namespace checkdocs {

int run_serve(const Options& options) {
  serve::run_daemon(options.request, options.port,
                    {.listening = [](const std::string& url) { write_output("", url + "\n"); },
                     .cannot_audit = [](const std::string& why) { print_notice("error", why); }});
  return 0;
}

}  // namespace checkdocs
