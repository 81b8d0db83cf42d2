#include "reports/formats.h"

#include <gmock/gmock.h>

#include <nlohmann/json.hpp>

#include "prose/document.h"
#include "reports/markdown_text.h"

namespace checkdocs {
namespace {

using nlohmann::json;
using testing::HasSubstr;
using testing::Not;

// Its text holds what each format must escape.
Finding awkward(size_t line, std::optional<Location> cause = std::nullopt) {
  return {.rule = "stale-path",
          .section = "names",
          .location = {"a, b:é.md", {line, 3}, {line, 9}},
          .subject = "x",
          .message = "100% {0} [a](1) <b>&\n::error::\x1b",
          .evidence = {{"it moved"}},
          .fix = "Write `y`",
          .edits = {{{"a, b:é.md", {line, 3}, {line, 9}}, "y"}},
          .fingerprint = "f" + std::to_string(line),
          .cause = std::move(cause)};
}

const Location changed_line{"pkg/x.py", {7, 1}, {7, 1}};

TEST(MarkdownText, RendersAsItWasWritten) {
  for (const char* text : {"kiln/__init__.py", "_private_ and a__b", "*a* [b](c) <d> &amp; ~~e~~ \\"}) {
    const std::string escaped = markdown_text(text);
    EXPECT_EQ(parse_document(Language::markdown, escaped).blocks.at(0).text.view(), text);
  }
  EXPECT_EQ(markdown_text("wood_fire.py and `__call__`"), "wood_fire.py and `__call__`");
}

TEST(GitHubFormat, EscapesMessagesAndProperties) {
  const std::string out = render_github({.findings = {awkward(2)}}, {});
  EXPECT_THAT(out, testing::StartsWith(
                       "::warning file=a%2C b%3Aé.md,line=2,col=3,endColumn=9,title=check-docs stale-path::100%25"));
  EXPECT_EQ(split_lines(out).size(), 2);
  EXPECT_THAT(out, Not(HasSubstr("\x1b")));
}

TEST(GitHubFormat, OneAnnotationAtTheCauseNamesEveryPage) {
  const std::string out = render_github({.findings = {awkward(2, changed_line), awkward(5, changed_line)}}, {});
  ASSERT_EQ(split_lines(out).size(), 2);
  EXPECT_THAT(out, testing::StartsWith("::warning file=pkg/x.py,line=7,title="));
  EXPECT_THAT(out, testing::AllOf(HasSubstr("é.md:2: "), HasSubstr("é.md:5: ")));
}

TEST(GitHubFormat, TheJobSummaryFitsItsLimit) {
  const Report report{.findings = std::vector(10'000, awkward(2)), .sections = {{"names"}}};
  EXPECT_LT(render_job_summary(report).size(), 1 << 20);
  EXPECT_THAT(render_job_summary(report), HasSubstr("cut here"));
}

TEST(SarifFormat, PlacesAFindingAtItsCause) {
  const json run = json::parse(render_sarif({.findings = {awkward(2), awkward(5, changed_line)}}, {}))["runs"][0];
  const auto uri = [](const json& locations) { return locations.at(0)["physicalLocation"]["artifactLocation"]["uri"]; };
  EXPECT_EQ(run["columnKind"], "unicodeCodePoints");
  EXPECT_THAT(run["results"][0]["message"].value("text", ""), HasSubstr(R"({{0}} \[a\](1))"));
  EXPECT_EQ(uri(run["results"][0]["locations"]), "a%2C%20b%3A%C3%A9.md");
  EXPECT_EQ(uri(run["results"][1]["locations"]), "pkg/x.py");
  EXPECT_EQ(uri(run["results"][1]["relatedLocations"]), "a%2C%20b%3A%C3%A9.md");
  EXPECT_EQ(run["results"][0]["fixes"][0]["artifactChanges"][0]["replacements"][0]["insertedContent"]["text"], "y");
}

TEST(GitLabFormat, IsOneArrayOfIssues) {
  EXPECT_EQ(render_gitlab({}, {}), "[]\n");
  const json issue = json::parse(render_gitlab({.findings = {awkward(2)}}, {}))[0];
  EXPECT_EQ(issue["severity"], "major");
  EXPECT_EQ(issue["fingerprint"], "f2");
  EXPECT_EQ(issue["location"], json::parse(R"({"path": "a, b:é.md", "lines": {"begin": 2}})"));
}

TEST(JUnitFormat, CasesHaveDistinctNamesAndACleanRunHasOne) {
  const std::string out = render_junit({.findings = {awkward(2), awkward(5)}}, {});
  EXPECT_THAT(out,
              testing::AllOf(HasSubstr("x [f2]"), HasSubstr("x [f5]"), HasSubstr("&lt;b"), Not(HasSubstr("\x1b"))));
  EXPECT_THAT(render_junit({}, {}), testing::AllOf(HasSubstr(R"(tests="1" failures="0")"), HasSubstr("<testcase")));
}

}  // namespace
}  // namespace checkdocs
