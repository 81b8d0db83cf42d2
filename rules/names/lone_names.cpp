#include "rules/names/lone_names.h"

#include "base/path.h"
#include "base/regex.h"
#include "base/spelling.h"
#include "graph/examples/free_names.h"
#include "graph/history/history.h"
#include "graph/names/near_misses.h"
#include "graph/project/cmake.h"
#include "graph/project/environment.h"
#include "graph/resolver/modules.h"
#include "rules/names/credits.h"
#include "rules/names/misspelt_names.h"
#include "rules/names/removed_names.h"

namespace checkdocs::rules {
namespace {

using Form = Mention::Form;

// A plain word may once have been a name here, and still be a plain word.
bool is_specific(const Mention& mention, std::string_view name) {
  constexpr size_t shortest_bare_name = 8;
  if (mention.form == Form::role) return true;
  // Nearly all of Python's own special names are one word.
  if (name.starts_with("__") && name.ends_with("__") && name_parts(name).size() < 2) return false;
  if (name_parts(name).size() > 1) return mention.form == Form::span || name.size() >= shortest_bare_name;
  return mention.form == Form::span && name.size() > 4 &&
         (mention.is_called || (is_upper(name[0]) && is_lower(name[1])));
}

bool speaks_of_a_parameter(const NameClaim& claim) {
  static const Regex cue(R"((?i)\b(param(eter)?|arg(ument)?|keyword|kwarg)s?\b)");
  return claim.mention.form == Form::span &&
         (claim.mention.is_assigned || cue.is_in(claim.claims.lead(claim.mention)) ||
          cue.is_in(claim.claims.trail(claim.mention)));
}

// Whether it leads an item of a list whose other items all lead with names that we define, and is of their family.
bool is_among_our_names(const NameClaim& claim, std::string_view name) {
  constexpr size_t fewest_peers = 4;
  const auto& words = claim.context.code.view<WordIndex>();
  const auto peers = claim.peers();
  const auto is_ours = [&](const Mention* peer) { return words.uses(peer->text) & (use::definition | use::parameter); };
  if (peers.size() < fewest_peers || !std::ranges::all_of(peers, is_ours)) return false;
  const std::string family = name_parts(name).front();
  const auto is_kin = [&](const Mention* peer) { return lower(peer->text).starts_with(family); };
  return 2 * static_cast<size_t>(std::ranges::count_if(peers, is_kin)) >= peers.size() ||
         !claim.context.code.view<NearMisses>().reworded(name, use::definition | use::parameter).empty();
}

// A passage with a role for `MyClass` describes an application that is made up.
bool is_among_made_up_roles(const NameClaim& claim) {
  const BlockId section = claim.claims.block_of(claim.mention).section;
  return std::ranges::any_of(claim.claims.mentions_near(claim.mention), [&](const Mention& other) {
    return other.form == Form::role && claim.claims.block_of(other).section == section && is_made_up(other.text);
  });
}

// Sphinx finds another project's object only by its whole name, so a role with a lone one says that it is ours.
bool is_lost_reference(const NameClaim& claim, std::string_view name) {
  const Mention& mention = claim.mention;
  if (mention.form != Form::role || mention.text != name || name_parts(name).size() < 2 || is_python_builtin(name) ||
      !is_one_of(without_prefix(mention.role, "py:"), {"func", "meth", "class", "exc", "data"})) {
    return false;
  }
  // Docstrings get copied from other projects along with their code, but hardly for a private name.
  if (!is_doc(claim.page.language()) && !name.starts_with('_')) return false;
  // A page that keeps to the name means something by it, such as an add-on's class.
  const auto& all = claim.claims.mentions();
  constexpr size_t most_mentions = 4000;
  return !name.ends_with("_name") && !claim.claims.defines(name) &&
         !claim.context.docs.view<DeclaredNames>().contains(name) && all.size() <= most_mentions &&
         is_written_once(claim.place_of(mention.text)) && !is_among_made_up_roles(claim);
}

// A folder of pages is named after its subject, and is left behind with them.
bool names_a_file(std::string_view name, const std::vector<std::string_view>& namesakes, const Files& files) {
  const auto is_page = [](const File* file) { return is_doc(file->language()) || name_of(file->path())[0] == '.'; };
  const auto is_more_than_pages = [&](std::string_view path) {
    return !files.is_folder(path) || !std::ranges::all_of(files.under(path), is_page);
  };
  return !files.named(fmt::format("{}.py", name)).empty() || std::ranges::any_of(namesakes, is_more_than_pages);
}

Verdict judge_unheard_of(const NameClaim& claim, std::string_view name, bool has_namesake) {
  const auto& words = claim.context.code.view<WordIndex>();
  if (has_namesake) return verified({}, "a folder has this name");
  const auto real = misspelt_name(claim, name);
  const bool is_odd_one = real.empty() && words.uses(name) == 0 && name_parts(name).size() >= 2 &&
                          !is_standard_variable(name) && is_among_our_names(claim, name);
  const bool is_dead_role = real.empty() && !is_odd_one && is_lost_reference(claim, name);
  if (real.empty() && !is_odd_one && !is_dead_role) return unknown("the code has no such name, and history shows none");
  if (!words.is_complete()) return unknown("some source files could not be read");
  if (auto excuse = claim.excuse()) return unknown(std::move(*excuse));
  if (claim.claims.is_illustration(claim.mention)) return unknown("it is only an illustration");
  if (is_credited_to_another(claim)) return unknown("it is another project's");
  auto verdict = drifted("`{}` does not exist", claim.mention.text);
  if (!real.empty()) {
    verdict.because(fmt::format("the code has `{}`", real), words.place_of(real));
    return claim.suggest(std::move(verdict), name, real);
  }
  verdict.because(
      is_odd_one ? "the code defines every other name of this list, and never spells this one"
                 : "the role asks for an object of this project, and neither its code nor a directive has the name");
  const auto similar = claim.context.code.view<NearMisses>().reworded(name, use::definition | use::parameter);
  if (!similar.empty()) verdict.because(fmt::format("it has `{}`", similar), words.place_of(similar));
  return std::move(verdict).fixed_by(
      is_odd_one ? "Write the name that was meant, or drop the item"
                 : "Name the object that was meant, or give another project's with its package");
}

}  // namespace

std::optional<Verdict> judge_lone_name(const NameClaim& claim, std::string_view name) {
  const Codebase& code = claim.context.code;
  const auto& words = code.view<WordIndex>();
  if (words.is_alive(name)) {
    if (const auto removal = removal_despite_uses(claim, name)) return judge_removed(claim, name, *removal);
    return verified(claim.mention.form < Form::word ? words.place_of(name) : Place(), "the code uses it");
  }
  if (is_cmakes_own(name)) return unknown("it is CMake's own");
  if (is_standard_module(name)) return unknown("the standard library has a module of this name");
  if (!is_specific(claim.mention, name)) return unknown("it is too plain a word to be told from another project's");
  const auto namesakes = code.files().ending_with(name);
  if (names_a_file(name, namesakes, code.files())) return verified({}, "a file has this name");

  const auto& history = code.view<History>();
  if (is_variable_name(name) && history.removal_of_variable(name)) return std::nullopt;
  // A hook that we no longer define is still there for whoever calls it.
  auto removal =
      name.ends_with("__") && claim.mention.form != Form::role ? std::nullopt : history.removal_of_name(name);
  if (!removal && speaks_of_a_parameter(claim)) removal = history.removal_of_parameter(name);
  return removal ? judge_removed(claim, name, *removal) : judge_unheard_of(claim, name, !namesakes.empty());
}

}  // namespace checkdocs::rules
