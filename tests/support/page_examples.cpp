// Makes a test of the example on each page of docs/rules, and of the guide to profiles.
#include <fmt/format.h>
#include <gmock/gmock.h>

#include <utility>

#include "base/strings.h"
#include "rules/table.h"
#include "tests/support/scratch.h"
#include "tests/support/written_tests.h"

namespace checkdocs {
namespace {

// A line "`path`:" names the file in the fence below it; "`path`, in an earlier commit:" one that was committed and
// then removed or replaced. A console fence holds a command and lines of its output.
void run_example(const std::string& page, std::string_view rule) {
  const Scratch repository;
  std::vector<std::string> earlier;
  std::string_view caption;
  bool shows_rule = false;
  const auto lines = split_lines(page);
  for (size_t at = 0; at < lines.size(); ++at) {
    if (!lines[at].starts_with("```")) {
      if (!lines[at].empty()) caption = lines[at];
      continue;
    }
    const auto fence = lines[at].substr(0, lines[at].find_first_not_of('`'));
    std::string body;
    while (++at < lines.size() && lines[at] != fence) body.append(lines[at]).append("\n");

    const bool is_file = caption.starts_with('`') && caption.ends_with("`:");
    const bool is_earlier_file = caption.ends_with("`, in an earlier commit:");
    const bool is_command = body.starts_with("$ check-docs");
    if ((is_file || is_command) && !earlier.empty()) {
      repository.commit("Start");
      for (const auto& path : std::exchange(earlier, {})) repository.remove(path);
    }
    if (is_file || is_earlier_file) repository.write(split(caption, "`")[1], body);
    if (is_earlier_file) earlier.emplace_back(split(caption, "`")[1]);
    if (is_command) {
      repository.commit("Rework");
      const Outcome outcome = repository.check_docs(words_of(after(before(body, "\n"), "check-docs")));
      EXPECT_THAT(outcome.out, testing::HasSubstr(std::string(after(body, "\n")))) << outcome.err;
      shows_rule |= contains(body, fmt::format("[{}]", rule));
    }
    caption = {};
  }
  // The tests may not leave the machine, so the example of a rule that does cannot run.
  EXPECT_TRUE(shows_rule || contains(page, "--online")) << "docs/rules/" << rule << ".md shows no finding of its rule";
}

}  // namespace

void register_page_examples() {
  add_test("guide", "profiles", "docs", [] { run_example(read_file("docs/profiles.md"), "support-mismatch"); });
  for (const Rule* rule : all_rules()) {
    add_test("rule_page", std::string(rule->id), "docs/rules",
             [rule] { run_example(std::string(page_of(*rule)), rule->id); });
  }
}

}  // namespace checkdocs
