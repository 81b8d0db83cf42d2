// Makes a test of each small repository in tests/cases.
#include <fmt/format.h>
#include <gmock/gmock.h>

#include <filesystem>
#include <nlohmann/json.hpp>

#include "base/strings.h"
#include "tests/support/properties.h"
#include "tests/support/scratch.h"
#include "tests/support/written_tests.h"

namespace checkdocs {
namespace {

namespace fs = std::filesystem;

// A `@@ verb argument` line, and the text up to the next.
struct Step {
  std::string verb;
  std::string argument;
  std::string body;
};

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

}  // namespace checkdocs
