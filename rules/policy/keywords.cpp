#include "rules/policy/keywords.h"

#include "code/parameters.h"
#include "prose/stance.h"
#include "rules/policy/membership.h"
#include "rules/policy/terms.h"

namespace checkdocs {
namespace {

// The call's own arguments, with those of inner calls blanked.
std::string outer_arguments(std::string_view arguments) {
  std::string outer(arguments);
  for (size_t at = outer.find_first_of("([{"); at != npos; at = outer.find_first_of("([{", at)) {
    const size_t close = std::min(closing_bracket(outer, at), outer.size() - 1);
    std::fill(outer.begin() + at, outer.begin() + close + 1, ' ');
  }
  return outer;
}

// Read as text, since code in a span or a transcript seldom parses.
std::vector<std::string_view> values_in(std::string_view code, const KeywordRule& rule) {
  static const Regex keyword(R"((\w+)\s*=\s*["']([\w.:-]+)["'])");
  constexpr size_t longest_call = 2000;
  std::vector<std::string_view> values;
  for (size_t at = find_word(code, rule.call); at != npos; at = find_word(code, rule.call, at + 1)) {
    const auto rest = code.substr(at + rule.call.size(), longest_call);
    const size_t close = rest.starts_with('(') ? closing_bracket(rest, 0) : npos;
    if (close == npos) continue;
    const auto arguments = rest.substr(1, close - 1);
    const std::string outer = outer_arguments(arguments);
    for (const Match& match : keyword.find_all(outer)) {
      if (match[1] == rule.keyword) values.push_back(arguments.substr(match[2].data() - outer.data(), match[2].size()));
    }
  }
  return values;
}

std::vector<std::string_view> code_of(const Block& block) {
  if (block.kind == Block::Kind::code) return {block.text.view()};
  std::vector<std::string_view> spans;
  for (const Inline& mark : block.inlines) {
    if (mark.kind == Inline::Kind::code) spans.push_back(block.text.view(mark.range));
  }
  return spans;
}

Verdict judge(std::string_view value, std::string_view subject, const KeywordRule& rule, const Set& accepted) {
  if (const auto place = SetIndex(accepted).place_of({std::string(value)})) return verified(*place);
  std::vector<std::string> names;
  for (const Member& member : accepted.members) {
    if (!holds(names, member.name)) names.push_back(member.name);
  }
  return drifted("`{}` does not accept `{}`", rule.call, subject)
      .because("it accepts " + join(names, ", "))
      .fixed_by("Give one of those, or leave the keyword out" + did_you_mean(value, names));
}

}  // namespace

void judge_keywords(const KeywordRule& rule, const Context& context, Ledger& ledger) {
  const Set accepted = find_set(context, rule.accepts);
  if (rule.call.empty() || !can_decide(accepted, rule.term, ledger)) return;
  context.each_page([&](const File& page) {
    if (!rule.files.selects(page.path()) || !contains(page.text().view(), rule.call)) return;
    const Document& document = page.document();
    if (is_record_page(page.path(), document)) return;
    for (const Block& block : document.blocks) {
      if (page.facts(read_stances).of_block[document.id_of(block)] != Stance::present) continue;
      for (const auto code : code_of(block)) {
        for (const auto value : values_in(code, rule)) {
          const auto subject = fmt::format("{}={}", rule.keyword, value);
          ledger.record({&page, block.text.source(value)}, subject,
                        under(rule.term, context, judge(value, subject, rule, accepted)));
        }
      }
    }
  });
}

}  // namespace checkdocs
