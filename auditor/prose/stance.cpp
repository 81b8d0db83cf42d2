#include "prose/stance.h"

#include <span>

#include "base/path.h"
#include "base/regex.h"
#include "base/strings.h"

namespace checkdocs {
namespace {

using Kind = Block::Kind;

// The words that give a stance away, at one scale of text.
struct Cues {
  Regex past;
  Regex planned;
  Regex mistaken;

  Stance read(std::string_view text) const {
    if (past.is_in(text)) return Stance::past;
    if (planned.is_in(text)) return Stance::planned;
    return mistaken.is_in(text) ? Stance::mistaken : Stance::present;
  }
};

const Cues& heading_cues() {
  static const Cues cues{
      Regex(
          R"(\b(legacy|deprecat\w+|migrat\w+|porting|obsolete|removed|renamed|historical|history|change ?log|what.?s new|)"
          R"(release notes|breaking changes?|(old|previous|former|original) \w+|upgrading (from|to)|changes (from|since|(in|to) (v?\d|version)\w*)|)"
          R"(where did .* go|what happened to|news|recent (changes|updates)|thanks|acknowledge?ments?|credits)\b|^(version |release )?v?\d+\.\d+[\w.]*( \(.*| - .*)?$|^before\b\W*$)"),
      Regex(R"(\b(future|roadmap|planned|proposal|proposed|todo|wish ?list|alternatives considered)\b)"),
      Regex(R"(\b(anti-?patterns?|wrong|incorrect|what not to)\b|^(bad|don.?t)\b)")};
  return cues;
}

const Cues& paragraph_cues() {
  static const Cues cues{
      Regex(
          R"(\b(legacy|no longer|formerly|previously|used to (be|have|live|exist)|deprecated|obsolete|historically|)"
          R"(originally|superseded|(was|were|been|got|now) (\w+ )?(removed|renamed|replaced|deleted|moved|dropped|retired|)"
          R"(merged|split|folded|gone)|(earlier|older|previous|prior) (versions?|releases?|designs?|revisions?|)"
          R"(implementations?)|(removed|renamed|dropped|deleted) (in|since|as of) (v?\d|version|pr|commit|#))\b|\(until v?\d+\.\d|)"
          R"(^\W*20\d\d[-/]\d\d\b|^(prior to|before|until|up to) ([\w-]+ )?v?\d+\.\d)"),
      Regex(
          R"(\b(not yet (implemented|available|supported|merged|exist)|is planned|are planned|we (plan|propose|intend))\b|^\W*planned\b)"),
      Regex(R"(❌ (wrong|bad|don.?t|incorrect)|^\W*(wrong|bad|incorrect)\b)")};
  return cues;
}

const Cues& sentence_cues() {
  static const Cues cues{
      Regex(
          R"(\b(old|older|former|previous|renamed|removed|deleted|retired|replaced|replaces|replacing|supersedes|stale|)"
          R"(outdated|(prior to|before|until) (v?\d|version|[\w-]+ v?\d+\.\d)\S*|(is|are) gone|was|were|once (did|had)|)"
          R"((does|do|did) ?n.t (\w+ )?exist|there (is|are) no|no such|non-?existent|instead of the|in favou?r of)\b)"),
      Regex(
          R"(\b(planned|proposed|proposes?|in the future|future (work|release|version)|will be (added|implemented|called)|)"
          R"(would (be|add|become|need|look|live|have|go)|should have been|could be|(may|might) introduce|hypothetical|not yet|upcoming|todo)\b)"),
      Regex(
          R"(\b((do not|don.t|never) (use|write|call|import|add|create|reintroduce)|spell (it|_+) as|typo|misspel\w+|mistake|(is|are|be|the|a) wrong|incorrect)\b)")};
  return cues;
}

// What a comment in a block of code says of it, or a version mark beside a declaration, as in "(until 2.0)".
const Cues& code_cues() {
  static const Cues cues{
      Regex(R"((?m)(#|//)\W*(before\W*$|before [(:]|old\b|legacy|deprecated|previously|v\d+(\.[\dx]+)?\s*$)|)"
            R"(\((until|(deprecated|removed) (in|since)) (v|version |c\+\+)?\d)"),
      Regex(R"((#|//)\W*(proposed|planned|future|hypothetical))"),
      Regex(R"((#|//)\W*(wrong|bad|incorrect|don.?t|do not do|avoid|broken)\b|❌)")};
  return cues;
}

// A run-on paragraph must not make every question about it cost its whole length.
constexpr size_t longest_reach = 1000;

// The marks that start in a range or shortly before it.
std::span<const Inline> marks_near(const Block& block, Span range) {
  const auto starting_at = [&](size_t offset) {
    return std::partition_point(block.inlines.begin(), block.inlines.end(),
                                [&](const Inline& mark) { return mark.range.begin < offset; });
  };
  return {starting_at(range.begin - std::min(range.begin, longest_reach)), starting_at(range.end)};
}

// In lower case, on one line, and without its code spans: `legacy_mode` is no cue.
std::string plain_words(const Block& block, Span range) {
  std::string words = lower(block.text.view(range));
  std::replace(words.begin(), words.end(), '\n', ' ');
  for (const auto& mark : marks_near(block, range)) {
    if (mark.kind != Inline::Kind::code || !mark.range.overlaps(range)) continue;
    const size_t begin = std::max(mark.range.begin, range.begin) - range.begin;
    std::fill(words.begin() + begin, words.begin() + (std::min(mark.range.end, range.end) - range.begin), '_');
  }
  if (!contains(words, "previous ") && !contains(words, "exist")) return words;
  // These look back in the page and not in time, or put a general case.
  static const Regex no_cue(
      R"(\bprevious (example|section|step|chapter|paragraph|snippet|block|cell|command|tutorial|page)|\b(if|when) an? [a-z ]+ not exist)");
  return no_cue.replace_all(words, "_");
}

std::string plain_words(const Block& block) { return plain_words(block, {0, block.text.size()}); }

// What a program printed when it failed, with the names and paths of that day and of that machine.
bool is_quoted_failure(const Block& code) {
  static const Regex opening(R"(^\s*(Traceback \(most recent call last\)|([\w.]+\.)?[A-Z]\w*(Error|Exception): ))");
  return opening.is_in(code.text.view());
}

Stance own_stance(const Block& block) {
  switch (block.kind) {
    case Kind::heading:
      return heading_cues().read(plain_words(block));
    case Kind::paragraph:
    case Kind::cell:
    case Kind::label:
      return paragraph_cues().read(plain_words(block));
    case Kind::code:
      return block.name == "diff" || is_quoted_failure(block) ? Stance::past
                                                              : code_cues().read(lower(block.text.view()));
    case Kind::directive:
      if (block.name.starts_with("version") || block.name.starts_with("deprecated")) return Stance::past;
      if (block.name == "todo") return Stance::planned;
      return is_one_of(block.name, {"admonition", "tab", "tab-item", "dropdown", "topic", "warning", "note"})
                 ? heading_cues().read(lower(block.argument.view()))
                 : Stance::present;
    default:
      return Stance::present;
  }
}

// What a paragraph says of the list, table or code that follows it.
Stance introduced_stance(const Block& paragraph) {
  if (paragraph.kind != Kind::paragraph) return Stance::present;
  const auto text = trim(paragraph.text.view());
  constexpr size_t longest_caption = 24;
  if (text.size() <= longest_caption) return heading_cues().read(plain_words(paragraph));
  if (!text.ends_with(':')) return Stance::present;
  const Stance stance = own_stance(paragraph);
  if (stance != Stance::present) return stance;
  return sentence_cues().read(plain_words(paragraph, sentence_around(paragraph, paragraph.text.size() - 1)));
}

// A cue in one cell covers its row, and one in the header the table.
void spread_over_tables(const Document& document, std::vector<Stance>& own) {
  static const Regex earlier(
      R"(^(old|before|previous|was|from|removed|legacy|deprecated|replace(d|ment)?|new name|use instead)\b)");
  for (const auto& cell : document.blocks) {
    const Block* row = cell.kind == Kind::cell ? document.at(cell.parent) : nullptr;
    if (!row || row->parent == no_block) continue;
    const Stance stance = own[document.id_of(cell)];
    if (stance != Stance::present) own[cell.parent] = stance;
    if (row->level == 1 && earlier.is_in(plain_words(cell))) own[row->parent] = Stance::past;
  }
}

bool is_full_stop(const Block& block, size_t at) {
  const auto text = block.text.view();
  const auto lead = text.substr(0, at);
  if (lead.ends_with("e.g") || lead.ends_with("i.e") || lead.ends_with(" vs") || lead.ends_with(" cf")) return false;
  return std::ranges::none_of(marks_near(block, {at, at + 1}), [&](const Inline& mark) {
    return mark.kind == Inline::Kind::code && mark.range.contains(at);
  });
}

// It is asked of every byte, so the common answer comes first.
inline bool ends_sentence(const Block& block, size_t at) {
  const auto text = block.text.view();
  const bool is_mark = text[at] == '.' || text[at] == '!' || text[at] == '?';
  return is_mark && (at + 1 == text.size() || is_space(text[at + 1])) && is_full_stop(block, at);
}

}  // namespace

Stances read_stances(const Document& document) {
  std::vector<Stance> stances;
  stances.reserve(document.blocks.size());
  for (const auto& block : document.blocks) stances.push_back(own_stance(block));
  spread_over_tables(document, stances);

  const auto is_title = [&](BlockId id) {
    return document.blocks[id].section == no_block &&
           std::none_of(document.blocks.begin(), document.blocks.begin() + id,
                        [](const Block& one) { return one.kind == Kind::heading; });
  };
  for (const auto& block : document.blocks) {
    const BlockId id = document.id_of(block);
    Stance& stance = stances[id];
    if (block.kind == Kind::heading && is_title(id)) {
      stance = Stance::present;
      continue;
    }
    const bool is_introduced = id > 0 && document.blocks[id - 1].parent == block.parent && !block.is_prose();
    if (stance == Stance::present && is_introduced) stance = introduced_stance(document.blocks[id - 1]);
    if (stance == Stance::present && block.parent < id) stance = stances[block.parent];
    if (stance == Stance::present && block.section < id) stance = stances[block.section];
  }
  return {std::move(stances)};
}

Stance stance_at(const Stances& stances, const Document& document, const Block& block, size_t offset) {
  const Stance stance = stances.of_block[document.id_of(block)];
  if (stance != Stance::present || !block.is_prose()) return stance;
  std::string words = plain_words(block, sentence_around(block, offset));
  // A term that leads its definition is of today, though the definition tells what was done before it runs.
  static const Regex definition(R"(^(_+ ?(?:-|:|–|—) (?:\w+ ){2}.*?)\b(?:was|were|old)\b)");
  if (offset == 0) words = definition.replace_all(words, R"(\1)");
  const Stance cued = sentence_cues().read(words);
  if (cued == Stance::present) return cued;
  // These tell what a program did as it ran, and what the reader can do with a thing that is there.
  static const Regex inquiry(
      R"((\bto (?:check|see|tell|verify|assert|find out) (?:whether|if|how) [^,;:]*?)\b(?:was|were)\b)");
  static const Regex ability(R"((\b(?:has|provides|exposes) [^,;:]* (?:that|which)) could be\b)");
  return sentence_cues().read(ability.replace_all(inquiry.replace_all(words, R"(\1)"), R"(\1)"));
}

std::vector<Span> sentences_of(const Block& block) {
  std::vector<Span> sentences;
  const auto text = block.text.view();
  size_t begin = 0;
  for (size_t at = 0; at < text.size(); ++at) {
    if (at == begin && is_space(text[at])) {
      ++begin;
    } else if (at + 1 == text.size() || ends_sentence(block, at)) {
      sentences.push_back({begin, at + 1});
      begin = at + 1;
    }
  }
  return sentences;
}

Span sentence_around(const Block& block, size_t offset) {
  const size_t size = block.text.size();
  Span sentence{std::min(offset, size), std::min(offset, size)};
  while (sentence.begin > 0 && sentence.begin + longest_reach > offset && !ends_sentence(block, sentence.begin - 1))
    --sentence.begin;
  while (sentence.end < std::min(size, offset + longest_reach) && !ends_sentence(block, sentence.end++)) {
  }
  while (sentence.begin < sentence.end && is_space(block.text.view()[sentence.begin])) ++sentence.begin;
  return sentence;
}

}  // namespace checkdocs
