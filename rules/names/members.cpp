#include "rules/names/members.h"

#include "base/path.h"
#include "base/spelling.h"
#include "code/literals.h"
#include "graph/history/history.h"
#include "graph/names/meant_owner.h"
#include "graph/names/near_misses.h"
#include "graph/names/other_readings.h"
#include "graph/names/scopes.h"
#include "graph/word_index.h"
#include "rules/names/credits.h"

namespace checkdocs::rules {
namespace {

using Form = Mention::Form;

std::optional<Removal> removal_from_owner(const Resolution& resolution, const Codebase& code) {
  const auto& history = code.view<History>();
  const std::string& missing = resolution.missing;
  const std::string path = resolution.owner.place ? resolution.owner.place.file->path() : "";
  if (auto removal = history.removal_of_name(missing, path)) return removal;
  for (const auto& module : {missing + ".py", missing}) {
    auto removal =
        stem_of(path) == "__init__" ? history.removal_of_path(join_path(folder_of(path), module)) : std::nullopt;
    if (removal) return removal;
  }
  return code.view<WordIndex>().is_alive(missing) ? std::nullopt : history.removal_of_name(missing);
}

// The member that it became or that it misspells; empty if there is none.
std::string meant_member(const Resolution& resolution, const std::optional<Removal>& removal, const Codebase& code) {
  const auto members = code.view<Resolver>().member_names(resolution.owner);
  if (removal && holds(members, removal->successor)) return removal->successor;
  const auto found =
      std::ranges::find_if(members, [&](const auto& name) { return is_slip_of(resolution.missing, name); });
  if (found == members.end()) return {};
  // A class that is defined elsewhere is no slip for the module that is named after it.
  const bool is_misplaced = is_upper(resolution.missing[0]) && is_lower(found->front()) &&
                            (code.view<WordIndex>().uses(resolution.missing) & use::definition);
  return is_misplaced ? "" : *found;
}

// The member that differs from it in one word of three or more.
std::string reworded_member(const Resolution& resolution, const Codebase& code) {
  auto members = code.view<Resolver>().member_names(resolution.owner);
  std::erase_if(members, [&](const std::string& member) { return !is_rewording(resolution.missing, member); });
  return members.empty() || contains(resolution.why, "base") ? "" : members.front();
}

// `app.config` is likelier a variable's attribute than a member of our module `app`, and the docs' usual alias may
// stand for a sister module on a page that does not import it.
bool may_have_another_owner(const NameClaim& claim, const Resolution& resolution, bool has_evidence) {
  const auto head = before(claim.mention.text, ".");
  if (resolution.owner.kind != Symbol::Kind::module || !is_lower(head[0]) || before(resolution.owner.name, ".") == head)
    return false;
  const bool is_elsewhere = (claim.context.code.view<WordIndex>().uses(resolution.missing) & use::definition) != 0;
  if (claim.context.docs.view<Scopes>().aliases().contains(head))
    return is_elsewhere && find_word(claim.page.text().view(), fmt::format("as {}", head)) == npos;
  if (claim.mention.form == Form::role) return resolution.by_suffix && !has_evidence;
  return !has_evidence || is_elsewhere;
}

// The product's functions and classes of this name that stand at the top of a module or namespace.
std::vector<Symbol> namesakes_of(std::string_view name, Language language, const Codebase& code) {
  if (!(code.view<WordIndex>().uses(name) & use::definition)) return {};
  auto symbols = code.view<Resolver>().resolve(name, {.language = language}).symbols;
  std::erase_if(symbols, [](const Symbol& symbol) {
    return symbol.parent || symbol.kind == Symbol::Kind::variable || symbol.kind == Symbol::Kind::module ||
           !symbol.place || symbol.place.file->role() != Role::product;
  });
  return symbols;
}

bool is_one_word_owner(std::string_view name) { return name_parts(without_suffix(name, last_name(name))).size() < 2; }

// Loggers, metrics, settings and files are also named after a package. A name that was never there must be spelled as
// none of them is, be defined somewhere else, or be a word that no string or field has.
bool is_surely_code(const NameClaim& claim, const Resolution& resolution) {
  constexpr size_t longest_suffix = 4;
  const Codebase& code = claim.context.code;
  const auto name = last_name(claim.mention.text);
  const bool is_python = resolution.owner.language == Language::python;
  if (resolution.owner.kind == Symbol::Kind::type) {
    // Many classes have one inside that is called `Options` or `Node`.
    if (resolution.by_suffix && resolution.owner.parent && is_one_word_owner(claim.mention.text)) return false;
    // The short name of a Python class may also be a key's, or a class's in a language that capitalises its members.
    const bool is_capitalised = is_upper(name[0]) && !is_variable_name(name);
    const bool is_ambiguous = is_python && resolution.by_suffix && (is_lower(claim.mention.text[0]) || is_capitalised);
    return !is_ambiguous || !code.view<WordIndex>().is_alive(lower(name));
  }
  if (is_upper(resolution.missing[0]) || is_upper(name[0]) || name[0] == '_') return true;
  if (is_python ? claim.mention.is_called : contains(name, '_') && !is_digit(name.back())) return true;
  if (!namesakes_of(name, resolution.owner.language, code).empty()) return true;
  if (!is_python || code.view<WordIndex>().is_alive(name)) return false;
  return contains(name, '_') ||
         (name == resolution.missing && name.size() > longest_suffix && std::ranges::none_of(name, is_upper));
}

// If a page's names in one module or namespace mostly fail, it means something else by that word.
bool is_one_of_a_run(const NameClaim& claim, const Resolution& resolution) {
  constexpr size_t shortest_run = 4;
  constexpr size_t most_names = 64;
  if (resolution.owner.kind == Symbol::Kind::type) return false;
  const std::string_view text = claim.mention.text;
  const auto qualifier = text.substr(0, find_word(text, resolution.missing));
  const Resolver& resolver = claim.context.code.view<Resolver>();
  StringSet members;
  size_t failed = 0;
  for (const Mention& other : claim.claims.mentions_near(claim.mention)) {
    if (qualifier.empty() || members.size() >= most_names) break;
    if (!other.text.starts_with(qualifier)) continue;
    const auto member = before(before(std::string_view(other.text).substr(qualifier.size()), "."), "::");
    if (!member.empty() && members.emplace(member).second) failed += resolver.member(resolution.owner, member).absent();
  }
  return failed >= shortest_run && 2 * failed > members.size();
}

// History does not speak against a name that was never there, so its reading must be beyond doubt. Empty if it is.
std::string doubt_about(const NameClaim& claim, const Resolution& resolution, std::string_view meant) {
  const bool is_role = claim.mention.form == Form::role;
  if (!is_role && claim.claims.is_illustration(claim.mention)) return "it is only an illustration";
  const std::string& missing = resolution.missing;
  if (!is_role && is_upper(missing[0]) && missing.ends_with('s') &&
      claim.context.code.view<Resolver>().member(resolution.owner, without_suffix(missing, "s")).found()) {
    return "it is the plural of a class";
  }
  const bool is_slip_in_path = !meant.empty() && missing != last_name(claim.mention.text);
  auto reading = is_role || is_slip_in_path ? "" : other_reading(claim.mention.text, resolution, claim.context.code);
  if (!reading.empty()) return reading;
  if (!meant.empty()) return {};
  if (!is_role && !is_surely_code(claim, resolution))
    return "it may be a key or a file that is named after the package";
  if (resolution.by_suffix && follows_a_dependency(claim)) return "the sentence is about another project";
  return is_one_of_a_run(claim, resolution) ? "most of the page's names of this owner fail, so another is meant" : "";
}

Verdict report(const NameClaim& claim, const Resolution& resolution, const std::optional<Removal>& removal,
               std::string_view meant) {
  const std::string_view text = claim.mention.text;
  auto verdict =
      drifted("`{}` {}", text, removal ? "no longer exists" : "does not exist")
          .because(fmt::format("`{}` has no `{}`", resolution.owner.name, resolution.missing), resolution.owner.place);
  if (removal) verdict.because(*removal);
  const auto elsewhere = namesakes_of(resolution.missing, resolution.owner.language, claim.context.code);
  if (meant.empty() && elsewhere.size() == 1 && resolution.owner.kind != Symbol::Kind::type) {
    return std::move(verdict)
        .because(fmt::format("the code has `{}`", elsewhere[0].name), elsewhere[0].place)
        .fixed_by(fmt::format("If `{}` is meant, write that, or a module that exports it", elsewhere[0].name));
  }
  const size_t at = find_word(text, resolution.missing);
  if (at == npos) return claim.suggest(std::move(verdict), {}, {});
  return claim.suggest(std::move(verdict), text.substr(at, resolution.missing.size()), meant);
}

}  // namespace

Verdict judge_absent_member(const NameClaim& claim, const Resolution& resolution) {
  const Codebase& code = claim.context.code;
  if (auto excuse = claim.claims.excuse_of_passage(claim.mention)) return unknown(std::move(*excuse));
  if (claim.context.docs.view<DeclaredNames>().contains(resolution.missing))
    return unknown("a directive in the docs declares it");
  const auto removal = removal_from_owner(resolution, code);
  // A page that declares one of our functions is giving its synopsis.
  const bool is_synopsis = !removal && claim.claims.defines(resolution.missing) && claim.mention.form == Form::span &&
                           name_parts(resolution.missing).size() > 2 &&
                           !namesakes_of(resolution.missing, resolution.owner.language, code).empty();
  if (auto excuse = removal ? claim.excuse(*removal, resolution.missing) : claim.excuse(); excuse && !is_synopsis)
    return unknown(std::move(*excuse));
  const std::string meant = meant_member(resolution, removal, code);
  if (may_have_another_owner(claim, resolution, removal || (!meant.empty() && claim.mention.form == Form::role)))
    return unknown("its first part may be a variable, or another module");
  if (contains(resolution.missing, '.')) return unknown("with both separators, it is a label");
  if (const auto package = claim.claims.package_of(claim.mention);
      !package.empty() && claim.mention.form != Form::role && !code.view<Resolver>().import(package).found()) {
    return unknown("the page takes it from another project");
  }
  if (is_found_under_an_alias(claim.mention.text, code)) return unknown("the code imports another module by that name");
  if (auto doubt = removal ? "" : doubt_about(claim, resolution, meant); !doubt.empty())
    return unknown(std::move(doubt));
  return report(claim, resolution, removal, meant);
}

std::optional<Verdict> judge_misspelled_member(const NameClaim& claim, const Resolution& resolution) {
  if (!resolution.owner.place || resolution.missing.empty() || resolution.owner.place.file->role() != Role::product)
    return std::nullopt;
  const Codebase& code = claim.context.code;
  const auto& words = code.view<WordIndex>();
  // A word that the code knows is likelier an object's attribute or a key, unless a role puts it in a class.
  const bool is_explicit = claim.mention.form == Form::role && resolution.owner.kind == Symbol::Kind::type;
  if (is_explicit ? holds(words.files_with(resolution.missing, use::definition), resolution.owner.place.file)
                  : words.is_alive(resolution.missing)) {
    return std::nullopt;
  }
  std::string meant = meant_member(resolution, std::nullopt, code);
  if (meant.empty() && is_explicit && !words.uses(resolution.missing)) meant = reworded_member(resolution, code);
  // Another case makes another kind of name: `graph` is an object of `Graph`, and `name` is served from `_name`.
  const bool is_twin = lower(replace_all(meant, "_", "")) == lower(replace_all(resolution.missing, "_", ""));
  if (meant.empty() || is_twin || claim.excuse() || may_have_another_owner(claim, resolution, false))
    return std::nullopt;
  return report(claim, resolution, std::nullopt, meant);
}

std::optional<Verdict> judge_misspelled_owner(const NameClaim& claim) {
  const Codebase& code = claim.context.code;
  const auto& words = code.view<WordIndex>();
  const std::string_view text = claim.mention.text;
  const auto owner = before(before(text, "."), "::");
  // Outside a role, a word in lower case may be any variable.
  if ((!is_upper(owner[0]) && claim.mention.form != Form::role) || claim.claims.defines(owner)) return std::nullopt;
  const auto real = meant_owner(text, code);
  if (real.empty() || claim.excuse() || is_credited_to_another(claim)) return std::nullopt;
  auto verdict =
      drifted("`{}` does not exist", text).because(fmt::format("the code has `{}`", real), words.place_of(real));
  return claim.suggest(std::move(verdict), owner, real);
}

}  // namespace checkdocs::rules
