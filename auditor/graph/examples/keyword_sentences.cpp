#include "base/regex.h"
#include "graph/examples/example_reader.h"
#include "graph/names/scopes.h"
#include "prose/stance.h"

namespace checkdocs {
namespace {

// A sentence in lower case, with "{N}" for the block's Nth inline if that is code, and without its asides.
std::string outline_of(const Block& block, Span sentence) {
  static const Regex aside(R"( ?\([^()]*\))");
  static const Regex space(R"(\s+)");
  const auto words = [&](size_t begin, size_t end) {
    return replace_all(lower(block.text.view({begin, end})), "{", " ");
  };
  std::string outline;
  size_t at = sentence.begin;
  for (size_t index = 0; index < block.inlines.size(); ++index) {
    const Inline& mark = block.inlines[index];
    if (mark.kind != Inline::Kind::code && mark.kind != Inline::Kind::role) continue;
    if (mark.range.begin < at || mark.range.end > sentence.end) continue;
    outline += words(at, mark.range.begin) + "{" + std::to_string(index) + "}";
    at = mark.range.end;
  }
  return aside.replace_all(space.replace_all(outline + words(at, sentence.end), " "), "");
}

struct Pairing {
  size_t keyword;
  size_t callee;
  bool needs_value;  // else the words call it a parameter
};

std::vector<Pairing> pairings_in(const std::string& outline) {
  static const Regex passed(
      R"(\b(?:set|setting|pass|passing|specify|specifying) \{(\d+)\} (?:when calling|to|(?:on|in) the call to) )"
      R"((?:the )?\{(\d+)\}(?: method| function| constructor|[.,:]| to | and |$))");
  static const Regex of(
      R"(\bthe \{(\d+)\} (?:keyword )?(?:parameter|argument) (?:of|to|on) (?:the )?\{(\d+)\}(?:[^'’]|$))");
  static const Regex takes(
      R"(^(?:the )?\{(\d+)\} (?:function |method |constructor )?(?:also )?(?:accepts|takes) (?:an?|the) (?:optional )?)"
      R"(\{(\d+)\} (?:keyword|parameter|argument)\b)");
  const auto number = [](std::string_view digits) { return std::stoul(std::string(digits)); };
  std::vector<Pairing> pairings;
  if (const Match match = passed.find(outline)) pairings.push_back({number(match[1]), number(match[2]), true});
  if (const Match match = of.find(outline)) pairings.push_back({number(match[1]), number(match[2]), false});
  if (const Match match = takes.find(outline)) pairings.push_back({number(match[2]), number(match[1]), false});
  return pairings;
}

Resolution callee_of(const Docs& docs, const File& page, const Block& block, const Inline& mark,
                     std::string_view name) {
  if (mark.kind == Inline::Kind::code && !contains(name, '.')) return sole_bearer(docs.code(), name, Language::python);
  if (!contains(name, '.') && docs.view<Scopes>().at(page, block, Language::python).module.empty()) return {};
  return docs.code().view<Resolver>().resolve(name, docs.view<Scopes>().at(page, block, Language::python));
}

}  // namespace

void read_keyword_sentences(const Docs& docs, const File& page, const Block& block, ExampleUses& uses) {
  static const Regex cue(R"((?i)parameter|argument|keyword|=)");
  static const Regex keyword(R"(([a-z_][a-z0-9_]*)( ?=[^=].*)?)");
  static const Regex callable(R"([~.]*([A-Za-z_][\w.]*)(?:\(\))?)");
  if (block.inlines.size() < 2 || !cue.is_in(block.text.view())) return;
  for (const Span sentence : sentences_of(block)) {
    for (const Pairing& pairing : pairings_in(outline_of(block, sentence))) {
      const Inline& mark = block.inlines[pairing.callee];
      const Match word = keyword.match(block.text.view(block.inlines[pairing.keyword].range));
      const Match name =
          callable.match(mark.kind == Inline::Kind::role ? mark.target.view() : block.text.view(mark.range));
      if (!word || !name || (pairing.needs_value && word[2].empty()) || uses.own_names.contains(before(name[1], ".")))
        continue;
      if (stance_at(page.facts(read_stances), page.document(), block, sentence.begin) != Stance::present) continue;
      Resolution callee = callee_of(docs, page, block, mark, name[1]);
      if (!callee.found()) continue;
      uses.calls.push_back({.place = {&page, block.text.source(mark.range)},
                            .written = std::string(name[1]),
                            .callee = std::move(callee),
                            .call = {{{std::string(word[1]), block.text.source(word[1])}}},
                            .is_prose = true});
    }
  }
}

}  // namespace checkdocs
