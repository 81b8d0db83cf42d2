#include "rules/names/claims.h"

#include <charconv>

#include "base/path.h"
#include "base/regex.h"
#include "base/spelling.h"
#include "code/literals.h"
#include "graph/history/history.h"
#include "graph/history/past_text.h"
#include "graph/names/translations.h"

namespace checkdocs::rules {
namespace {

// Nothing if history does not have the page in that state.
std::optional<Text> page_at(const NameClaim& claim, size_t state) {
  const Codebase& code = claim.context.code;
  const Timeline& timeline = *code.source().timeline;
  auto id = timeline.id_at(state, claim.page.path());
  // A page that has moved since, or changed its format, has usually kept its name.
  for (const auto suffix : {suffix_of(claim.page.path()), std::string_view(".rst"), std::string_view(".md")}) {
    const std::string name = fmt::format("{}{}", stem_of(claim.page.path()), suffix);
    for (const auto& old_path : code.view<History>().removed_paths_ending_with(name)) {
      if (id == "") id = timeline.id_at(state, old_path);
    }
  }
  return past_text(timeline, id.value_or(""));
}

// The list or table in which a mention leads an item or a row.
BlockId list_led_by(const Mention& mention, const Document& document) {
  const Block& block = document.blocks[mention.block];
  const Block* item = document.at(block.parent);
  const bool leads = item && block.parent + 1 == mention.block && mention.form <= Mention::Form::role &&
                     is_one_of(block.text.view({0, mention.offset}), {"", ".", "def .", "async def ."});
  return leads && (item->kind == Block::Kind::item || item->kind == Block::Kind::row) ? item->parent : no_block;
}

using Judged = std::vector<std::pair<NameClaim, Verdict>>;

// Nobody overlooks a page on which most names are gone: it is a record, in whatever language. That is, unless they
// have only just gone from under it.
bool lists_what_is_gone(const Judged& judged) {
  constexpr size_t fewest_gone = 20;
  StringSet gone;
  StringSet present;
  for (const auto& [claim, verdict] : judged) {
    if (verdict.outcome == Verdict::Outcome::drifted) gone.insert(claim.mention.text);
    if (verdict.outcome == Verdict::Outcome::verified) present.insert(claim.mention.text);
  }
  if (gone.size() < std::max(fewest_gone, present.size())) return false;
  return std::ranges::none_of(judged, [](const auto& one) {
    const auto& [claim, verdict] = one;
    if (verdict.outcome != Verdict::Outcome::drifted) return false;
    const History& history = claim.context.code.template view<History>();
    const std::string& text = claim.mention.text;
    const auto removal = claim.mention.kind == Mention::Kind::name ? history.removal_of_name(last_name(text))
                                                                   : history.removal_of_path(text);
    return removal && is_recent(*removal) && claim.was_written_before(*removal, text).value_or(false);
  });
}

}  // namespace

std::optional<std::string> NameClaim::excuse() const {
  if (auto own = claims.excuse(mention)) return own;
  static const Regex source(R"(/(?:blob|tree)/(?:main|master)/([^#]+))");
  if (!mention.link.empty() && !context.code.files().find(source.find(mention.link)[1]))
    return "it links to another project's source, or to an earlier version";
  // The cues that excuse a mention are English ones.
  for (const File* original : originals_of(page, context.docs.files())) {
    const auto& theirs = original->facts(read_name_claims);
    for (const Mention& same : theirs.mentions()) {
      if (auto excuse = same.text == mention.text ? theirs.excuse(same) : std::nullopt) return excuse;
    }
  }
  return std::nullopt;
}

std::optional<std::string> NameClaim::excuse(const Removal& removal, std::string_view name) const {
  auto plain = excuse();
  if (!plain || claims.excuse_of_passage(mention) || !claims.excuse(mention)) return plain;
  // With its owner, it is no name of the page's own.
  const bool has_owner =
      mention.kind == Mention::Kind::name && mention.text != name && mention.form == Mention::Form::span;
  if (has_owner && is_recent(removal) && was_written_before(removal, name) == true) return std::nullopt;
  const bool is_ours = mention.kind == Mention::Kind::path
                           ? removal.path == name && contains(name, '/')
                           : name_parts(name).size() > 1 && role_of_path(removal.path) == Role::product;
  const bool is_overridden = contains(page.text().view(), fmt::format("def {}(self", name));
  const bool is_mirrored = (!removal.successor.empty() || is_overridden) && is_recent(removal) &&
                           mention.form == Mention::Form::span && is_ours && was_written_before(removal, name) == true;
  return is_mirrored ? std::nullopt : plain;
}

std::optional<bool> NameClaim::was_written_before(const Removal& removal, std::string_view word) const {
  const auto text = page_at(*this, removal.state + 1);
  return text ? std::optional(find_word(text->view(), word) != npos) : std::nullopt;
}

bool NameClaim::knows_of(const Removal& removal) const {
  const auto gives_successor = [&](std::string_view words) { return find_word(words, removal.successor) != npos; };
  if (claims.block_of(mention).is_prose() &&
      (gives_successor(claims.lead(mention)) || gives_successor(claims.trail(mention)))) {
    return true;
  }
  const Block& block = claims.block_of(mention);
  const Block* row = block.kind == Block::Kind::cell ? claims.document().at(block.parent) : nullptr;
  const auto cell_gives_it = [&](const Block* cell) { return gives_successor(cell->text.view()); };
  if (row && mention.form == Mention::Form::word &&
      std::ranges::any_of(claims.document().children(*row), cell_gives_it))
    return true;
  // A recent change may be a slip that nobody has seen yet.
  if (is_recent(removal)) return false;
  const auto line = trim(page.text().line(page.text().line_of(mention.span.begin)));
  const auto has_line = [&](size_t state) {
    const auto text = page_at(*this, state);
    return text ? std::optional(contains(text->view(), line)) : std::nullopt;
  };
  return has_line(removal.state) == true && has_line(removal.state + 1) == false;
}

bool NameClaim::was_edited_with(const Removal& removal) const {
  const auto old_text = page_at(*this, removal.state + 1);
  const auto new_text = page_at(*this, removal.state);
  return old_text && new_text && old_text->view() != new_text->view();
}

std::vector<const Mention*> NameClaim::peers() const {
  constexpr size_t reach = 300;
  std::vector<const Mention*> found;
  const BlockId list = list_led_by(mention, claims.document());
  const auto& all = claims.mentions();
  const auto own = static_cast<size_t>(&mention - all.data());
  for (size_t at = own - std::min(own, reach); list != no_block && at < std::min(all.size(), own + reach); ++at) {
    if (at != own && all[at].kind == mention.kind && list_led_by(all[at], claims.document()) == list)
      found.push_back(&all[at]);
  }
  return found;
}

Place NameClaim::place_of(std::string_view part) const {
  // With an escape or entity in it, the mention's bytes are not the page's.
  if (mention.span.size() != mention.text.size()) return {&page, mention.span};
  const size_t begin = mention.span.begin + static_cast<size_t>(part.data() - mention.text.data());
  return {&page, {begin, begin + part.size()}};
}

Verdict NameClaim::suggest(Verdict verdict, std::string_view part, std::string_view successor) const {
  if (successor.empty()) return std::move(verdict).fixed_by("Name what took its place, or drop the mention");
  return std::move(verdict).replace_with(std::string(successor), place_of(part));
}

bool may_have_moved_out(const Removal& removal, const Codebase& code) {
  const Timeline& timeline = *code.source().timeline;
  return removal.successor.empty() && code.files().find(".gitmodules") &&
         timeline.id_at(removal.state, ".gitmodules") != timeline.id_at(removal.state + 1, ".gitmodules");
}

bool is_recent(const Removal& removal) {
  constexpr size_t recent_commits = 200;
  return removal.state < recent_commits;
}

bool is_long_ago(const Removal& removal, const Codebase& code) {
  constexpr size_t many_commits = 1000;
  constexpr int many_years = 4;
  if (is_recent(removal) || removal.state >= many_commits) return !is_recent(removal);
  // State 0 may be uncommitted, and have no date.
  const std::string now = code.source().timeline->commit(1).date;
  const auto year = [](std::string_view date) {
    int number = 0;
    std::from_chars(date.data(), date.data() + date.size(), number);
    return number;
  };
  return year(now) - year(removal.commit.date) >= many_years;
}

void judge_mentions(const Context& context, Ledger& ledger, Mention::Kind kind, JudgeMention judge, const File& page,
                    const NameClaims& claims) {
  Judged judged;
  for (const auto& mention : claims.mentions()) {
    auto verdict = mention.kind == kind ? judge({mention, claims, page, context}) : std::nullopt;
    if (!verdict || (verdict->outcome == Verdict::Outcome::unknown && mention.form >= Mention::Form::word)) continue;
    if (mention.span.size() != mention.text.size()) verdict->replacements.clear();
    judged.emplace_back(NameClaim{mention, claims, page, context}, std::move(*verdict));
  }
  const bool is_record = lists_what_is_gone(judged);
  for (auto& [claim, verdict] : judged) {
    if (is_record && verdict.outcome == Verdict::Outcome::drifted) verdict = unknown("the page lists what is gone");
    ledger.record({&page, claim.mention.span}, claim.mention.text, std::move(verdict));
  }
}

void judge_mentions(const Context& context, Ledger& ledger, Mention::Kind kind, JudgeMention judge) {
  context.each_page(
      [&](const File& page) { judge_mentions(context, ledger, kind, judge, page, page.facts(read_name_claims)); });
}

}  // namespace checkdocs::rules
