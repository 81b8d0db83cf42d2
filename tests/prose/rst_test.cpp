#include <gmock/gmock.h>

#include <array>

#include "base/strings.h"
#include "prose/document.h"

namespace checkdocs {
namespace {

// "list(item(p[text]))"
std::string outline(const Document& document, BlockId parent = no_block) {
  constexpr std::array kinds{"h",     "p",    "cell", "label", "code",  "math", "comment",
                             "front", "list", "item", "quote", "table", "row",  "directive"};
  std::vector<std::string> parts;
  for (const auto& block : document.blocks) {
    if (block.parent != parent) continue;
    std::string part = kinds[static_cast<size_t>(block.kind)] + (block.level > 0 ? std::to_string(block.level) : "");
    if (!block.name.empty()) part += ":" + block.name;
    if (!block.argument.empty()) part += "{" + block.argument.text() + "}";
    for (const auto& option : block.options) part += "{" + option.name + "=" + option.value.text() + "}";
    if (!block.text.empty()) part += "[" + block.text.text() + "]";
    if (const auto inner = outline(document, document.id_of(block)); !inner.empty()) part += "(" + inner + ")";
    parts.push_back(part);
  }
  return join(parts, " ");
}

std::string repeated(std::string_view text, size_t count) { return join(std::vector(count, text), ""); }

TEST(Rst, Blocks) {
  const std::vector<std::pair<std::string_view, std::string_view>> cases{
      {"===\nTop\n===\n\nSub\n===\n\n----\n\n1. Next\n=======", "h1[Top] h2[Sub] h2[1. Next]"},
      {"- a\n  b\n\n  #. c\n- d", "list(item(p[a\nb] list1(item(p[c]))) item(p[d]))"},
      {"A. Potter made\nthis.", "p[A. Potter made\nthis.]"},
      {"term\n  meaning\n\n:param x: first\n   second",
       "list(item(p[term] p[meaning])) list(item:param x(p[first\nsecond]))"},
      {"-v, --loud  Say more.", "list(item(p[-v, --loud] p[Say more.]))"},
      {"Run::\n\n  a\n\n    b\n\nOr ::\n\n$ c\n\n>>> d\ne",
       "p[Run:] code[a\n\n  b] p[Or] code[$ c] code:pycon[>>> d\ne]"},
      {"| one\n  more\n| two\n\n  quoted", "p[one\nmore] p[two] quote(p[quoted])"},
      {".. remark\n   more\n\n..\n\n  quoted", "comment[remark\nmore] quote(p[quoted])"},
      {".. note:: Hot\n   inside.", "directive:note(p[Hot\ninside.])"},
      {".. py:function:: f(a)\n     f(b)\n   :async:\n\n   Text.",
       "directive:py:function{f(a)\nf(b)}{async=}(p[Text.])"},
      {".. code-block:: sh\n   :caption: Try\n\n   ls", "directive:code-block{sh}{caption=Try}(code:sh[ls])"},
      {".. toctree::\n\n   a\n   b\n\n.. |x| image:: x.png", "directive:toctree[a\nb] directive:image{x.png}"},
      {"+----+---+\n| 窯 | b |\n+====+===+\n| - wide |\n| - cell |\n+--------+",
       "table(row1(cell[窯] cell[b]) row(cell[wide\ncell] cell))"},
      {"+---+\n| too long |\n+---+", "code:text[+---+\n| too long |\n+---+]"},
      {"==  ==\na   b\n==  ==\nc   runs on\n    and on\n==  ==",
       "table(row1(cell[a] cell[b]) row(cell[c] cell[runs on\nand on]))"},
      {".. list-table::\n   :header-rows: 1\n\n   * - a\n     -\n   * - b::\n\n         c\n     - d",
       "directive:list-table{header-rows=1}(table(row1(cell[a] cell) row(cell[b:](code[c]) cell[d])))"},
      {".. csv-table::\n   :header: a, b\n\n   \"x, \"\"y\"\"\", *z*",
       "directive:csv-table{header=a, b}(table(row1(cell[a] cell[b]) row(cell[x, \"y\"] cell[z])))"},
      {"2 * 3 * 4, '*', a*b*, \\*c\\* and ``d``\\ s [1]_", "p[2 * 3 * 4, '*', a*b*, *c* and ds [1]]"},
  };
  for (const auto& [text, expected] : cases) EXPECT_EQ(outline(parse_document(Language::rst, text)), expected) << text;
}

TEST(Rst, RolesKeepTheirPlacesInWrappedCells) {
  const std::string_view text =
      "+----+-------------+\n"
      "| ✅ | :ref:`the   |\n"
      "|    | door <way>` |\n"
      "+----+-------------+\n";
  const Document document = parse_document(Language::rst, text);
  const Block& cell = document.blocks.back();
  ASSERT_EQ(cell.inlines.size(), 1);
  EXPECT_EQ(cell.inlines[0].role, "ref");
  EXPECT_EQ(cell.text.view(cell.inlines[0].range), "the\ndoor");
  EXPECT_EQ(cell.inlines[0].target.source(), (Span{text.find("way"), text.find("way") + 3}));
}

TEST(Rst, LinksAndAnchors) {
  const Document document =
      parse_document(Language::rst,
                     ".. _top:\n\n`Shop <a/\nb.html>`_, `the kiln`_, wheel_, `any`__, snake_case\n"
                     "(https://example.org/x).\n\n.. _the kiln: c.html\n.. _wheel: top_\n");
  std::vector<std::string> found;
  found.reserve(document.links.size());
  for (const auto& link : document.links)
    found.push_back(link.target.text() + (link.kind == Link::Kind::named ? "_" : ""));
  EXPECT_THAT(found,
              testing::ElementsAre("a/b.html", "the kiln_", "wheel_", "https://example.org/x", "c.html", "top_"));
  found.clear();
  for (const auto& anchor : document.anchors)
    found.push_back(anchor.name + (anchor.kind == Anchor::Kind::label ? ":" : ""));
  EXPECT_THAT(found, testing::ElementsAre("top:", "Shop", "the kiln", "wheel"));
}

TEST(Rst, NamesWhatItSkips) {
  const std::string border = repeated("= ", 201) + "\n";
  EXPECT_THAT(parse_document(Language::rst, border + "a\n" + border).problem, testing::HasSubstr("200 columns"));
  EXPECT_THAT(parse_document(Language::rst, repeated("- ", 300) + "a").problem, testing::HasSubstr("256 deep"));
  EXPECT_THAT(parse_document(Language::rst, repeated(".. note:: ", 200) + repeated("a", 100'000)).problem,
              testing::HasSubstr("too much work"));
}

}  // namespace
}  // namespace checkdocs
