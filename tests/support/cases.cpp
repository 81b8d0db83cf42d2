#include "tests/support/cases.h"

#include <gmock/gmock.h>

#include <filesystem>
#include <nlohmann/json.hpp>

#include "base/strings.h"
#include "rules/table.h"
#include "tests/support/properties.h"
#include "tests/support/scratch.h"

namespace checkdocs {
namespace {

namespace fs = std::filesystem;

// A `@@ verb argument` line, and the text up to the next.
struct Step {
  std::string verb;
  std::string argument;
  std::string body;
};

class FunctionTest : public testing::Test {
 public:
  explicit FunctionTest(std::function<void()> body) : body_(std::move(body)) {}
  void TestBody() override { body_(); }

 private:
  std::function<void()> body_;
};

void add_test(const std::string& suite, const std::string& name, const std::string& file,
              const std::function<void()>& body) {
  testing::RegisterTest(replace_all(suite, "-", "_").c_str(), replace_all(name, "-", "_").c_str(), nullptr, nullptr,
                        file.c_str(), 1, [body]() -> testing::Test* { return new FunctionTest(body); });
}

std::vector<std::string> words_of(std::string_view text) {
  const auto words = split_words(text);
  return {words.begin(), words.end()};
}

std::vector<std::vector<Step>> read_cases(const std::string& path) {
  std::vector<std::vector<Step>> cases;
  const std::string text = read_file(path);
  for (const auto line : split_lines(text)) {
    if (line.starts_with("@@ case ")) cases.emplace_back();
    if (cases.empty()) continue;
    if (line.starts_with("@@ ")) {
      cases.back().push_back({std::string(before(line.substr(3), " ")), std::string(after(line.substr(3), " ")), ""});
    } else {
      cases.back().back().body.append(line).append("\n");
    }
  }
  return cases;
}

// Each finding that is listed, or that is worse than a hint, or whose rule the case lists at all.
void expect_findings(const Outcome& outcome, const std::vector<std::string>& wanted, std::string_view own_rule) {
  ASSERT_LT(outcome.status, 2) << outcome.err;
  std::vector<std::string> found;
  for (const auto report = nlohmann::json::parse(outcome.out); const auto& finding : report["findings"]) {
    const auto text = [&](const char* key) { return finding[key].get<std::string>(); };
    EXPECT_THAT(text("message"), testing::HasSubstr(text("subject")));
    EXPECT_FALSE(finding["evidence"].empty()) << text("message");
    EXPECT_NE(finding["fix"]["text"], "") << text("message");
    const auto names_rule = [&](const std::string& line) { return contains(line, " " + text("rule") + " "); };
    if (text("severity") == "info" && text("rule") != own_rule &&
        std::none_of(wanted.begin(), wanted.end(), names_rule)) {
      continue;
    }
    const auto line = fmt::format("{}:{}", text("file"), finding["line"].get<int>());
    const auto what = fmt::format("{} {}", text("rule"), text("subject"));
    const auto exact = fmt::format("{}:{} {}", line, finding["column"].get<int>(), what);
    found.push_back(holds(wanted, line + " " + what) ? line + " " + what : exact);
  }
  EXPECT_THAT(found, testing::UnorderedElementsAreArray(wanted));
}

struct Expectations {
  std::vector<std::string> arguments;
  std::vector<std::string> findings;
  std::vector<std::string> words;
};

Expectations set_up(const Scratch& repository, const std::vector<Step>& steps, const Storage& storage) {
  Expectations expected;
  for (const auto& [verb, argument, body] : steps) {
    if (verb == "file") {
      repository.write(argument, storage.store(argument, std::string(trim_right(body, "\n")) + "\n"));
    } else if (verb == "remove") {
      repository.remove(argument);
    } else if (verb == "commit") {
      repository.commit(argument);
    } else if (verb == "git") {
      repository.git(words_of(argument));
    } else if (verb == "args") {
      expected.arguments = words_of(argument);
    } else if (verb == "finds") {
      expected.findings.push_back(argument);
    } else if (verb == "says") {
      expected.words.push_back(argument);
    } else {
      EXPECT_EQ(verb, "case") << "unknown step";
    }
  }
  return expected;
}

Outcome audit(const Scratch& repository, const Expectations& expected, std::vector<std::string> options) {
  options.insert(options.begin(), expected.arguments.begin(), expected.arguments.end());
  return repository.check_docs(options);
}

void run_case(const std::vector<Step>& steps, const std::string& own_rule) {
  const Scratch repository;
  const Expectations expected = set_up(repository, steps, Storage());
  expect_findings(audit(repository, expected, {"--format", "json"}), expected.findings, own_rule);
  if (expected.words.empty()) return;
  const Outcome text = audit(repository, expected, {"--show-info"});
  for (const auto& words : expected.words) EXPECT_THAT(text.out + text.err, testing::HasSubstr(words));
}

// What holds for any repository, tried on a case's.
void check_properties(const std::vector<Step>& steps) {
  const Scratch plain;
  const Expectations expected = set_up(plain, steps, Storage());
  const Outcome outcome = audit(plain, expected, {"--format", "json"});
  ASSERT_LT(outcome.status, 2) << outcome.err;
  const bool reads_work_tree = !holds(expected.arguments, "--rev") && !holds(expected.arguments, "--staged");
  if (reads_work_tree) expect_spans_to_hold_subjects(outcome.out, plain.path());

  const Storage storage = Storage::drawn_for(steps.front().argument);
  const Scratch recoded;
  set_up(recoded, steps, storage);
  const Outcome recoded_outcome = audit(recoded, expected, {"--format", "json"});
  ASSERT_LT(recoded_outcome.status, 2) << storage.name << ": " << recoded_outcome.err;
  EXPECT_EQ(comparable_findings(recoded_outcome.out), comparable_findings(outcome.out)) << "in " << storage.name;
}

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

void register_cases() {
  std::vector<fs::path> files;
  for (const auto& entry : fs::recursive_directory_iterator("tests/cases")) {
    if (entry.path().extension() == ".txt") files.push_back(entry.path());
  }
  std::sort(files.begin(), files.end());
  for (const auto& file : files) {
    const std::string name = file.stem();
    for (const auto& steps : read_cases(file)) {
      add_test("case_" + name, steps.front().argument, file, [steps, name] { run_case(steps, name); });
      add_test("properties_" + name, steps.front().argument, file, [steps] { check_properties(steps); });
    }
  }
}

void register_rule_examples() {
  add_test("guide", "profiles", "docs", [] { run_example(read_file("docs/profiles.md"), "support-mismatch"); });
  for (const Rule* rule : all_rules()) {
    add_test("rule_page", std::string(rule->id), "docs/rules",
             [rule] { run_example(std::string(page_of(*rule)), rule->id); });
  }
}

}  // namespace checkdocs
