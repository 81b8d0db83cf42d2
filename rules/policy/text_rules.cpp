#include "rules/policy/text_rules.h"

#include "base/parallel.h"
#include "base/path.h"
#include "config/policy.h"
#include "graph/policy/sets.h"
#include "prose/passages.h"
#include "prose/stance.h"
#include "rules/policy/terms.h"

namespace checkdocs {
namespace {

struct Ban {
  const TextRule* rule;
  Regex pattern;
  std::optional<std::string> replacement;
};

// Forbidden text, and the words near it that make it so.
struct Hit {
  const Ban* ban;
  Place place;
  std::string text;
  std::string trigger;
};

Regex pattern_for_word(std::string_view word) {
  std::vector<std::string> parts;
  for (const auto part : split_words(word)) parts.push_back(Regex::escape(part));
  word = trim(word);
  return Regex(fmt::format("(?i){}{}{}", is_word_char(word.front()) ? "\\b" : "", join(parts, "\\s+"),
                           is_word_char(word.back()) ? "\\b" : ""));
}

void add_bans(const TextRule& rule, std::vector<Ban>& bans) {
  for (const Regex& pattern : rule.forbid) bans.push_back({&rule, pattern, rule.replacement});
  for (const auto& [word, replacement] : rule.words) {
    bans.push_back({&rule, pattern_for_word(word), replacement.empty() ? rule.replacement : replacement});
  }
}

// What makes a match a fault, which is nothing if the rule has no `near`. The narrowest surroundings that say either
// way decide.
std::optional<std::string> trigger_in(const TextRule& rule, const std::vector<std::string>& surroundings) {
  for (const auto& text : surroundings) {
    if (rule.unless_near && rule.unless_near->is_in(text)) return std::nullopt;
    if (const Match near = rule.near ? rule.near->find(text) : Match()) return join(split_words(near[0]), " ");
  }
  return rule.near ? std::nullopt : std::optional<std::string>("");
}

std::vector<std::string_view> banned_parts(const Ban& ban, std::string_view text) {
  std::vector<std::string_view> parts;
  for (const Match& match : ban.pattern.find_all(text)) {
    const auto part = subject_of(match);
    if (!trim(part).empty() && !(ban.rule->allow && ban.rule->allow->is_in(part))) parts.push_back(part);
  }
  return parts;
}

bool is_in_code(const Passage& passage, std::string_view part) {
  const Span range = passage.text->range_of(part);
  return std::ranges::any_of(passage.block->inlines, [&](const Inline& mark) {
    return mark.kind == Inline::Kind::code && mark.range.contains(range);
  });
}

void find_in_prose(const Ban& ban, const File& page, TextReading::Scope scope, std::vector<Hit>& hits) {
  const Document& document = page.document();
  for (const Block& block : document.blocks) {
    for (const Passage& passage : passages_of(block)) {
      const auto parts = banned_parts(ban, passage.view());
      if (parts.empty() || page.facts(read_stances).of_block[document.id_of(block)] == Stance::mistaken) continue;
      const auto trigger = trigger_in(*ban.rule, surroundings_of(passage, document));
      for (const auto part : parts) {
        if (!trigger || (scope == TextReading::Scope::words && is_in_code(passage, part))) continue;
        hits.push_back({&ban, {&page, passage.text->source(part)}, join(split_words(part), " "), *trigger});
      }
    }
  }
}

// Up to the blank lines on either side, within reason.
std::string_view paragraph_around(std::string_view text, Span span) {
  constexpr size_t reach = 400;
  const size_t from = span.begin - std::min(span.begin, reach);
  const size_t lead = after_last(text.substr(from, span.begin - from), "\n\n").size();
  return text.substr(span.begin - lead, lead + span.size() + before(text.substr(span.end, reach), "\n\n").size());
}

void find_in_bytes(const Ban& ban, const File& file, std::vector<Hit>& hits) {
  const Text& text = file.text();
  for (const auto part : banned_parts(ban, text.view())) {
    const Span span = text.span_of(part);
    if (const auto trigger = trigger_in(*ban.rule, {std::string(paragraph_around(text.view(), span))})) {
      hits.push_back({&ban, {&file, span}, join(split_words(part), " "), *trigger});
    }
  }
}

Verdict judge(const Hit& hit, const TextReading& reading) {
  Verdict verdict = drifted("`{}` {}", hit.text, reading.complaint);
  if (!hit.trigger.empty()) verdict.because(fmt::format("it is said together with \"{}\"", hit.trigger));
  const auto& replacement = hit.ban->replacement;
  if (!replacement) return std::move(verdict).fixed_by(std::string(reading.fix));
  // Across markup or a line end, an edit would take those along.
  if (hit.place.text() == hit.text) return std::move(verdict).replace_with(*replacement);
  return std::move(verdict).fixed_by(fmt::format("Write `{}`", *replacement));
}

bool applies(const TextRule& rule, const File& file) {
  return rule.files.selects(file.path()) && (!rule.files.globs.empty() || is_doc(file.language()));
}

void judge_file(const File& file, const std::vector<Ban>& bans, const TextReading& reading, const Context& context,
                Ledger& ledger) {
  std::vector<Hit> hits;
  for (const Ban& ban : bans) {
    if (!applies(*ban.rule, file) || file.path() == ban.rule->term.origin.file->name) continue;
    if (reading.scope == TextReading::Scope::bytes || !is_doc(file.language())) {
      find_in_bytes(ban, file, hits);
    } else {
      find_in_prose(ban, file, reading.scope, hits);
    }
  }

  std::ranges::stable_sort(hits, {}, [](const Hit& hit) { return hit.place.span.begin; });
  size_t covered = 0;
  for (const Hit& hit : hits) {
    if (hit.place.span.begin < covered) continue;
    covered = hit.place.span.end;
    ledger.record(hit.place, hit.text, under(hit.ban->rule->term, context, judge(hit, reading)));
  }
}

void judge_required(const TextRule& rule, const Regex& required, const Context& context, Ledger& ledger) {
  for (const File* file : chosen_files(context.docs.files(), rule.files)) {
    const std::string subject = rule.subject.empty() ? std::string(name_of(file->path())) : rule.subject;
    if (const Match match = required.find(file->text().view())) {
      ledger.record({file, file->text().span_of(subject_of(match))}, subject, verified());
    } else if (!file->is_unreadable()) {
      const auto what = rule.subject.empty() ? std::string("text that it must have") : fmt::format("`{}`", subject);
      ledger.record({file, {}}, subject,
                    under(rule.term, context,
                          drifted("{} lacks {}", file->path(), what)
                              .because(fmt::format("nothing in it matches `{}`", required.pattern()))
                              .fixed_by("Add it")));
    }
  }
}

}  // namespace

void apply_text_rules(const TextReading& reading, const Context& context, Ledger& ledger) {
  std::vector<Ban> bans;
  for (const TextRule& rule : context.config.policy->text_rules) {
    if (rule.rule != reading.rule) continue;
    add_bans(rule, bans);
    if (rule.require) judge_required(rule, *rule.require, context, ledger);
  }
  if (bans.empty()) return;

  const auto files = chosen_files(context.docs.files(), {});
  parallel_for(files.size(), [&](size_t index) {
    if (context.wants(*files[index])) judge_file(*files[index], bans, reading, context, ledger);
  });
}

}  // namespace checkdocs
