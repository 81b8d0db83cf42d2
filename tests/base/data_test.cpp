#include "base/data.h"

#include <fmt/format.h>
#include <gmock/gmock.h>

#include "base/key_path.h"
#include "base/strings.h"

namespace checkdocs {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;

std::string_view spelled(std::string_view text, Span span) { return text.substr(span.begin, span.size()); }

std::string repeated(std::string_view part, size_t count) { return join(std::vector(count, part), ""); }

TEST(Data, TomlKeepsOrderAndPlaces) {
  const std::string text = "zinc = \"é\"\n[oven]\n\"größe\" = [1_0, 'tall', true]\nangle = 3.10\n";
  const Data root = parse_toml(text).root;
  EXPECT_EQ(root.items[0].key, "zinc");
  EXPECT_EQ(spelled(text, root["zinc"].span), "é");
  const Data& size = root["oven"]["größe"];
  EXPECT_EQ(spelled(text, size.key_span), "größe");
  EXPECT_EQ(spelled(text, size.items[1].span), "tall");
  EXPECT_EQ(size.items[2].kind, Data::Kind::boolean);
  EXPECT_EQ(root["oven"]["angle"].text, "3.10");
  EXPECT_FALSE(root["oven"]["door"]["hinge"]);
}

TEST(Data, YamlKeepsScalarsAsText) {
  const std::string text =
      "on:\n  né: '3.10'\n  count: 3.10\n  run: |\n    make a\n    make b\n  last: &x tall\n  none:\n";
  const Data root = parse_yaml(text).root;
  EXPECT_EQ(root["on"]["né"].kind, Data::Kind::string);
  EXPECT_EQ(spelled(text, root["on"]["né"].span), "3.10");
  EXPECT_EQ(root["on"]["count"].kind, Data::Kind::number);
  EXPECT_EQ(spelled(text, root["on"]["run"].span), "|\n    make a\n    make b");
  EXPECT_EQ(spelled(text, root["on"]["last"].span), "tall");
  EXPECT_FALSE(root["on"]["none"]);
}

TEST(Data, YamlExpandsAliasesAndMergeKeys) {
  const Data root = parse_yaml("base: &b {heat: low, fan: on}\nhot:\n  <<: *b\n  heat: high\nloop: &l [*l]\n").root;
  EXPECT_EQ(root["hot"]["heat"].text, "high");
  EXPECT_EQ(root["hot"]["fan"].text, "on");
  EXPECT_EQ(root["loop"].items.size(), 1);
}

TEST(Data, RefusesWhatWouldExhaustMemoryOrTheStack) {
  std::string bomb = "a0: &a0 [x, x]\n";
  for (int level = 1; level < 40; ++level) bomb += fmt::format("a{0}: &a{0} [*a{1}, *a{1}]\n", level, level - 1);
  EXPECT_THAT(parse_yaml(bomb).error, HasSubstr("aliases"));
  EXPECT_THAT(parse_yaml(repeated("[", 1000) + repeated("]", 1000)).error, HasSubstr("nested too deeply"));
  EXPECT_NE(parse_toml("a = " + repeated("[", 100000)).error, "");
  EXPECT_THAT(parse_toml(repeated("a.", 100000) + "a = 1").error, HasSubstr("nested too deeply"));
}

TEST(Data, SaysWhereItStopped) {
  EXPECT_EQ(parse_toml("a = 1\nb = ?\n").error_offset, 10);
  const DataFile yaml = parse_yaml("a: 1\nb: [\n");
  EXPECT_NE(yaml.error, "");
  EXPECT_FALSE(yaml.root);
  for (const auto* header : {"[", "[[", "[.]", "[=]", "[[ ]]", "[\n", "a = {.}", "a = [}"}) {
    EXPECT_NE(parse_toml(header).error, "") << header;
  }
}

TEST(Data, FollowsKeyPaths) {
  const Data root = parse_yaml("jobs: {a: {os: [x, y]}, b: {os: [z]}, c: {}}").root;
  const auto found = [&](std::string_view path) {
    std::vector<std::string> values;
    for (const auto& match : follow_key_path(root, path)) {
      values.push_back(match.name + "=" + (match.value ? match.value->text : "?"));
    }
    return values;
  };
  EXPECT_THAT(found("jobs.*.os.*"), ElementsAre("a=x", "a=y", "b=z"));
  EXPECT_THAT(found("jobs.{b, a}.os.1"), ElementsAre("b=?", "a=y"));
  EXPECT_THAT(found("jobs.c.os"), ElementsAre("os=?"));
  EXPECT_THAT(found("steps.c.os"), ElementsAre());
}

}  // namespace
}  // namespace checkdocs
