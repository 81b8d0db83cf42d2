#include <malloc.h>

#include <array>
#include <exception>
#include <thread>

#include "base/parallel.h"
#include "cli/commands.h"
#include "cli/paths.h"
#include "cli/terminal.h"

namespace checkdocs {
namespace {

struct Command {
  std::string_view name;
  int (*run)(const Options&);
};

constexpr auto commands = std::to_array<Command>({
    {"check", run_check},
    {"explain", run_explain},
    {"rules", run_rules},
    {"refs", run_refs},
    {"graph", run_graph},
    {"coverage", run_coverage},
    {"init", run_init},
    {"lsp", run_lsp},
    {"serve", run_serve},
});

int run(std::vector<std::string> arguments) {
  auto options = parse_options(std::move(arguments));
  if (!options) return 0;
  take_path_as_repository(*options);
  set_jobs(options->jobs);
  for (const auto& command : commands) {
    if (command.name == options->command) return command.run(*options);
  }
  return 2;
}

}  // namespace
}  // namespace checkdocs

int main(int argc, char** argv) {
#ifdef __GLIBC__
  // Parsing frees and takes megabytes in turn; handing them back to the kernel each time costs page faults.
  mallopt(M_TRIM_THRESHOLD, 32 << 20);
  mallopt(M_MMAP_THRESHOLD, 4 << 20);
  // An arena reserves 64 MiB of address space, which a sandbox may cap, and by default there are eight for each core.
  mallopt(M_ARENA_MAX, static_cast<int>(std::thread::hardware_concurrency()) + 2);
#endif
  try {
    return checkdocs::run({argv + 1, argv + argc});
  } catch (const std::exception& error) {
    checkdocs::print_notice("error", error.what());
    return 2;
  }
}
