#include "cli/options.h"

#include <CLI/CLI.hpp>

#include "base/error.h"
#include "base/strings.h"
#include "cli/terminal.h"

namespace checkdocs {
namespace {

// In a CI script, an empty value is a variable that was not set, and the audit should not quietly be another one.
std::string refuse_empty(const std::string& value) { return value.empty() ? "its value is empty" : ""; }

void add_project_options(CLI::App& command, Options& options) {
  Request& request = options.request;
  command.add_option("--repo", request.source.repo, "A work tree, bare repository or plain folder")->type_name("DIR");
  auto* revision =
      command.add_option("--rev", request.source.revision, "Read this commit")->check(refuse_empty)->type_name("REV");
  command.add_flag("--staged", request.source.staged, "Read the index")->excludes(revision);
  command.add_option("--link", request.probes.links, "A local clone of a repository that the docs link to")
      ->allow_extra_args(false)
      ->type_name("OWNER/NAME=DIR");
  command.add_option("--branch", request.branch, "The branch that this code is for")->type_name("NAME");
  command.add_option("--profile", request.profile, "A built-in profile or a file")->type_name("NAME|FILE");
  command.add_option("--config", request.config, "Instead of check-docs.toml or pyproject.toml")->type_name("FILE");
  command.add_option("--select", request.select, "Run only these rules or families")
      ->delimiter(',')
      ->allow_extra_args(false)
      ->type_name("RULE,...");
  command.add_option("--ignore", request.ignore, "Leave out these rules or families")
      ->delimiter(',')
      ->allow_extra_args(false)
      ->type_name("RULE,...");
  command.add_option("-j,--jobs", options.jobs, "Threads (default: one a core)")
      ->check(CLI::Range(1, 1024).description(""))
      ->type_name("N");
  command.add_flag("--no-cache", options.no_cache, "Neither read nor write the cache");
  command.add_option("--color", options.color, "Colour the text report")
      ->check(CLI::IsMember({"auto", "always", "never"}));
}

void add_output_options(CLI::App& command, Options& options, const std::string& formats) {
  command.add_option("--format", options.format, formats)->type_name("FORMAT");
  command.add_option("-o,--output", options.output, "Write here instead of to standard output")->type_name("FILE");
}

// What reaches beyond the repository. No config can turn these on.
void add_probe_options(CLI::App& command, Options& options) {
  Request& request = options.request;
  // A flag takes its value only after `=`, so a path may follow it.
  command.add_flag("--upstream")
      ->description("Fetch the canonical remote (or --upstream=REMOTE), and read local work merged onto it")
      ->each([&](const std::string& remote) { request.upstream = remote == "true" ? "" : remote; });
  auto* online = command.add_flag("--online", request.probes.online, "Also probe external URLs");
  command.add_flag("--allow-private-hosts", request.probes.allow_private_hosts, "Probe private addresses too")
      ->needs(online);
  auto* sphinx = command.add_flag("--sphinx", request.probes.sphinx, "Also run the Sphinx build, on a temporary copy");
  command
      .add_option("--sphinx-timeout", request.probes.sphinx_seconds, "Stop a Sphinx build after this long; 0 is never")
      ->type_name("SECONDS")
      ->capture_default_str()
      ->needs(sphinx);
}

void add_comparison_options(CLI::App& command, Options& options) {
  auto* base = command.add_option("--base", options.request.base, "Report only what the merge base with REF lacks")
                   ->check(refuse_empty)
                   ->type_name("REF");
  command.add_option("--baseline", options.baseline, "Hide the findings that this file lists")->type_name("FILE");
  command.add_option("--write-baseline", options.write_baseline, "List today's findings in this file, and exit 0")
      ->check(refuse_empty)
      ->excludes(base)
      ->type_name("FILE");
}

void add_check_options(CLI::App& command, Options& options) {
  command.add_option("paths", options.paths, "Report only in these files and folders")->type_name("PATH");
  add_output_options(command, options, "text (default), markdown, json, sarif, github, gitlab, junit, html or patch");
  command.add_option("--report", options.reports, "Write one more report")
      ->check([](const std::string& value) { return after(value, "=").empty() ? "write it as FORMAT=FILE" : ""; })
      ->allow_extra_args(false)
      ->type_name("FORMAT=FILE");
  command.add_flag("--with-graph", options.with_graph, "Put the knowledge graph in the JSON report");
  add_comparison_options(command, options);
  add_probe_options(command, options);
  command
      .add_option_function<std::string>(
          "--fail-on", [&](const std::string& name) { options.fail_on = parse_severity(name); },
          "The mildest finding that gives exit 1 (default: warning)")
      ->check(CLI::IsMember({"critical", "warning", "info", "never"}));
  command.add_flag("--timings", options.timings, "Print how long each step took, on standard error");
  command.add_flag("--show-info", options.show_info, "List info findings in the text report");
}

void add_commands(CLI::App& app, Options& options) {
  const auto add = [&](const std::string& name, const std::string& description) -> CLI::App& {
    CLI::App& command = *app.add_subcommand(name, description);
    add_project_options(command, options);
    return command;
  };
  add_check_options(add("check", "Audit the docs (the default command)"), options);
  add_output_options(add("graph", "Print the knowledge graph"), options, "json (default) or dot");
  add_output_options(add("coverage", "Print which ops and devices the tests back"), options,
                     "text (default), markdown or json");
  CLI::App& explain = add("explain", "Say why the claims on a line got their verdicts, or what a rule does");
  explain.add_option("what", options.argument, "FILE:LINE or RULE")->required();
  add_probe_options(explain, options);
  add("refs", "List the docs that mention a symbol, path or variable").add_option("name", options.argument)->required();
  app.add_subcommand("rules", "List the rules");
  add("init", "Write a starting check-docs.toml");
  add("lsp", "Run the language server on standard input and output").add_flag("--stdio")->group("");
  add("serve", "Watch the working tree and serve the explorer on loopback")
      .add_option("--port", options.port, "0 (the default) picks a free one")
      ->check(CLI::Range(0, 65535).description(""));
}

// `check` may be left out, and options may come before a command's name.
void put_command_first(const CLI::App& app, std::vector<std::string>& arguments) {
  if (!arguments.empty() && is_one_of(arguments[0], {"-h", "--help", "--version"})) return;
  const CLI::App& check = *app.get_subcommand("check");
  auto word = arguments.begin();
  while (word != arguments.end() && word->starts_with('-')) {
    const CLI::Option* option = check.get_option_no_throw(*word);
    ++word;
    if (option && option->get_items_expected_min() > 0 && word != arguments.end()) ++word;
  }
  const auto is_named = [&](const CLI::App* command) { return command->get_name() == *word; };
  if (word != arguments.end() && !app.get_subcommands(is_named).empty()) {
    std::rotate(arguments.begin(), word, word + 1);
  } else {
    arguments.insert(arguments.begin(), "check");
  }
}

[[noreturn]] void reject_extra(const CLI::App& command) {
  const std::string word = command.remaining().front();
  if (word == "--fix") {
    throw Error("an audit changes no file; for the safe fixes, run `check-docs --format patch | git apply`");
  }
  std::vector<std::string> known;
  for (const CLI::Option* option : command.get_options()) known.push_back(option->get_name());
  const std::string hint = did_you_mean(before(word, "="), known);
  throw Error("`{}` takes no {} `{}`{}", command.get_name(), word.starts_with('-') ? "option" : "argument", word,
              hint.empty() ? fmt::format("; see `check-docs {} --help`", command.get_name()) : hint);
}

std::string cache_folder() {
  const std::string chosen(environment_variable("XDG_CACHE_HOME"));
  const std::string home(environment_variable("HOME"));
  if (chosen.starts_with('/')) return chosen + "/check-docs";
  return home.empty() ? "" : home + "/.cache/check-docs";
}

void read_environment(Options& options) {
  Request& request = options.request;
  if (request.branch.empty()) request.branch = environment_variable("GITHUB_BASE_REF");
  if (request.branch.empty()) request.branch = environment_variable("CI_MERGE_REQUEST_TARGET_BRANCH_NAME");
  if (!options.no_cache) request.probes.cache_folder = cache_folder();
}

}  // namespace

std::optional<Options> parse_options(std::vector<std::string> arguments) {
  Options options;
  CLI::App app("Reports where a repository's docs disagree with its code.", "check-docs");
  app.set_version_flag("--version", "check-docs " CHECK_DOCS_VERSION);
  app.allow_extras()->require_subcommand(0, 1);
  add_commands(app, options);
  // Set last, since a command would inherit it. An audit is the default command, so its options belong in this help.
  app.footer([&] {
    const std::string audit = app.get_subcommand("check")->help();
    return fmt::format("Options of an audit:{}\nExit 0: clean. Exit 1: findings. Exit 2: could not run.",
                       without_suffix(after(audit, "Options:"), "\n"));
  });
  put_command_first(app, arguments);
  try {
    app.parse(std::vector<std::string>(arguments.rbegin(), arguments.rend()));
  } catch (const CLI::Success& request) {
    app.exit(request);
    return std::nullopt;
  } catch (const CLI::ParseError& error) {
    throw Error("{}", error.what());
  }
  const CLI::App& command = *app.get_subcommands().front();
  if (command.remaining_size() != 0) reject_extra(command);
  options.command = command.get_name();
  options.command_line = std::move(arguments);
  read_environment(options);
  return options;
}

}  // namespace checkdocs
