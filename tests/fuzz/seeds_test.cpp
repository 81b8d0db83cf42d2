// Runs the fuzz targets without libFuzzer: on their seeds, on what fuzzing once found, and on mutants of both.
#include <gtest/gtest.h>

#include <algorithm>
#include <filesystem>
#include <random>

#include "tests/fuzz/targets.h"
#include "tests/support/scratch.h"

namespace checkdocs::fuzz {
namespace {

constexpr size_t mutants = 300;

std::vector<std::string> seeds_of(const Target& target) {
  std::vector<std::string> seeds;
  for (const auto& file : std::filesystem::directory_iterator("tests/fuzz/seeds/" + std::string(target.name))) {
    seeds.push_back(read_file(file.path()));
  }
  std::ranges::sort(seeds);
  return seeds;
}

// One seed, with a few short runs of it replaced by runs of others, and perhaps cut short.
std::string mutant_of(const std::vector<std::string>& seeds, std::mt19937& random) {
  const auto below = [&](size_t limit) { return random() % limit; };
  std::string mutant = seeds[below(seeds.size())];
  for (size_t left = 1 + below(8); left > 0; --left) {
    const std::string& donor = seeds[below(seeds.size())];
    const std::string graft = donor.substr(below(donor.size() + 1)).substr(0, below(24));
    const size_t at = below(mutant.size() + 1);
    mutant.replace(at, below(24), graft);
  }
  if (below(4) == 0) mutant.resize(below(mutant.size() + 1));
  return mutant;
}

class FuzzTarget : public testing::TestWithParam<size_t> {
 protected:
  const Target& target = targets[GetParam()];
};

TEST_P(FuzzTarget, HoldsForItsSeeds) {
  for (const auto& seed : seeds_of(target)) EXPECT_NO_THROW(target.run(seed)) << testing::PrintToString(seed);
}

TEST_P(FuzzTarget, HoldsForMutants) {
  const auto seeds = seeds_of(target);
  std::mt19937 random(GTEST_FLAG_GET(random_seed));
  for (size_t count = 0; count < mutants; ++count) {
    const std::string mutant = mutant_of(seeds, random);
    ASSERT_NO_THROW(target.run(mutant)) << testing::PrintToString(mutant);
  }
}

INSTANTIATE_TEST_SUITE_P(Each, FuzzTarget, testing::Range(size_t{0}, targets.size()),
                         [](const auto& test) { return std::string(targets[test.param].name); });

}  // namespace
}  // namespace checkdocs::fuzz
