#include <fmt/format.h>
#include <gmock/gmock.h>

#include <array>
#include <string>

#include "code/parsers.h"

namespace checkdocs {
namespace {

// A line for each node and comment.
std::string describe(const std::optional<Syntax>& syntax) {
  if (!syntax) return "declined";
  std::string lines;
  for (const auto& slot : syntax->slots) {
    lines += fmt::format("{}:{} {}-{} in {} until {}{}\n", syntax->names->fields[slot.field],
                         syntax->names->kinds[slot.symbol], slot.begin, slot.end, slot.parent, slot.after,
                         slot.has_error ? " with an error" : "");
  }
  for (const Span comment : syntax->comments) lines += fmt::format("comment {}-{}\n", comment.begin, comment.end);
  return lines;
}

void expect_the_grammars_tree(std::string_view text) {
  EXPECT_EQ(describe(parse_ordinary_python(text)), describe(parse_with_grammar(Language::python, text))) << text;
}

constexpr auto ordinary = std::to_array<std::string_view>({
    "",
    "\n# only a remark\n",
    "from __future__ import annotations\nimport a.b as c, d\nfrom ... import (e as f, g,)\nfrom .h.i import *\n",
    "a = b = 1, 2\n(c, [d, *e]), f.g, h[0] = i\nj: int\nk: list[int] | None = []\nl //= 2; del m, n;",
    "a = not b < c <= -d ** e is not f and g not in h or i | j & k ^ l << 1 + 2 * 0xf"
    " if m else lambda n, *o, p=1: ~q\n",
    "fire(a, *b, cone=1.5e-3, **c)(d for d in e if f)[1:, ::2, ...].g\n",
    "a = [b async for b in c], {d: e for d, e in f}, {g, *h}, {**i, 1: 2}, (), (j,), (k), (l := 1_000j)\n",
    R"(a = 'b\'' "é" rb'\d' """c"d""" f"{{e}} {f!r:>{g}} {h=} {i['j']}")",
    "@a.b(1)  # why\n@c\nasync def d[T](e, /, f: g.H[i] = 1, *, j: 'K', **l: m) -> type[N]:\n  yield await o\n",
    "class A(B, metaclass=C):\n    '''Doc.'''\n    def d(self, *e): return  # a\n        # b\n    # c\n# d\nf = 1\n",
    "if a:\n\tpass\nelif b: break\nelse:\n\tcontinue\nwhile c:\n  global d, e\nelse:\n  assert f, g\n",
    "for a, b in c, d:\n  try:\n    raise E from f\n  except (G, H) as i:\n    yield from j\n  except:\n    pass\n"
    "  else:\n    pass\n  finally:\n    nonlocal k\n",
    "with a as (b, c), d:\n  pass\nasync with (\n  e as f,\n  g,\n):\n  match = print(type(h)) + \\\n    1\n",
});

TEST(PythonParser, BuildsTheGrammarsTree) {
  for (const auto text : ordinary) expect_the_grammars_tree(text);
}

TEST(PythonParser, ReadsAsPythonDoesWhereTheGrammarDoesNot) {
  EXPECT_THAT(describe(parse_ordinary_python("{*a.b}")), testing::HasSubstr("list_splat 1-5"));
  EXPECT_THAT(describe(parse_ordinary_python("type(a).b = 1")), testing::HasSubstr("left:attribute 0-9"));
}

TEST(PythonParser, LeavesErrorsAndRareSyntaxToTheGrammar) {
  for (const auto* text :
       {"print 'a'", "print >>a, b", "match a:\n  case 1: pass", "type A = int", "é = 1", "def a(:", "a = (1]",
        "a = 'b", "if a:\npass", "  a", "if a:\n    b\n  c", "1 = a", "a = 1x", "f'{a'"}) {
    EXPECT_EQ(describe(parse_ordinary_python(text)), "declined") << text;
    EXPECT_TRUE(Tree(Language::python, text).root()) << text;
  }
}

TEST(PythonParser, HidesNoErrorInATextThatIsCutShort) {
  for (const auto text : ordinary) {
    for (size_t size = 0; size < text.size(); ++size) {
      if (!parse_ordinary_python(text.substr(0, size))) continue;
      EXPECT_FALSE(parse_with_grammar(Language::python, text.substr(0, size))->slots[0].has_error)
          << text.substr(0, size);
    }
  }
}

TEST(PythonParser, DeclinesNestingPastTheLimit) {
  for (const std::string_view step : {"(", "-", "a.", "a+", "a**", "not ", "lambda:", "a=", "a if a else ", "f'{"}) {
    std::string text;
    for (int depth = 0; depth < 100000; ++depth) text += step;
    EXPECT_EQ(describe(parse_ordinary_python(text + "a")), "declined") << step;
  }
}

}  // namespace
}  // namespace checkdocs
