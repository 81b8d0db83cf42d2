#include "rules/names/members.h"

#include "base/path.h"
#include "base/regex.h"
#include "base/spelling.h"
#include "code/literals.h"
#include "graph/history/history.h"
#include "graph/names/scopes.h"
#include "graph/word_index.h"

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
  return found == members.end() ? "" : *found;
}

// `app.config` is likelier a variable's attribute than a member of our module `app`, and the docs' usual alias may
// stand for a sister module on a page that does not import it.
bool may_have_another_owner(const NameClaim& claim, const Resolution& resolution, bool has_evidence) {
  const auto head = before(claim.mention.text, ".");
  if (resolution.owner.kind != Symbol::Kind::module || !is_lower(head[0]) || before(resolution.owner.name, ".") == head)
    return false;
  const bool is_elsewhere = (claim.context.code.view<WordIndex>().uses(resolution.missing) & use::definition) != 0;
  if (claim.context.docs.view<Scopes>().aliases().contains(head))
    return is_elsewhere && !contains(claim.page.text().view(), fmt::format(" as {}", head));
  if (claim.mention.form == Form::role) return resolution.by_suffix && !has_evidence;
  return !has_evidence || is_elsewhere;
}

// Loggers, metrics, settings and files are also named after a package, in plain words. A name that was never there must
// look like one of code, be defined somewhere else, or be a word that no string has.
bool is_surely_code(const NameClaim& claim, const Resolution& resolution) {
  if (claim.mention.form == Form::role || resolution.owner.kind == Symbol::Kind::type) return true;
  const auto name = last_name(claim.mention.text);
  const bool is_python = resolution.owner.language == Language::python;
  if (is_upper(name[0]) || contains(name, '_') || (is_python && claim.mention.is_called)) return true;
  const Codebase& code = claim.context.code;
  constexpr size_t longest_suffix = 4;
  const Uses uses = code.view<WordIndex>().uses(name);
  if (!(uses & use::definition)) {
    return is_python && !(uses & use::alive) && name == resolution.missing && name.size() > longest_suffix &&
           std::ranges::none_of(name, is_upper);
  }
  const auto namesakes = code.view<Resolver>().resolve(name, {.language = resolution.owner.language}).symbols;
  return std::ranges::any_of(namesakes, [](const Symbol& symbol) {
    return !symbol.parent && symbol.kind != Symbol::Kind::variable && symbol.place &&
           symbol.place.file->role() == Role::product;
  });
}

// A file of settings has each part of the name as a key, with either separator between its words.
bool is_key_of_settings(std::string_view name, const Codebase& code) {
  const auto parts = split(name, ".");
  const auto has_keys = [&](const File* file) {
    const std::string text = is_one_of(suffix_of(file->path()), {".yaml", ".yml", ".toml"})
                                 ? replace_all(file->text().view(), "-", "_")
                                 : "";
    const auto is_key = [&](std::string_view part) {
      return Regex(fmt::format(R"((?m)(^[ \t]*|[\[.]){}[ \t]*[:=.\]])", Regex::escape(part))).is_in(text);
    };
    return !text.empty() && std::ranges::all_of(parts, is_key);
  };
  return parts.size() > 2 && std::ranges::any_of(code.view<WordIndex>().files_with(parts[1], use::any), has_keys);
}

Verdict report(const NameClaim& claim, const Resolution& resolution, const std::optional<Removal>& removal,
               std::string_view meant) {
  const std::string_view text = claim.mention.text;
  auto verdict =
      drifted("`{}` {}", text, removal ? "no longer exists" : "does not exist")
          .because(fmt::format("`{}` has no `{}`", resolution.owner.name, resolution.missing), resolution.owner.place);
  if (removal) verdict.because(*removal);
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
  if (auto excuse = removal ? claim.excuse(*removal, resolution.missing) : claim.excuse())
    return unknown(std::move(*excuse));
  const std::string meant = meant_member(resolution, removal, code);
  if (may_have_another_owner(claim, resolution, removal || (!meant.empty() && claim.mention.form == Form::role)))
    return unknown("its first part may be a variable, or another module");
  if (!removal && claim.mention.form != Form::role && claim.claims.is_illustration(claim.mention))
    return unknown("it is only an illustration");
  if (claim.mention.form != Form::role && is_key_of_settings(claim.mention.text, code))
    return unknown("it is a key of the project's settings");
  if (!removal && meant.empty() && !is_surely_code(claim, resolution))
    return unknown("it may be a key or a file that is named after the package");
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
  const std::string meant = meant_member(resolution, std::nullopt, code);
  // Another case makes another kind of name: `graph` is an object of `Graph`, and `name` is served from `_name`.
  const bool is_twin = lower(replace_all(meant, "_", "")) == lower(replace_all(resolution.missing, "_", ""));
  if (meant.empty() || is_twin || claim.excuse() || may_have_another_owner(claim, resolution, false))
    return std::nullopt;
  return report(claim, resolution, std::nullopt, meant);
}

}  // namespace checkdocs::rules
