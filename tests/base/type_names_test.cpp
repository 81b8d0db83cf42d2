#include <gtest/gtest.h>

#include <filesystem>

#include "base/regex.h"
#include "base/strings.h"
#include "tests/support/scratch.h"

namespace checkdocs {
namespace {

// Two types of one name link without complaint, and then one is destroyed by the other's destructor, but only where
// that was not inlined.
TEST(Headers, DefineEachTypeOnce) {
  static const Regex name_space(R"((?m)^namespace (checkdocs\S*))");
  static const Regex type(R"((?m)^(?:struct|class|enum class) (\w+)(?: final)?(?: : .*)? \{)");
  StringMap<std::string> homes;
  for (const char* folder : {"auditor", "rules", "reports", "tests"}) {
    for (const auto& file : std::filesystem::recursive_directory_iterator(folder)) {
      if (file.path().extension() != ".h") continue;
      const std::string text = read_file(file.path());
      for (const Match& match : type.find_all(text)) {
        const auto [home, is_new] =
            homes.emplace(std::string(name_space.find(text)[1]).append("::").append(match[1]), file.path());
        EXPECT_TRUE(is_new) << home->first << " is in both " << home->second << " and " << file.path();
      }
    }
  }
  EXPECT_TRUE(homes.contains("checkdocs::Span"));
}

}  // namespace
}  // namespace checkdocs
