// A function, class, member or constant that the docs name and the code does not have.

#include "base/parallel.h"
#include "base/spelling.h"
#include "code/literals.h"
#include "graph/history/history.h"
#include "graph/kernels/ops.h"
#include "graph/names/docstring_text.h"
#include "graph/names/moved_modules.h"
#include "graph/names/scopes.h"
#include "graph/resolver/modules.h"
#include "graph/word_index.h"
#include "rules/names/homes.h"
#include "rules/names/lone_names.h"
#include "rules/names/members.h"
#include "rules/names/typing_errors.h"

namespace checkdocs::rules {
namespace {

using Form = Mention::Form;

Scope scope_of(const NameClaim& claim) {
  const auto& [mention, claims, page, context] = claim;
  if (!is_doc(page.language())) return {.language = page.language(), .is_suffix = mention.is_suffix};
  const bool is_cpp =
      mention.role.starts_with("cpp:") || mention.role.starts_with("c:") || contains(mention.text, "::");
  Scope scope =
      context.docs.view<Scopes>().at(page, claims.block_of(mention), is_cpp ? Language::cpp : Language::other);
  scope.is_suffix = mention.is_suffix;
  return scope;
}

// `reader.GetError()`: a call on some variable, which the page already made when our method of that name went.
bool calls_removed_method(const NameClaim& claim, std::string_view name) {
  const Codebase& code = claim.context.code;
  const auto head = before(claim.mention.text, ".");
  if (!is_identifier(head) || !is_lower(head[0]) || claim.context.docs.view<Scopes>().aliases().contains(head))
    return false;
  const auto removal = code.view<History>().removal_of_name(name);
  if (!removal || (removal->successor.empty() && !(claim.mention.is_called && is_recent(*removal)))) return false;
  const auto imports_it = [&](const File* file) {
    return contains(file->text().view(), fmt::format("import {}", head));
  };
  return !imports_it(&claim.page) && std::ranges::none_of(code.view<WordIndex>().files_with(head), imports_it) &&
         claim.was_written_before(*removal, name).value_or(false);
}

// An open owner of ours may gain names as the program runs, but hardly one that it gave up and that no code spells.
bool is_gone_from_open_owner(const Resolution& resolution, std::string_view name, const Codebase& code) {
  if (!resolution.owner.place || resolution.missing != name) return false;
  if (resolution.owner.kind != Symbol::Kind::type) return true;
  // What a class merely stops overriding, its base still has.
  const auto removal = code.view<History>().removal_of_name(name);
  return removal && !removal->successor.empty();
}

// The `Class` of `ns::Class::member`, if the namespace is ours and no code spells it.
std::string_view unknown_middle(const NameClaim& claim) {
  const auto parts = split(claim.mention.text, "::");
  const Codebase& code = claim.context.code;
  const bool is_unknown =
      parts.size() > 2 && claim.mention.form < Form::word && !code.view<WordIndex>().is_alive(parts[parts.size() - 2]);
  return is_unknown && code.view<Resolver>().resolve(parts.front(), {.language = Language::cpp}).found()
             ? parts[parts.size() - 2]
             : "";
}

// Without markup, only a name's shape can say that it is code: `Class::member` in prose, or the whole path of a class
// in prose, a string or a file of settings.
bool is_spelled_out(const NameClaim& claim) {
  const std::string_view text = claim.mention.text;
  const Block& block = claim.claims.block_of(claim.mention);
  if (claim.page.language() == Language::svg || block.kind == Block::Kind::heading) return false;
  if (contains(text, "::"))
    return block.is_prose() && claim.mention.form == Form::word &&
           is_upper(after_last(before_last(text, "::"), "::").front());
  const bool is_settings = is_one_of(block.name, {"yaml", "yml", "toml", "json", "ini", "cfg"});
  const auto name = last_name(text);
  const auto lead = claim.claims.lead(claim.mention);
  const bool is_word = claim.mention.form == Form::word;
  const bool is_shaped = is_upper(name[0]) ? !is_variable_name(name) : is_word && name_parts(name).size() > 2;
  return (is_settings || is_word || lead.ends_with('"') || lead.ends_with('\'')) && std::ranges::count(text, '.') > 1 &&
         is_shaped && claim.context.code.view<PythonModules>().is_ours(before(text, "."));
}

// As a last part outside a `mod` role, the word may be any attribute.
std::optional<Verdict> judge_moved_module(const NameClaim& claim) {
  const Mention& mention = claim.mention;
  const auto moved = moved_module_in(mention.text, claim.context.code);
  if (!moved || (moved->part == last_name(mention.text) && !mention.role.ends_with("mod"))) return std::nullopt;
  if (auto excuse = claim.excuse()) return unknown(std::move(*excuse));
  return claim.suggest(drifted("`{}` no longer exists", mention.text).because(moved->removal), {}, {});
}

std::optional<Verdict> judge(const NameClaim& claim) {
  const Mention& mention = claim.mention;
  const Codebase& code = claim.context.code;
  const auto name = last_name(mention.text);
  const bool is_lone = name.size() == mention.text.size();
  if (mention.role == "envvar") return std::nullopt;
  if (is_lone && mention.form == Form::span) {
    if (auto moved = judge_stated_home(claim)) return moved;
  }
  if (is_lone && mention.form != Form::role) return judge_lone_name(claim, name);
  // What code calls by a dotted name may be any variable; following those is `broken-example`'s job.
  const bool is_alive = code.view<WordIndex>().is_alive(name);
  const bool is_marked = mention.form < Form::word || is_spelled_out(claim);
  if (!is_marked && is_alive) return std::nullopt;
  if (contains(mention.text, "::") && is_lower(name[0]) &&
      code.view<Ops>().owns_namespace(before_last(mention.text, "::"))) {
    return std::nullopt;
  }

  const auto resolution = code.view<Resolver>().resolve(mention.text, scope_of(claim));
  if (resolution.found()) return verified(resolution.symbols.empty() ? Place() : resolution.symbols.front().place);
  if (is_marked && resolution.absent()) return judge_absent_member(claim, resolution);
  if (auto slip = is_marked ? judge_misspelled_member(claim, resolution) : std::nullopt) return slip;
  if (auto slip = is_marked && !is_lone ? judge_misspelled_owner(claim) : std::nullopt) return slip;
  if (auto moved = is_marked && !is_lone ? judge_moved_module(claim) : std::nullopt) return moved;
  if (const auto part = unknown_middle(claim); !part.empty()) return judge_lone_name(claim, part);
  // A package may bind a submodule's name to `None` where its import fails; the docs mean the submodule.
  if (!is_alive && !is_lone && code.view<Resolver>().import(before_last(mention.text, ".")).found())
    return judge_lone_name(claim, name);
  const bool stands_alone =
      is_lone || resolution.absent() || (!is_alive && is_marked && before_last(mention.text, ".") == "self") ||
      (!is_alive && (is_gone_from_open_owner(resolution, name, code) || calls_removed_method(claim, name)));
  return stands_alone ? judge_lone_name(claim, name) : unknown(resolution.why);
}

std::optional<Verdict> judge_in_docstring(const NameClaim& claim) {
  const Mention& mention = claim.mention;
  const bool is_claim = claim.page.language() == Language::cpp
                            ? contains(mention.text, "::") && mention.form != Form::code
                            : mention.form <= Form::role;
  return is_claim && is_suspect_name(mention.text, claim.context.code) ? judge(claim) : std::nullopt;
}

void run(const Context& context, Ledger& ledger) {
  Ledger judged;
  judge_mentions(context, judged, Mention::Kind::name, judge);
  const auto& files = context.code.files().all();
  parallel_for(files.size(), [&](size_t index) {
    const File& file = *files[index];
    if (file.role() != Role::product || !context.wants(file)) return;
    const Document docstrings = read_suspect_docstrings(file, context.code);
    if (docstrings.blocks.empty()) return;
    judge_mentions(context, judged, Mention::Kind::name, judge_in_docstring, file, {file.path(), docstrings});
  });
  add_typing_errors(context, TypingError::Kind::name, judged, ledger);
}

}  // namespace

extern const Rule stale_symbol{"stale-symbol", "names", Severity::warning, "A name that the code does not have", run};

}  // namespace checkdocs::rules
