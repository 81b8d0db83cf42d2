// A function, class, member or constant that the docs name and the code does not have.

#include "base/path.h"
#include "base/regex.h"
#include "base/spelling.h"
#include "code/literals.h"
#include "graph/history/history.h"
#include "graph/kernels/ops.h"
#include "graph/names/near_misses.h"
#include "graph/names/scopes.h"
#include "rules/names/homes.h"

namespace checkdocs::rules {
namespace {

using Form = Mention::Form;

Verdict suggest(Verdict verdict, const NameClaim& claim, std::string_view part, std::string_view successor) {
  if (successor.empty()) return std::move(verdict).fixed_by("Name what took its place, or drop the mention");
  return std::move(verdict).replace_with(std::string(successor), claim.place_of(part));
}

Scope scope_of(const NameClaim& claim) {
  const auto& role = claim.mention.role;
  const bool is_cpp = role.starts_with("cpp:") || role.starts_with("c:") || contains(claim.mention.text, "::");
  Scope scope = claim.context.docs.view<Scopes>().at(claim.page, claim.claims.block_of(claim.mention),
                                                     is_cpp ? Language::cpp : Language::other);
  scope.is_suffix = claim.mention.is_suffix;
  return scope;
}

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

// Whether the words refer to what was removed, and do not merely share its name.
bool means_ours(const NameClaim& claim, std::string_view name, const Removal& removal) {
  constexpr size_t recent_commits = 200;
  constexpr size_t old_commits = 1000;
  const Mention& mention = claim.mention;
  if (mention.form == Form::role) return true;
  const Role role = role_of_path(removal.path);
  const auto package = claim.claims.package_of(mention);
  if (!package.empty() && !claim.context.code.view<Resolver>().import(package).found()) return false;
  // The names of tests, examples and scripts are private to them, unless the page is about those files.
  if (role != Role::product) {
    const bool is_beside = before(claim.page.path(), "/") == before(removal.path, "/");
    if (!is_beside && find_word(claim.page.text().view(), stem_of(removal.path)) == npos) return false;
  }
  const size_t words = name_parts(name).size();
  const bool is_capitalised = std::any_of(name.begin(), name.end(), is_upper);
  // In code, a bare lower-case word may be any variable, key or keyword.
  if (mention.form == Form::code && !is_capitalised && !mention.is_called && (words < 3 || mention.is_assigned))
    return false;
  // Without markup, `CamelCase` is as likely a product's name.
  if (removal.state >= old_commits) {
    return (mention.form != Form::word || contains(name, '_')) &&
           claim.was_written_before(removal, name).value_or(words >= 3);
  }
  if (words >= 3 || (words == 2 && is_capitalised)) return true;
  if (words == 2 && mention.form == Form::span && removal.state < recent_commits) return true;
  return claim.was_written_before(removal, name).value_or(false);
}

// A name by itself, which only history or a near miss can condemn.
std::optional<Verdict> judge_word(const NameClaim& claim, std::string_view name) {
  const auto& [mention, claims, page, context] = claim;
  const auto& words = context.code.view<WordIndex>();
  if (words.is_alive(name))
    return verified(mention.form < Form::word ? words.place_of(name) : Place(), "the code uses it");
  if (!is_specific(mention, name)) return unknown("it is too plain a word to be told from another project's");

  const Files& files = context.code.files();
  if (!files.ending_with(name).empty() || !files.named(fmt::format("{}.py", name)).empty())
    return verified({}, "a file has this name");

  const auto& history = context.code.view<History>();
  auto removal = history.removal_of_name(name);
  if (!removal && speaks_of_a_parameter(claim)) removal = history.removal_of_parameter(name);
  if (is_variable_name(name) && history.removal_of_variable(name)) return std::nullopt;
  if (removal && !means_ours(claim, name, *removal))
    return unknown("such a name was removed, but another may be meant");
  if (removal && mention.form == Form::role && context.docs.view<DeclaredNames>().contains(name))
    return unknown("a directive in the docs declares it");
  if (removal && claim.names_successor(*removal)) return unknown("the sentence gives the new name too");
  const bool is_long_call = mention.is_called && name_parts(name).size() >= 3;
  const bool may_be_slip = !removal && (mention.form < Form::word || is_long_call) && words.uses(name) == 0;
  const auto similar = !may_be_slip ? "" : context.code.view<NearMisses>().of_name(name, use::definition);
  if (!removal && similar.empty()) return unknown("the code has no such name, and history shows none");
  if (removal ? !words.is_complete(language_of_path(removal->path)) : !words.is_complete()) {
    return unknown("some source files could not be read");
  }
  if (auto excuse = claim.excuse()) return unknown(std::move(*excuse));
  if (removal)
    return suggest(drifted("`{}` no longer exists", mention.text).because(*removal), claim, name, removal->successor);
  if (claims.is_illustration(mention)) return unknown("it is only an illustration");
  return suggest(drifted("`{}` does not exist", mention.text)
                     .because(fmt::format("the code has `{}`", similar), words.place_of(similar)),
                 claim, name, similar);
}

Verdict judge_absent(const NameClaim& claim, const Resolution& resolution) {
  const auto& [mention, claims, page, context] = claim;
  if (auto excuse = claim.excuse()) return unknown(std::move(*excuse));
  if (context.docs.view<DeclaredNames>().contains(resolution.missing))
    return unknown("a directive in the docs declares it");
  const Symbol& owner = resolution.owner;
  const auto& history = context.code.view<History>();
  auto removal = history.removal_of_name(resolution.missing, owner.place ? owner.place.file->path() : "");
  if (!removal && !context.code.view<WordIndex>().is_alive(resolution.missing))
    removal = history.removal_of_name(resolution.missing);
  // `app.config` is likelier a variable's attribute than a member of our module `app`.
  const auto head = before(mention.text, ".");
  const bool is_whole = before(owner.name, ".") == head || context.docs.view<Scopes>().aliases().contains(head);
  const bool may_be_variable =
      !is_whole && is_lower(head[0]) && owner.kind == Symbol::Kind::module && mention.form != Form::role;
  if (may_be_variable && (!removal || (context.code.view<WordIndex>().uses(resolution.missing) & use::definition))) {
    return unknown("its first part may be a variable, or another project's module");
  }
  if (!removal && mention.form != Form::role && claims.is_illustration(mention))
    return unknown("it is only an illustration");

  auto verdict = drifted("`{}` {}", mention.text, removal ? "no longer exists" : "does not exist")
                     .because(fmt::format("`{}` has no `{}`", owner.name, resolution.missing), owner.place);
  if (removal) verdict.because(*removal);
  const auto members = context.code.view<Resolver>().member_names(owner);
  auto successor = std::find(members.begin(), members.end(), removal ? removal->successor : "");
  if (successor == members.end()) {
    successor = std::find_if(members.begin(), members.end(),
                             [&](const auto& name) { return is_slip_of(resolution.missing, name); });
  }
  const size_t at = find_word(mention.text, resolution.missing);
  if (at == npos || successor == members.end()) return suggest(std::move(verdict), claim, {}, {});
  return suggest(std::move(verdict), claim, std::string_view(mention.text).substr(at, resolution.missing.size()),
                 *successor);
}

// `reader.GetError()`: a call on some variable, which the page already made when our method of that name was renamed.
bool calls_removed_method(const NameClaim& claim, std::string_view name) {
  const Codebase& code = claim.context.code;
  const auto head = before(claim.mention.text, ".");
  if (!claim.mention.is_called || !is_identifier(head) || !is_lower(head[0]) ||
      claim.context.docs.view<Scopes>().aliases().contains(head)) {
    return false;
  }
  const auto removal = code.view<History>().removal_of_name(name);
  if (!removal || removal->successor.empty()) return false;
  const auto imports_it = [&](const File* file) {
    return contains(file->text().view(), fmt::format("import {}", head));
  };
  return !imports_it(&claim.page) && std::ranges::none_of(code.view<WordIndex>().files_with(head), imports_it) &&
         claim.was_written_before(*removal, name).value_or(false);
}

std::optional<Verdict> judge(const NameClaim& claim) {
  const Mention& mention = claim.mention;
  const auto name = last_name(mention.text);
  const bool is_lone = name.size() == mention.text.size();
  if (is_lone && mention.form == Form::span) {
    if (auto moved = judge_stated_home(claim)) return moved;
  }
  if (is_lone && mention.form != Form::role) return judge_word(claim, name);
  // What code calls by a dotted name may be any variable; following those is `broken-example`'s job.
  const bool is_alive = claim.context.code.view<WordIndex>().is_alive(name);
  if (mention.form >= Form::word && is_alive) return std::nullopt;

  if (!is_lone && contains(mention.text, "::") && is_lower(name[0]) &&
      claim.context.code.view<Ops>().owns_namespace(before_last(mention.text, "::")))
    return std::nullopt;

  const auto resolution = claim.context.code.view<Resolver>().resolve(mention.text, scope_of(claim));
  if (resolution.found()) return verified(resolution.symbols.empty() ? Place() : resolution.symbols.front().place);
  if (resolution.absent() && mention.form < Form::word) return judge_absent(claim, resolution);
  // An open module of ours may gain names as it runs, but hardly one that no code spells.
  const bool is_in_our_module =
      resolution.owner.kind == Symbol::Kind::module && resolution.owner.place && resolution.missing == name;
  if (is_lone || resolution.absent() || (is_in_our_module && !is_alive)) return judge_word(claim, name);
  if (!is_alive && calls_removed_method(claim, name)) return judge_word(claim, name);
  return unknown(resolution.why);
}

void run(const Context& context, Ledger& ledger) { judge_mentions(context, ledger, Mention::Kind::name, judge); }

}  // namespace

extern const Rule stale_symbol{"stale-symbol", "names", Severity::warning, "A name that the code does not have", run};

}  // namespace checkdocs::rules
