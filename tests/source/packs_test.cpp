#include "source/packs.h"

#include <fmt/format.h>
#include <gmock/gmock.h>

#include <filesystem>
#include <map>

#include "source/deltas.h"
#include "tests/support/scratch.h"

namespace checkdocs {
namespace {

namespace fs = std::filesystem;
using namespace std::string_view_literals;

class PacksTest : public testing::Test {
 protected:
  PacksTest() {
    std::string text;
    for (int version = 0; version < 6; ++version) {
      for (int line = 0; line < 30; ++line) text += fmt::format("cone {} of firing {}\n", line * line, version);
      repository_.write("log.txt", text);
      repository_.commit("Fire");
      versions_[blob_id(text)] = text;
    }
  }

  // How many versions it reads. None may be wrong.
  size_t read_all() const {
    const Packs packs({repository_.path() + "/.git/objects"});
    size_t found = 0;
    for (const auto& [id, text] : versions_) {
      const auto bytes = packs.read(*to_oid(id), GIT_OBJECT_BLOB);
      EXPECT_EQ(bytes.value_or(text), text);
      EXPECT_EQ(packs.read(*to_oid(id), GIT_OBJECT_TREE), std::nullopt);
      found += bytes ? 1 : 0;
    }
    return found;
  }

  Scratch repository_;
  std::map<std::string, std::string> versions_;
};

TEST_F(PacksTest, ReadsBothKindsOfDelta) {
  EXPECT_EQ(read_all(), 0);
  for (const std::string by_offset : {"true", "false"}) {
    repository_.git({"-c", "repack.useDeltaBaseOffset=" + by_offset, "repack", "-adfq"});
    EXPECT_EQ(read_all(), versions_.size());
  }
}

TEST_F(PacksTest, GivesNothingWrongFromADamagedPack) {
  repository_.git({"repack", "-adq"});
  size_t losses = 0;
  for (const auto& entry : fs::directory_iterator(repository_.path() + "/.git/objects/pack")) {
    if (entry.path().extension() != ".pack") continue;
    const std::string whole = read_file(entry.path());
    const std::string file = fs::relative(entry.path(), repository_.path());
    fs::permissions(entry.path(), fs::perms::owner_write, fs::perm_options::add);
    for (size_t at = 0; at < whole.size(); at += 5) {
      repository_.write(file, std::string(whole).replace(at, 1, 1, static_cast<char>(~whole[at])));
      losses += versions_.size() - read_all();
      repository_.write(file, whole.substr(0, at));
      EXPECT_EQ(read_all(), 0);
    }
  }
  EXPECT_GT(losses, 0);
}

std::optional<std::string> apply_delta(std::string_view base, std::string_view delta) {
  Patchwork result(base);
  return result.apply(delta) ? std::optional(result.bytes()) : std::nullopt;
}

TEST(Delta, CopiesAcrossThePiecesOfAnEarlierOne) {
  Patchwork result("glaze");
  ASSERT_TRUE(result.apply("\x05\x05\x01m\x91\x02\x03\x01s"sv));
  ASSERT_TRUE(result.apply("\x05\x06\x91\x03\x02\x90\x04"sv));
  EXPECT_EQ(result.bytes(), "esmaze");
}

TEST(Delta, CopiesAndInsertsOnlyWithinItsBounds) {
  EXPECT_EQ(apply_delta("glaze", "\x05\x05\x01m\x91\x02\x03\x01s"sv), "mazes");
  EXPECT_EQ(apply_delta("glazes", "\x05\x05\x01m\x91\x02\x03\x01s"sv), std::nullopt);
  EXPECT_EQ(apply_delta("glaze", "\x05\x05\x01m\x91\x02\x04"sv), std::nullopt);
  EXPECT_EQ(apply_delta("glaze", "\x05\x05\x05m"sv), std::nullopt);
  EXPECT_EQ(apply_delta("glaze", "\x05\x05\x01m"sv), std::nullopt);
}

}  // namespace
}  // namespace checkdocs
