#include "rules/names/homes.h"

#include "base/regex.h"
#include "base/spelling.h"
#include "graph/history/history.h"
#include "graph/resolver/resolver.h"
#include "graph/word_index.h"

namespace checkdocs::rules {
namespace {

// The mention after another, if only words that match `link` lie between them.
const Mention* linked_to(const NameClaims& claims, const Mention& mention, const Regex& link) {
  const Mention* next = &mention + 1;
  const size_t end = mention.offset + mention.text.size();
  if (&mention == &claims.mentions().back() || next->block != mention.block || next->offset < end) return nullptr;
  return link.is_all_of(claims.block_of(mention).text.view({end, next->offset})) ? next : nullptr;
}

// "`name` in `file`"
std::optional<Verdict> judge_file(const NameClaim& claim) {
  static const Regex link(
      R"((\(\))?\s+((function|class|method|helper|pass|macro)\s+)?\(?((is )?(defined|declared|implemented) |lives )?in\s+)");
  const auto& [mention, claims, page, context] = claim;
  const Mention* home = linked_to(claims, mention, link);
  if (!home || home->kind != Mention::Kind::path) return std::nullopt;
  const auto& words = context.code.view<WordIndex>();
  const auto paths = context.code.files().ending_with(home->text);
  const File* file = paths.size() == 1 ? context.code.files().find(paths[0]) : nullptr;
  if (!file || file->is_unreadable() || holds(words.files_with(mention.text), file)) return std::nullopt;
  const auto removal = context.code.view<History>().removal_of_name(mention.text, file->path());
  if (!removal) return std::nullopt;
  auto verdict = drifted("`{}` is no longer in {}", mention.text, file->path()).because(*removal);
  const auto homes = words.files_with(mention.text, use::definition);
  if (homes.size() != 1) return std::move(verdict).fixed_by("Say where it is now");
  return std::move(verdict)
      .because("it is defined elsewhere now", words.place_of(mention.text))
      .replace_with(homes[0]->path(), Place{&page, home->span});
}

// "the `a` and `b` fields of `Class`"
std::optional<Verdict> judge_class(const NameClaim& claim) {
  static const Regex list(R"((\(\))?(,|,?\s+(and|or))\s+)");
  static const Regex link(R"((\(\))?\s+(field|method|attribute|member|property)s?\s+(on|of)\s+(the\s+)?)");
  const auto& [mention, claims, page, context] = claim;
  const Mention* last = &mention;
  while (const Mention* next = linked_to(claims, *last, list)) last = next;
  const Mention* home = linked_to(claims, *last, link);
  if (!home || home->kind != Mention::Kind::name || name_parts(home->text).size() < 2 || claims.excuse(*home))
    return std::nullopt;
  // In "the `size` field of `Reader` requests", the class only qualifies another noun.
  const bool ends_phrase = trim(claims.trail(*home), " \n.").empty() || trim(claims.lead(mention)) == "The";
  if (!ends_phrase) return std::nullopt;
  const auto resolution = context.code.view<Resolver>().resolve(home->text + "." + mention.text);
  if (!resolution.absent() || resolution.owner.kind != Symbol::Kind::type || resolution.missing != mention.text)
    return std::nullopt;
  return drifted("`{}` is no member of `{}`", mention.text, home->text)
      .because(fmt::format("`{}` has no `{}`", resolution.owner.name, mention.text), resolution.owner.place)
      .fixed_by("Name the class that has it");
}

// The class that a heading above the mention is named after, if it is in one language and its files do not define the
// mention.
std::string_view heading_class(const NameClaim& claim) {
  static const Regex title(R"((?:(?:The|[Cc]lass) )?(?:[a-z_.]+\.)?([A-Z]\w+)(?: (?:class|objects?))?)");
  const Document& document = claim.claims.document();
  const auto& words = claim.context.code.view<WordIndex>();
  const Block* heading = document.at(claim.claims.block_of(claim.mention).section);
  for (; heading; heading = document.at(heading->section)) {
    const auto name = title.match(trim(heading->text.view()))[1];
    const auto homes = words.files_with(name, use::definition);
    if (homes.empty()) continue;
    const auto users = words.files_with(claim.mention.text, use::definition);
    const auto may_have_it = [&](const File* home) {
      return holds(users, home) || home->language() != homes.front()->language();
    };
    return std::ranges::any_of(homes, may_have_it) ? "" : name;
  }
  return {};
}

// "## Class", and below it a list of `.member`, of which the class has the others.
std::optional<Verdict> judge_member_list(const NameClaim& claim) {
  constexpr size_t fewest_peers = 3;
  const auto& [mention, claims, page, context] = claim;
  const auto type = mention.is_suffix || mention.is_called ? heading_class(claim) : "";
  if (type.empty()) return std::nullopt;
  const auto resolve = [&](const Mention& one) {
    return context.code.view<Resolver>().resolve(fmt::format("{}.{}", type, one.text));
  };
  const auto peers = claim.peers();
  if (peers.size() < fewest_peers) return std::nullopt;
  const auto resolution = resolve(mention);
  if (!resolution.absent() || resolution.owner.kind != Symbol::Kind::type) return std::nullopt;
  const auto found = std::ranges::count_if(peers, [&](const Mention* peer) { return resolve(*peer).found(); });
  if (4 * static_cast<size_t>(found) < 3 * peers.size()) return std::nullopt;
  auto verdict = drifted("`{}` is no member of `{}`", mention.text, type)
                     .because(fmt::format("`{}` has {} of the others in this list", resolution.owner.name, found),
                              resolution.owner.place);
  const auto removal = context.code.view<History>().removal_of_name(mention.text, resolution.owner.place.file->path());
  if (removal) verdict.because(*removal);
  return claim.suggest(std::move(verdict), mention.text, removal ? removal->successor : "");
}

}  // namespace

std::optional<Verdict> judge_stated_home(const NameClaim& claim) {
  auto verdict = judge_member_list(claim);
  // A name that is gone altogether has a plainer finding.
  if (!verdict && name_parts(claim.mention.text).size() > 1 &&
      claim.context.code.view<WordIndex>().is_alive(claim.mention.text)) {
    verdict = judge_file(claim);
    if (!verdict) verdict = judge_class(claim);
  }
  return verdict && !claim.excuse() ? verdict : std::nullopt;
}

}  // namespace checkdocs::rules
