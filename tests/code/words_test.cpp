#include "code/words.h"

#include <gmock/gmock.h>

#include <string>

namespace checkdocs {
namespace {

using testing::ElementsAre;

std::vector<std::string_view> used(Language language, std::string_view text, Uses ways, Uses wanted) {
  std::vector<std::string_view> found;
  for (const Word& word : scan_words(language, text, wanted)) {
    if (word.uses & ways) found.push_back(word.text);
  }
  return found;
}

TEST(Words, GuessesTheSameWhenOnlyGuessesAreWanted) {
  constexpr std::string_view text = R"py(
CONES = dict(  # don't (
    low=")",
)
total = 1 + \
spare
async def fire(cone, rate=max(1, 2)):
    local = """
def quoted(): pass
"""
    self.heat = os.environ.get("KILN_HEAT")
    self.door.open = True
class Shelf: ...
)py";
  for (const Uses wanted : {use::any, Uses{use::definition | use::parameter | use::environment}}) {
    EXPECT_THAT(used(Language::python, text, use::definition, wanted),
                ElementsAre("CONES", "total", "fire", "heat", "Shelf"));
    EXPECT_THAT(used(Language::python, text, use::parameter, wanted), ElementsAre("cone", "rate"));
    EXPECT_THAT(used(Language::python, text, use::environment, wanted), ElementsAre("KILN_HEAT"));
  }
}

TEST(Words, EndWhereTheyShouldAtAnyLength) {
  for (size_t size = 1; size < 40; ++size) {
    const std::string word(size, 'w');
    const std::string text = std::string(size, ' ') + word + "é 1'000 {z_9`@// " + word + "Z";
    EXPECT_THAT(used(Language::cpp, text, use::any, use::any), ElementsAre(word, "z_9", word + "Z"));
  }
}

TEST(Words, AFinalClassIsDefined) {
  EXPECT_THAT(used(Language::cpp, "struct Kiln final {};", use::definition, use::any), testing::Contains("Kiln"));
}

}  // namespace
}  // namespace checkdocs
