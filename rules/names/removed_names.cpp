#include "rules/names/removed_names.h"

#include "base/path.h"
#include "base/spelling.h"
#include "code/literals.h"
#include "graph/history/former_definition.h"
#include "graph/names/near_misses.h"
#include "graph/names/other_readings.h"
#include "graph/resolver/modules.h"
#include "graph/resolver/resolver.h"
#include "rules/names/credits.h"

namespace checkdocs::rules {
namespace {

using Form = Mention::Form;

constexpr size_t fresh_commits = 10;

// The names of tests, examples and scripts are private to them, unless the page is about those files.
bool is_within_reach(const NameClaim& claim, const Removal& removal) {
  const std::string& path = removal.path;
  const Role role = claim.context.code.files().role_of(path);
  if (role == Role::product || role == Role::vendored) return role == Role::product;
  if (removal.successor.empty() && is_long_ago(removal, claim.context.code)) return false;
  const auto folder = folder_of(claim.page.path());
  const bool is_beside = (!folder.empty() && is_within(path, folder)) ||
                         (role != Role::example && before(folder, "/") == before(path, "/") &&
                          role_of_path(join_path(before(folder, "/"), name_of(claim.page.path()))) == role);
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

// In prose, a diagram, or a comment in code.
bool is_loose_word(const NameClaim& claim) {
  const Mention& mention = claim.mention;
  if (mention.form != Form::code) return mention.form == Form::word;
  const auto lead = claim.claims.lead(mention);
  return !mention.is_called && last_name(mention.text) == mention.text &&
         (contains(lead, "// ") || contains(lead, "# "));
}

// What a page keeps saying, and never marks as code, is the name of a product or an idea, which outlives its class.
bool may_be_a_title(const NameClaim& claim, std::string_view name, const Removal& removal) {
  constexpr int fewest_repeats = 3;
  if (removal.state < fresh_commits || claim.page.language() == Language::svg || contains(name, '_')) return false;
  const auto near = claim.claims.mentions_near(claim.mention);
  const auto is_it = [&](const Mention& one) { return last_name(one.text) == name; };
  const auto is_marked = [&](const Mention& one) { return is_it(one) && (one.form != Form::word || one.is_called); };
  return std::ranges::count_if(near, is_it) >= fewest_repeats && std::ranges::none_of(near, is_marked);
}

// Inside a phrase that the prose quotes, such as a message or a title.
bool is_in_quotation(const NameClaim& claim) {
  const auto lead = claim.claims.lead(claim.mention);
  return claim.mention.form == Form::word && claim.claims.block_of(claim.mention).kind == Block::Kind::paragraph &&
         std::ranges::count(lead, '"') % 2 == 1 && std::ranges::count(after_last(lead, "\""), ' ') > 1;
}

// Whether the words refer to what was removed, and do not merely share its name. The older the removal and the plainer
// the name, the more it takes.
bool means_ours(const NameClaim& claim, std::string_view name, const Removal& removal) {
  const Mention& mention = claim.mention;
  if (mention.form == Form::role) return true;
  if (is_made_up(name) || is_credited_to_another(claim) || !is_within_reach(claim, removal) ||
      may_be_the_examples_own(claim, name) || may_be_a_title(claim, name, removal) || is_in_quotation(claim))
    return false;
  if (!is_doc(claim.page.language()))
    return claim.was_written_before(removal, name).value_or(!removal.successor.empty());
  // A number tells no more than the name that it follows.
  const auto words = std::ranges::count_if(name_parts(name), [](const auto& part) { return !is_digit(part[0]); });
  const bool is_telling = words >= 3 || (words == 2 && std::ranges::any_of(name, is_upper));
  if (is_recent(removal) && (is_telling || (words == 2 && mention.form == Form::span))) return true;
  const bool is_old = is_long_ago(removal, claim.context.code);
  if (is_loose_word(claim) && (is_old || (!contains(name, '_') && !is_recent(removal) && removal.successor.empty())))
    return false;
  // A plain name that was left on the page on purpose, or that readers have not minded for years, has usually moved to
  // a dependency. In code it may as well be the reader's.
  if (!is_recent(removal) && words < 3) {
    if (removal.successor.empty() && (is_old || claim.was_edited_with(removal))) return false;
    if (mention.form == Form::code && !is_telling && !claim.claims.lead(mention).ends_with('.')) return false;
  }
  if (!is_old && is_telling && !removal.successor.empty()) return true;
  // An example that came later has classes of its own, whatever ours were once called.
  const bool may_be_own = mention.form == Form::code && !is_recent(removal) && !contains(name, '_');
  return claim.was_written_before(removal, name).value_or(!may_be_own && (is_old ? words >= 3 : is_telling));
}

// Whether a block of code repeats the declarations of the file that lost the name, and so is no code of the page's own.
bool is_in_synopsis(const NameClaim& claim, std::string_view name, const Removal& removal) {
  constexpr size_t fewest_others = 3;
  constexpr size_t longest_block = 16384;  // it is scanned for each of its mentions
  const Block& block = claim.claims.block_of(claim.mention);
  const Codebase& code = claim.context.code;
  const File* home = code.files().find(removal.path);
  if (block.kind != Block::Kind::code || block.text.size() > longest_block || !home || home->role() != Role::product ||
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

// A heading or a glossary's term, under which the page says that the name is of the past.
bool heads_a_notice(const NameClaim& claim) {
  constexpr BlockId reach = 4;
  const Mention& mention = claim.mention;
  return trim(claim.claims.block_of(mention).text.view()) == mention.text &&
         std::ranges::any_of(claim.claims.mentions_near(mention), [&](const Mention& other) {
           return other.block > mention.block && other.block <= mention.block + reach && other.text == mention.text &&
                  claim.claims.excuse_of_passage(other);
         });
}

// `Sampler` is still the word for a `GridSampler` and a `RandomSampler`, and `io_timer` for `io_timer_start` and its
// like.
bool names_a_family(const NameClaim& claim, std::string_view name) {
  constexpr int fewest_kin = 3;
  const bool is_class = is_upper(name.front()) && !is_variable_name(name);
  const std::string prefix = fmt::format("{}_", name);
  const auto is_kin = [&](const Word& word) {
    return (word.uses & use::definition) && (is_class ? word.text.ends_with(name) : word.text.starts_with(prefix));
  };
  return !claim.mention.is_called && !name.starts_with('_') &&
         std::ranges::count_if(claim.context.code.view<WordIndex>().words(), is_kin) >= fewest_kin;
}

// A whole part went from a package without an `__init__.py`, to which another distribution can add it.
bool left_a_namespace_package(const Removal& removal, const Files& files) {
  const auto path = without_prefix(removal.path, "src/");
  const auto package = without_suffix(removal.path, after(path, "/"));
  return path.ends_with(".py") && std::ranges::count(path, '/') > 1 && !files.is_folder(folder_of(removal.path)) &&
         files.is_folder(trim_right(package, "/")) && !files.find(fmt::format("{}__init__.py", package)) &&
         files.role_of(removal.path) == Role::product && !files.is_folder(fmt::format("{}src", package)) &&
         !files.find(fmt::format("{}pyproject.toml", package)) && !files.find(fmt::format("{}setup.py", package));
}

// All that is left of its package is an `__init__.py` that hands out another's names.
bool left_a_shim(std::string_view name, const Removal& removal, const Codebase& code) {
  const auto path = without_prefix(removal.path, "src/");
  const auto files = code.files().under(trim_right(without_suffix(removal.path, after(path, "/")), "/"));
  const auto is_module = [](const File* file) { return file->language() == Language::python; };
  if (!path.ends_with(".py") || std::ranges::count_if(files, is_module) != 1) return false;
  const Resolver& resolver = code.view<Resolver>();
  const Resolution package = resolver.import(before(path, "/"));
  if (!package.found() || !package.symbols.front().definition) return false;
  const Resolution member = resolver.member(package.symbols.front(), name);
  return !member.absent() && (contains(member.why, "sys.modules") || contains(member.why, "imports *"));
}

// A name that went may live on outside our code. Empty if nothing suggests so.
std::string_view afterlife(const NameClaim& claim, std::string_view name, const Removal& removal) {
  const Codebase& code = claim.context.code;
  const bool is_settled =
      removal.state >= fresh_commits && name_parts(name).size() <= 2 && claim.mention.form != Form::role;
  if (is_settled && (removal.successor.empty() || !is_recent(removal)) && names_a_family(claim, name))
    return "it is still the word for a family of our names";
  if (!removal.successor.empty()) return {};
  if (name.starts_with("__") && !name.ends_with("__") && language_of_path(removal.path) == Language::cpp)
    return "such a name is reserved for the compiler's own";
  if (may_be_pasted(name, code)) return "a macro may put this name together";
  if (left_a_namespace_package(removal, code.files())) return "another distribution may supply it";
  if (left_a_shim(name, removal, code)) return "its package now stands for another";
  if (may_have_moved_out(removal, code)) return "it may have moved to a submodule";
  if (went_to_another_project(claim, removal)) return "it may have moved to another project";
  const FormerDefinition& former = former_definition(name, removal, code);
  const auto is_foreign = [&](const std::string& package) {
    return !is_standard_module(package) && !code.view<Resolver>().import(package).found();
  };
  if (std::ranges::any_of(former.heirs, is_foreign)) return "a dependency took over the work of its file";
  if (!former.rebased_class.empty() &&
      !code.view<Resolver>().resolve(fmt::format("{}.{}", former.rebased_class, name)).absent()) {
    return "it may have moved to its class's new base";
  }
  if (claim.mention.form == Form::role) return {};
  if (former.is_borrowed) return "ours only stood for another project's";
  if (!is_settled) return {};
  if (follows_a_dependency(claim)) return "the sentence is about another project";
  // Short names of fields and parameters are the vocabulary of a whole trade.
  const auto is_named = [&](std::string_view owner) {
    return !owner.starts_with("__") && find_word(claim.page.text().view(), owner) != npos;
  };
  const bool names_its_home = claim.page.path() == removal.path || std::ranges::any_of(former.owners, is_named) ||
                              (former.owners.empty() && is_named(stem_of(removal.path)));
  return former.is_variable && (!names_its_home || is_long_ago(removal, code))
             ? "another's field or parameter may be meant"
             : "";
}

}  // namespace

Verdict judge_removed(const NameClaim& claim, std::string_view name, const Removal& removal) {
  const Context& context = claim.context;
  const bool is_copied = is_in_synopsis(claim, name, removal);
  if (auto excuse = is_copied ? claim.claims.excuse_of_passage(claim.mention) : claim.excuse(removal, name))
    return unknown(std::move(*excuse));
  if (!is_copied && !means_ours(claim, name, removal))
    return unknown("such a name was removed, but another may be meant");
  if (claim.mention.form == Form::role && context.docs.view<DeclaredNames>().contains(name))
    return unknown("a directive in the docs declares it");
  if (const auto why = is_copied ? "" : afterlife(claim, name, removal); !why.empty()) return unknown(std::string(why));
  if (claim.knows_of(removal) || heads_a_notice(claim) ||
      (!is_recent(removal) && claim.claims.precedes_a_notice(claim.mention)))
    return unknown("the passage tells of the change");
  if (!context.code.view<WordIndex>().is_complete(language_of_path(removal.path)))
    return unknown("some source files could not be read");
  return claim.suggest(drifted("`{}` no longer exists", claim.mention.text).because(removal), name, removal.successor);
}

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

}  // namespace checkdocs::rules
