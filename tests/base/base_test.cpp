#include <gmock/gmock.h>

#include "base/excerpt.h"
#include "base/glob.h"
#include "base/parallel.h"
#include "base/path.h"
#include "base/spelling.h"
#include "base/text.h"
#include "base/unicode.h"

namespace checkdocs {
namespace {

TEST(Text, EveryEncodingGivesTheSameTextAndRoundTrips) {
  for (const auto encoding :
       {Encoding::utf8, Encoding::utf8_with_bom, Encoding::utf16_little, Encoding::utf16_big, Encoding::latin1}) {
    const std::string bytes = encode("caf\xC3\xA9\r\nx\ry\n", encoding);
    EXPECT_EQ(Text(bytes).view(), "caf\xC3\xA9\nx\ny\n");
    EXPECT_EQ(Text(bytes).encoding(), encoding);
    EXPECT_EQ(encode(decode(bytes, encoding), encoding), bytes);
  }
  EXPECT_EQ(Text(std::string("a\0b", 3)).view(), "");
}

TEST(Text, ColumnsCountCodePoints) {
  const Text text(encode("a\n🔥é b\n", Encoding::utf16_little));
  const size_t offset = text.view().find('b');
  EXPECT_EQ(text.position(offset), (Position{2, 4}));
  EXPECT_EQ(text.offset({2, 4}), offset);
  EXPECT_EQ(text.line_count(), 2);
}

TEST(Excerpt, SlicesKeepTheirSource) {
  Excerpt excerpt("ab", 10);
  excerpt.append("&", Span{12, 17});
  excerpt.append("cd", 30);
  EXPECT_EQ(excerpt.source(Span{1, 3}), (Span{11, 17}));
  EXPECT_EQ(excerpt.slice(Span{2, 5}).source(Span{1, 3}), (Span{30, 32}));
  EXPECT_EQ(excerpt.slice(Span{5, 5}).source(), (Span{32, 32}));
}

TEST(Paths, NeverLeaveTheRepository) {
  EXPECT_EQ(resolve_path("docs/a", "../b/./c.md"), "docs/b/c.md");
  EXPECT_EQ(resolve_path("docs", "../../x"), std::nullopt);
  EXPECT_EQ(relative_path("docs/a", "src/b.py"), "../../src/b.py");
  EXPECT_FALSE(is_within("docs2/a", "docs"));
}

TEST(Globs, StarsStayInAComponent) {
  EXPECT_TRUE(glob_matches("docs/**/*.md", "docs/a.md"));
  EXPECT_TRUE(glob_matches("docs/**/*.md", "docs/a/b/c.md"));
  EXPECT_FALSE(glob_matches("docs/*.md", "docs/a/b.md"));
  EXPECT_TRUE(globs_select({"drafts"}, "docs/drafts/a.md"));
  EXPECT_FALSE(globs_select({"/drafts"}, "docs/drafts/a.md"));
}

TEST(Spelling, TellsSlipsFromSiblings) {
  EXPECT_TRUE(is_slip_of("read_tempratures", "read_temperatures"));
  EXPECT_TRUE(is_slip_of("HttpReader", "HTTPReader"));
  EXPECT_FALSE(is_slip_of("pool_2d", "pool_3d"));
  EXPECT_FALSE(is_slip_of("run_sgemm", "run_dgemm"));
  EXPECT_FALSE(is_slip_of("make_encode", "make_encoder"));
}

TEST(Printable, SpellsOutWhatWouldSteerATerminal) {
  EXPECT_EQ(printable("a\x1b[2J\n\xFF"), "a\\u001b[2J \xEF\xBF\xBD");
}

TEST(Parallel, KeepsOrderAndPassesExceptionsOn) {
  EXPECT_THAT(parallel_map(std::vector{1, 2, 3}, [](int n) { return 2 * n; }), testing::ElementsAre(2, 4, 6));
  EXPECT_THROW(parallel_for(9, [](size_t) { throw std::runtime_error("failed"); }), std::runtime_error);
}

}  // namespace
}  // namespace checkdocs
