#include "rules/names/lone_names.h"

#include "base/path.h"
#include "base/regex.h"
#include "base/spelling.h"
#include "base/typos.h"
#include "code/literals.h"
#include "graph/examples/free_names.h"
#include "graph/history/history.h"
#include "graph/names/lookalikes.h"
#include "graph/names/near_misses.h"
#include "graph/project/cmake.h"
#include "graph/project/environment.h"
#include "graph/resolver/short_names.h"

namespace checkdocs::rules {
namespace {

using Form = Mention::Form;

// A plain word may once have been a name here, and still be a plain word.
bool is_specific(const Mention& mention, std::string_view name) {
  constexpr size_t shortest_bare_name = 8;
  if (mention.form == Form::role) return true;
  if (name.starts_with("__") && name.ends_with("__")) return false;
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

// By the page's imports, by its sentence, as in "Django's `Model`", or by a fuller spelling elsewhere on the page.
bool is_credited_to_another(const NameClaim& claim) {
  static const Regex possessive(R"((\w+)(?:'|’)s\s+(?:\w+\s+)?$)");
  const Codebase& code = claim.context.code;
  const auto package = claim.claims.package_of(claim.mention);
  if (!package.empty()) return !code.view<Resolver>().import(package).found();
  const std::string owner = lower(possessive.find(claim.claims.lead(claim.mention))[1]);
  const auto is_foreign = [&](std::string_view one) {
    return is_also_foreign(one, code) && !code.view<Resolver>().import(one).found();
  };
  if (!owner.empty()) return is_foreign(owner);
  const auto& all = claim.claims.mentions();
  const std::string tail = fmt::format(".{}", last_name(claim.mention.text));
  const auto qualified = std::ranges::find_if(all, [&](const Mention& one) { return one.text.ends_with(tail); });
  return qualified != all.end() && is_foreign(before(qualified->text, "."));
}

// The names of tests, examples and scripts are private to them, unless the page is about those files.
bool is_within_reach(const NameClaim& claim, std::string_view path) {
  const Role role = claim.context.code.files().role_of(path);
  if (role == Role::product || role == Role::vendored) return role == Role::product;
  const auto folder = folder_of(claim.page.path());
  const bool is_beside = role == Role::example ? !folder.empty() && is_within(path, folder)
                                               : before(claim.page.path(), "/") == before(path, "/");
  const auto label = name_parts(stem_of(path)).size() > 1 ? stem_of(path) : name_of(path);
  return is_beside || find_word(claim.page.text().view(), is_common_file_name(label) ? path : label) != npos;
}

// In code, a bare lower-case word may be any variable, key or keyword.
bool may_be_the_examples_own(const NameClaim& claim, std::string_view name) {
  const Mention& mention = claim.mention;
  if (mention.form != Form::code || std::ranges::any_of(name, is_upper)) return false;
  const auto lead = claim.claims.lead(mention);
  if (lead.ends_with('"') || lead.ends_with('\'')) return true;
  return !mention.is_called && (name_parts(name).size() < 3 || mention.is_assigned);
}

// Whether the words refer to what was removed, and do not merely share its name. The older the removal and the plainer
// the name, the more it takes.
bool means_ours(const NameClaim& claim, std::string_view name, const Removal& removal) {
  const Mention& mention = claim.mention;
  if (mention.form == Form::role) return true;
  if (is_credited_to_another(claim) || !is_within_reach(claim, removal.path) || may_be_the_examples_own(claim, name))
    return false;
  if (!is_doc(claim.page.language()))
    return claim.was_written_before(removal, name).value_or(!removal.successor.empty());
  // A number tells no more than the name that it follows.
  const auto words = std::ranges::count_if(name_parts(name), [](const auto& part) { return !is_digit(part[0]); });
  const bool is_telling = words >= 3 || (words == 2 && std::ranges::any_of(name, is_upper));
  if (is_recent(removal) && (is_telling || (words == 2 && mention.form == Form::span))) return true;
  const bool is_old = is_long_ago(removal, claim.context.code);
  // Without markup, `CamelCase` is as likely a product's name.
  if (is_old && mention.form == Form::word && (words < 3 || !contains(name, '_'))) return false;
  // A plain name that was left on the page on purpose, or that readers have not minded for years, has usually moved to
  // a dependency. In code it may as well be the reader's.
  if (!is_recent(removal) && words < 3) {
    if (removal.successor.empty() && (is_old || claim.was_edited_with(removal))) return false;
    if (mention.form == Form::code && !is_telling && !claim.claims.lead(mention).ends_with('.')) return false;
  }
  if (!is_old && is_telling && !removal.successor.empty()) return true;
  return claim.was_written_before(removal, name).value_or(is_old ? words >= 3 : is_telling);
}

// Whether a block of code repeats the declarations of the file that lost the name, and so is no code of the page's own.
bool is_in_synopsis(const NameClaim& claim, std::string_view name, const Removal& removal) {
  constexpr size_t fewest_others = 3;
  const Block& block = claim.claims.block_of(claim.mention);
  const Codebase& code = claim.context.code;
  const File* home = code.files().find(removal.path);
  if (block.kind != Block::Kind::code || !home || home->role() != Role::product ||
      language_of_fence(block.name) != home->language()) {
    return false;
  }
  bool declares_it = false;
  size_t others = 0;
  size_t ours = 0;
  for (const Word& word : scan_words(home->language(), block.text.view())) {
    if (!(word.uses & use::definition)) continue;
    declares_it |= word.text == name;
    others += word.text == name ? 0 : 1;
    ours += holds(code.view<WordIndex>().files_with(word.text, use::definition), home) ? 1 : 0;
  }
  return declares_it && ours >= fewest_others && 3 * ours >= 2 * others;
}

std::optional<Verdict> judge_removed(const NameClaim& claim, std::string_view name, const Removal& removal) {
  const Context& context = claim.context;
  const bool is_copied = is_in_synopsis(claim, name, removal);
  if (auto excuse = is_copied ? claim.claims.excuse_of_passage(claim.mention) : claim.excuse(removal, name))
    return unknown(std::move(*excuse));
  if (!is_copied && !means_ours(claim, name, removal))
    return unknown("such a name was removed, but another may be meant");
  if (claim.mention.form == Form::role && context.docs.view<DeclaredNames>().contains(name))
    return unknown("a directive in the docs declares it");
  if (may_have_moved_out(removal, context.code)) return unknown("it may have moved to a submodule");
  if (claim.knows_of(removal)) return unknown("the passage tells of the change");
  if (!context.code.view<WordIndex>().is_complete(language_of_path(removal.path)))
    return unknown("some source files could not be read");
  return claim.suggest(drifted("`{}` no longer exists", claim.mention.text).because(removal), name, removal.successor);
}

// A name that code still uses, but that nothing defines: a test or a message may have been left behind, like the page.
std::optional<Removal> removal_despite_uses(const NameClaim& claim, std::string_view name) {
  const Codebase& code = claim.context.code;
  const auto& words = code.view<WordIndex>();
  if (claim.mention.form >= Form::word || (words.uses(name) & (use::definition | use::parameter)) ||
      name_parts(name).size() < 2) {
    return std::nullopt;
  }
  const auto is_aside = [](const File* file) { return file->role() == Role::test || file->role() == Role::example; };
  if (!std::ranges::all_of(words.files_with(name, use::token), is_aside)) return std::nullopt;
  auto removal = code.view<History>().removal_of_name(name);
  if (!removal || removal->successor.empty() || code.files().role_of(removal->path) != Role::product)
    return std::nullopt;
  // A string that is just the name may still serve it, as an alias or a key; a message does not.
  const auto serves_it = [&](const File* file) {
    const auto text = file->text().view();
    const bool is_key = contains(text, fmt::format("\"{}\"", name)) || contains(text, fmt::format("'{}'", name));
    return !is_aside(file) && (is_key || file->path() != removal->path);
  };
  return std::ranges::any_of(words.files_with(name, use::string), serves_it) ? std::nullopt : removal;
}

bool is_plural_of_class(std::string_view name, std::string_view real, const Codebase& code) {
  if (name != fmt::format("{}s", real)) return false;
  const auto symbols = code.view<Resolver>().resolve(real).symbols;
  return std::ranges::any_of(symbols, [](const Symbol& symbol) { return symbol.kind == Symbol::Kind::type; });
}

// Where no definition is a slip away, the page can show what was meant: it spells the name rightly elsewhere. A role
// says that its name exists, so there one wrong word of three is enough.
std::string_view name_meant_by_page(const NameClaim& claim, std::string_view name) {
  constexpr size_t long_name = 12;
  const Codebase& code = claim.context.code;
  const Text& page = claim.page.text();
  const Place word{&claim.page, claim.mention.span};
  const size_t words = name_parts(name).size();
  if (claim.mention.form >= Form::word || name.size() < long_name || words < 3 || word.text() != name) return {};
  if (const Place known = lookalike_on_page(word, code)) return known.text();
  if (claim.mention.form != Form::role || !is_written_once(word)) return {};
  const auto similar = code.view<NearMisses>().reworded(name, use::definition);
  const bool is_close = !similar.empty() && edit_distance(name, similar, 3) <= 3;
  return is_close && find_word(page.view(), similar) != npos ? similar : "";
}

// One of the page's other names, which we define, with its words in another order or one of them altered.
std::string_view name_beside(const NameClaim& claim, std::string_view name) {
  const Codebase& code = claim.context.code;
  const size_t words = name_parts(name).size();
  if (claim.mention.form >= Form::word || words < 2) return {};
  std::string_view found;
  for (const Word* real : code.view<Lookalikes>().of(name)) {
    const Difference difference = difference_of(name, real->text);
    const bool is_altered = difference.keeps_first_letter() &&
                            std::min(difference.written.size(), difference.real.size()) >= 3 &&
                            difference.written.size() + difference.real.size() > 6;
    if (!is_altered && difference.kind != Difference::Kind::order) continue;
    const auto homes = code.view<WordIndex>().files_with(real->text, use::definition | use::parameter);
    if (std::ranges::none_of(homes, [](const File* file) { return file->role() == Role::product; })) continue;
    const bool is_long = words >= 3 && is_altered && difference.written.size() != difference.real.size();
    const bool is_keyword = is_altered && claim.mention.is_assigned && (real->uses & use::parameter);
    if (!is_long && !is_keyword && find_word(claim.page.text().view(), real->text) == npos) continue;
    if (!found.empty()) return {};
    found = real->text;
  }
  // What the pages keep saying is a term of theirs.
  const auto says_it = [&](const File* page) {
    return page != &claim.page && find_word(page->text().view(), name) != npos;
  };
  const auto& pages = claim.context.docs.pages();
  return !found.empty() && std::ranges::count_if(pages, says_it) < (is_doc(claim.page.language()) ? 2 : 1) ? found : "";
}

// The name of ours that this one misspells. The shorter it is and the less its markup, the more it takes.
std::string_view misspelled_name(const NameClaim& claim, std::string_view name) {
  constexpr size_t long_name = 12;
  constexpr size_t fair_name = 8;
  const Mention& mention = claim.mention;
  const size_t words = name_parts(name).size();
  const bool is_marked = mention.form < Form::word || (mention.is_called && words >= 3);
  if (!is_marked && name.size() < long_name) return {};
  const auto real = claim.context.code.view<NearMisses>().of_name(name, use::definition | use::parameter);
  if (real.empty()) {
    const auto beside = name_beside(claim, name);
    return beside.empty() ? name_meant_by_page(claim, name) : beside;
  }
  if (is_plural_of_class(name, real, claim.context.code)) return {};
  const bool is_echoed = find_word(claim.page.text().view(), real) != npos;
  // A docstring also names its own results and terms, after the names around it.
  if (!is_doc(claim.page.language()) && !is_echoed && std::ranges::none_of(name, is_upper)) return {};
  // Prose has its own ways with capitals and plurals.
  const bool is_restyled = lower(trim_right(name, "s")) == lower(trim_right(real, "s"));
  if (!is_marked) return is_echoed && !is_restyled && words >= 2 ? real : "";
  return is_echoed || (words >= 2 && name.size() >= fair_name) ? real : "";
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

// Sphinx finds another project's object only by its whole name, so a role with a lone one says that it is ours.
bool is_lost_reference(const NameClaim& claim, std::string_view name) {
  const Mention& mention = claim.mention;
  if (mention.form != Form::role || mention.text != name || name_parts(name).size() < 2 || is_python_builtin(name) ||
      !is_one_of(without_prefix(mention.role, "py:"), {"func", "meth", "class", "exc", "data"})) {
    return false;
  }
  // A page that keeps to the name means something by it, such as an add-on's class.
  const auto& all = claim.claims.mentions();
  constexpr size_t most_mentions = 4000;
  return !name.ends_with("_name") && !claim.claims.defines(name) &&
         !claim.context.docs.view<DeclaredNames>().contains(name) && all.size() <= most_mentions &&
         is_written_once(claim.place_of(mention.text));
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
  const auto real = misspelled_name(claim, name);
  const bool is_odd_one = real.empty() && words.uses(name) == 0 && name_parts(name).size() >= 2 &&
                          !is_standard_variable(name) && is_among_our_names(claim, name);
  const bool is_dead_role = real.empty() && !is_odd_one && is_lost_reference(claim, name);
  if (real.empty() && !is_odd_one && !is_dead_role) return unknown("the code has no such name, and history shows none");
  if (!words.is_complete()) return unknown("some source files could not be read");
  if (auto excuse = claim.excuse()) return unknown(std::move(*excuse));
  if (claim.claims.is_illustration(claim.mention)) return unknown("it is only an illustration");
  if (is_credited_to_another(claim)) return unknown("it is another project's");
  auto verdict = drifted("`{}` does not exist", claim.mention.text);
  if (is_dead_role) {
    return std::move(verdict)
        .because("the role asks for an object of this project, and neither its code nor a directive has the name")
        .fixed_by("Name the object that was meant, or give another project's with its package");
  }
  if (!is_odd_one)
    return claim.suggest(std::move(verdict).because(fmt::format("the code has `{}`", real), words.place_of(real)), name,
                         real);
  verdict.because("the code defines every other name of this list, and never spells this one");
  const auto similar = claim.context.code.view<NearMisses>().reworded(name, use::definition | use::parameter);
  if (!similar.empty()) verdict.because(fmt::format("it has `{}`", similar), words.place_of(similar));
  return std::move(verdict).fixed_by("Write the name that was meant, or drop the item");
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
  if (!is_specific(claim.mention, name)) return unknown("it is too plain a word to be told from another project's");
  const auto namesakes = code.files().ending_with(name);
  if (names_a_file(name, namesakes, code.files())) return verified({}, "a file has this name");

  const auto& history = code.view<History>();
  if (is_variable_name(name) && history.removal_of_variable(name)) return std::nullopt;
  auto removal = history.removal_of_name(name);
  if (!removal && speaks_of_a_parameter(claim)) removal = history.removal_of_parameter(name);
  return removal ? judge_removed(claim, name, *removal) : judge_unheard_of(claim, name, !namesakes.empty());
}

}  // namespace checkdocs::rules
