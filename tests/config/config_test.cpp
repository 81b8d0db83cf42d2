#include "config/config.h"

#include <gmock/gmock.h>

#include "base/error.h"
#include "base/strings.h"
#include "config/layers.h"
#include "tests/support/scratch.h"

namespace checkdocs {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;

Config load(const StringMap<std::string>& files, const std::string& profile = "") {
  const auto read = [&](std::string_view path) {
    const std::string* text = lookup(files, path);
    return text ? std::optional(*text) : std::nullopt;
  };
  return load_config({.profile = profile, .read = read, .rule_names = {"names", "policy", "stale-path"}});
}

std::string error_of(const StringMap<std::string>& files, const std::string& profile = "") {
  try {
    load(files, profile);
  } catch (const Error& error) {
    return error.what();
  }
  return "no error";
}

TEST(Config, PrefersItsOwnFileToPyproject) {
  const std::string pyproject = "[tool.check-docs]\nexclude = 'a'\n";
  EXPECT_THAT(load({{"pyproject.toml", pyproject}}).exclude, ElementsAre("a"));
  EXPECT_THAT(load({{"pyproject.toml", pyproject}, {"check-docs.toml", "exclude = ['b']"}}).exclude, ElementsAre("b"));
  EXPECT_THAT(load({{"pyproject.toml", encode(pyproject, Encoding::utf16_little)}}).exclude, ElementsAre("a"));
  EXPECT_TRUE(load({{"pyproject.toml", "not = toml at all"}}).policy);
}

TEST(Config, LaterLayersAddOrReplace) {
  const Config config = load({{"check-docs.toml", "extends = 'ci/base.toml'\nexclude = 'b'\nselect = 'names'"},
                              {"ci/base.toml", "extends = 'torch-xpu-ops'\nexclude = 'a'\nselect = 'policy'"}});
  EXPECT_THAT(config.exclude, ElementsAre("a", "b"));
  EXPECT_THAT(config.select, ElementsAre("names"));
  EXPECT_THAT(config.repositories, ElementsAre("intel/torch-xpu-ops"));
}

TEST(Config, TheMostSpecificRouteChoosesTheSection) {
  const Config config = load({{"check-docs.toml", R"(
    section = [{name = "Guide", files = "guide"}, {name = "Names", rules = "names"},
               {name = "Old", rules = "stale-path", files = "guide/old"}, {name = "Guide", files = "*.rst"}])"}});
  EXPECT_THAT(config.sections, ElementsAre("Guide", "Names", "Old"));
  EXPECT_EQ(config.section_of("terminology", "policy", "guide/a.md"), "Guide");
  EXPECT_EQ(config.section_of("stale-path", "names", "guide/a.md"), "Names");
  EXPECT_EQ(config.section_of("stale-path", "names", "guide/old/a.md"), "Old");
  EXPECT_EQ(config.section_of("terminology", "policy", "a.md"), "");
}

TEST(Config, AMistakeGetsItsPlaceAndASuggestion) {
  const std::vector<std::pair<std::string, std::string>> mistakes{
      {"\nexlude = []", ":2:1: unknown key `exlude`; did you mean `exclude`?"},
      {"fail-on = 'critical'", ":1:1: `fail-on` is no key; give --fail-on on the command line"},
      {"[tool.check-docs]\nignore = 'links'", "is for pyproject.toml"},
      {"default_branch = 'x'", "did you mean `default-branch`?"},
      {"ignore = ['stale-pth']", ":1:12: unknown rule `stale-pth`; did you mean `stale-path`?"},
      {"[severity]\nstale-path = 'warn'", ":2:15: unknown severity `warn`"},
      {"exclude = 3", "`exclude` must be a string"},
      {"exclude = [", "check-docs.toml:1:"},
      {"repositories = 'https://example.org/a/b'", "`owner/name`"},
      {"extends = 'torch-spire'", "did you mean `torch-spyre`?"},
      {"extends = '../x.toml'", "outside the repository"},
      {"extends = '/etc/x.toml'", "outside the repository"},
      {"extends = 'check-docs.toml'", "extends itself"},
      {"[[override]]\nfiles = 'a'", "`override` needs the key `severity`"},
      {"[set.a]\nfiles = 'x'\npatern = 'y'", ":3:1: unknown key `patern`; did you mean `pattern`?"},
      {"[set.a]\nfiles = 'x'\npattern = '(y'", "not an RE2 pattern"},
      {"[set.a]\nfiles = 'x'\npattern = 'y'\ncall = 'z'", "`pattern` or `call`, not both"},
      {"set = {a = {from = 'b'}, b = 'a'}", "is made from itself"},
      {"set.ovens.files = 'x'\n[[comparison]]\nevery = 'oven'\nis-in = 'ovens'", "did you mean `ovens`?"},
      {"[[section]]\nname = 'Terms'\n[[terminology]]\nsection = 'Term'\nwords = 'x'", "did you mean `Terms`?"},
      {"[[terminology]]\nnear = 'x'", "needs `forbid`, `words` or `require`"},
      {"[[expectation]]\nfiles = 'a'\nkey = 'b'", "either `equals` or `contains`"},
      {"[[test-rule]]\nfiles = 'a'\nmust = { cals = 'x' }", "did you mean `calls`"},
      {"[[test-rule]]\nfiles = 'a'\nmust = { passes = 'x' }", "`passes` cannot be asked of a test"},
      {"[[test-rule]]\nfiles = 'a'\nwhen = { calls = 'x' }", "either `forbid`, or `must`"},
      {"[[test-rule]]\nfiles = 'a'\ncall = 'x'\nmust.at-most.tol.flaot32 = 1", "did you mean `float32`"},
  };
  for (const auto& [text, message] : mistakes) EXPECT_THAT(error_of({{"check-docs.toml", text}}), HasSubstr(message));
  EXPECT_THAT(error_of({}, "torch-spire"), HasSubstr("did you mean `torch-spyre`?"));
}

TEST(Config, EveryBuiltInProfileLoads) {
  const Scratch empty;
  for (const auto& name : built_in_profile_names()) {
    const Outcome outcome = empty.check_docs({"--profile", name});
    EXPECT_THAT(outcome.out, HasSubstr("unmatched-config")) << name << outcome.err;
  }
}

}  // namespace
}  // namespace checkdocs
