#include <fmt/format.h>
#include <gmock/gmock.h>

#include <array>

#include "base/limits.h"
#include "base/strings.h"
#include "prose/document.h"
#include "prose/slugs.h"

namespace checkdocs {
namespace {

// Each block as `kind:name(argument)=text`, after a dot for each of its ancestors.
std::string outline(std::string_view text, Language language = Language::markdown) {
  constexpr std::array kinds{"heading", "paragraph", "cell", "label", "code",  "math", "comment",
                             "front",   "list",      "item", "quote", "table", "row",  "directive"};
  const Document document = parse_document(language, text);
  std::vector<std::string> lines;
  for (const Block& block : document.blocks) {
    std::string line = kinds[static_cast<size_t>(block.kind)];
    for (const Block* up = document.at(block.parent); up; up = document.at(up->parent)) line.insert(0, ".");
    if (!block.name.empty()) line += ":" + block.name;
    if (!block.argument.empty()) line += "(" + block.argument.text() + ")";
    if (!block.text.empty()) line += "=" + block.text.text();
    lines.push_back(line);
  }
  return join(lines, " | ");
}

std::string repeated(std::string_view text, size_t times) { return join(std::vector(times, text), ""); }

TEST(Markdown, ReadsEachDialectsBlocks) {
  const std::vector<std::pair<std::string, std::string>> cases{
      {"---\na: 1\n---\nTitle\n===\n", "front=a: 1 | heading=Title"},
      {"> - one\n>   ```py x\n>   a\n>\n>   b\n>   ```\n",
       "quote | .list | ..item | ...paragraph=one | ...code:py(x)=a\n\nb"},
      {"text\n\n\t:::{note}\n\tcode\n", "paragraph=text | code=:::{note}\ncode"},
      {"::::{note} Hot\n:::{tip}\nwait\n:::\n::::\n",
       "directive:note | .paragraph=Hot | .directive:tip | ..paragraph=wait"},
      {"```{figure} a.png\n---\nwidth: 3\n---\nWords\n```\n", "directive:figure(a.png) | .paragraph=Words"},
      {"```{eval-rst}\n*a*\n```\n", "directive:eval-rst | .paragraph=a"},
      {"```{python}\nx\n```\n", "code:python=x"},
      {"(name)=\n% aside\n$$\nx\n$$\n", "comment=aside | math=x"},
      {"!!! tip \"Hot\"\n    one\n\ntwo\n", "directive:tip(Hot) | .paragraph=one | paragraph=two"},
      {"=== \"A\"\n\n    one\n", "directive:tab(A) | .paragraph=one"},
      {"::: a.b\n::: c(int d)\n", "directive:mkdocstrings(a.b) | directive:mkdocstrings(c(int d))"},
      {"::: warning\nhot\n:::\n", "directive:warning | .paragraph=hot"},
      {"import A from 'a'\n\n<Tab x=\"1\">\n      one\n</Tab>\n",
       "comment=import A from 'a' | directive:Tab | .paragraph=one"},
      {"a[^n]\n\n[^n]: note\n", "paragraph=a[^n] | paragraph=note"},
      {"lead\n| a | `b\\|c` |\n|-|-|\n| d |\n",
       "paragraph=lead | table | .row | ..cell=a | ..cell=b|c | .row | ..cell=d | ..cell"},
      {"<table><tr><td>\n\n*a*\n\n</td><td>b</table>\n", "table | .row | ..cell=a | ..cell=b"},
      {"<details>\n```sh\na\n\nb\n```\n</details>\n", "code:sh=a\n\nb"},
      {"<!--\n```\n-->\nafter\n", "comment=``` | paragraph=after"},
      {"## A &amp; \\* ~~b~~ <dir> {#id}\n", "heading=A & * b <dir>"},
      {"See https://example.org/__init__.py.\n", "paragraph=See https://example.org/__init__.py."},
  };
  for (const auto& [text, wanted] : cases) EXPECT_EQ(outline(text), wanted) << text;
}

TEST(Markdown, KnowsWhereEachInlineStands) {
  const std::string text =
      "[d]: x.md\nOne\\\n`a` &eacute; [b\nc](<t 1> \"`no`\") **`e`**\n\n> 1. ``f`g``\nlazy {ref}`h <i>` [d] ~~j~~ "
      "$k_1$\n";
  std::vector<std::string> found;
  for (const Block& block : parse_document(Language::markdown, text).blocks) {
    for (const Inline& mark : block.inlines) {
      const Span source = block.text.source(mark.range);
      found.push_back(
          fmt::format("{}@{}>{}", text.substr(source.begin, source.size()), source.begin, mark.target.view()));
    }
  }
  const auto at = [&](std::string_view words, std::string_view after_them, std::string_view target = "") {
    return fmt::format("{}@{}>{}", words, text.find(std::string(words) + std::string(after_them)), target);
  };
  EXPECT_THAT(found,
              testing::ElementsAre(at("a", "` "), at("b\nc", "]", "t 1"), at("e", "`*"), at("e", "`*"), at("f`g", ""),
                                   at("h", " <", "i"), at("d", "] ", "x.md"), at("j", "~"), at("k_1", "")));
}

TEST(Markdown, PutsBlocksUnderTheirHeadings) {
  std::vector<BlockId> sections;
  for (const Block& block : parse_document(Language::markdown, "a\n# b\n## c\nd\n## e\n").blocks) {
    sections.push_back(block.section);
  }
  EXPECT_THAT(sections, testing::ElementsAre(no_block, no_block, 1, 2, 1));
}

TEST(Markdown, SkipsWhatWouldOverwhelmCmark) {
  const std::vector<std::pair<std::string, std::string>> cases{
      {repeated("|a", 3000) + "\n" + repeated("|-", 3000) + "\n", "columns"},
      {repeated("|a", 200) + "\n" + repeated("|-", 200) + "\n" + repeated("x\n", 50'000), "too long"},
      {repeated("![[]()", 50'000), "too long"},
      {repeated("a]", 1'000'000), "too long"},
      {repeated("> ", 1000) + "a", "nested"},
      {repeated(":::{note}\n", 1000), "nested"},
      {std::string(limits::doc_bytes + 1, 'a'), "larger"},
  };
  for (const auto& [text, words] : cases) {
    EXPECT_THAT(parse_document(Language::markdown, text).problem, testing::HasSubstr(words)) << text.substr(0, 20);
  }
}

TEST(Notebook, ReadsCellsAtTheirPlacesInTheFile) {
  const std::string text = R"({"cells": [
    {"source": ["\ud83d\udd25 \"[a](b\/c.md)\"\n", "d"], "cell_type": "markdown"},
    {"cell_type": "code", "outputs": [{"source": "no"}], "source": "%%bash\nls"},
    {"cell_type": "raw", "source": "no"}]})";
  EXPECT_EQ(outline(text, Language::notebook), "paragraph=🔥 \"a\"\nd | code:bash=ls");
  const Span target = parse_document(Language::notebook, text).links.at(0).target.source();
  EXPECT_EQ(text.substr(target.begin, target.size()), R"(b\/c.md)");
  EXPECT_EQ(parse_document(Language::notebook, text.substr(0, 60)).problem, "it is not a valid notebook");
}

TEST(Svg, ReadsEachLabelOnce) {
  const std::string text = R"(<svg><text><tspan x="0">a &lt;</tspan><tspan x="0">b</tspan></text>
    <switch><foreignObject><div>whole</div></foreignObject><text>wh...</text></switch><style>no</style></svg>)";
  EXPECT_EQ(outline(text, Language::svg), "label=a <\nb | label=whole");
  EXPECT_EQ(parse_document(Language::svg, text).blocks.at(1).span.begin, text.find("whole"));
  EXPECT_THAT(parse_document(Language::svg, "<svg><text>").problem, testing::HasSubstr("not valid XML"));
}

TEST(Slugs, FollowEachRenderer) {
  const std::string heading = "2. Émail & fire_up()";
  EXPECT_EQ(slug_of(heading, Renderer::github), "2-émail--fire_up");
  EXPECT_EQ(slug_of(heading, Renderer::gitlab), "2-émail-fire_up");
  EXPECT_EQ(slug_of(heading, Renderer::mkdocs), "2-email-fire_up");
  EXPECT_EQ(slug_of(heading, Renderer::docutils), "email-fire-up");
  EXPECT_EQ(slug_of(heading, Renderer::jupyter), "2.-émail-&-fire_up()");
  EXPECT_EQ(slug_of(heading, Renderer::pandoc), "émail-fire_up");
}

}  // namespace
}  // namespace checkdocs
