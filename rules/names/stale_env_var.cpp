// An environment variable that the docs name and the code no longer reads.

#include "graph/history/history.h"
#include "graph/names/near_misses.h"
#include "graph/project/environment.h"
#include "rules/names/claims.h"

namespace checkdocs::rules {
namespace {

// As in f"{prefix}_CACHE_DIR".
bool has_composed_ending(const WordIndex& words, std::string_view name) {
  for (size_t at = name.find('_', 1); at != npos; at = name.find('_', at + 1)) {
    if (words.uses(name.substr(at)) & use::string) return true;
  }
  return false;
}

std::optional<Verdict> judge(const NameClaim& claim) {
  const std::string& name = claim.mention.text;
  // `HTTP_ACCEPT` is a request's header, as WSGI and CGI spell it.
  if (!is_variable_name(name) || name.starts_with("HTTP_")) return std::nullopt;
  const Codebase& code = claim.context.code;
  const auto& environment = code.view<Environment>();
  if (const auto reads = environment.reads_of(name); !reads.empty())
    return verified(reads.front().place, "the code reads it");
  const auto& words = code.view<WordIndex>();
  if (words.is_alive(name) || is_standard_variable(name) || !words.is_complete()) return std::nullopt;

  const auto removal = code.view<History>().removal_of_variable(name);
  const auto similar = removal ? "" : code.view<NearMisses>().of_name(name, use::environment);
  if (!removal && similar.empty()) return std::nullopt;
  if (words.uses(name) & use::comment) return unknown("a comment still names it, so another library may read it");
  if (removal && language_of_path(removal->path) == Language::cmake) return unknown("the build tools may read it");
  const bool was_renamed = removal && !removal->successor.empty() && !name.starts_with(removal->successor);
  if (!was_renamed && (environment.composed_at(name) || has_composed_ending(words, name)))
    return unknown("the code composes names like this one at run time");
  if (auto excuse = claim.excuse()) return unknown(std::move(*excuse));
  if (!removal) {
    return drifted("nothing reads `{}`", name)
        .because(fmt::format("the code reads `{}`", similar), words.place_of(similar))
        .replace_with(std::string(similar));
  }
  auto verdict = drifted("`{}` is no longer read", name).because(*removal);
  if (removal->successor.empty()) return std::move(verdict).fixed_by("Drop the mention: setting it has no effect");
  return std::move(verdict).replace_with(removal->successor);
}

void run(const Context& context, Ledger& ledger) { judge_mentions(context, ledger, Mention::Kind::name, judge); }

}  // namespace

extern const Rule stale_env_var{"stale-env-var", "names", Severity::warning,
                                "An environment variable that nothing reads", run};

}  // namespace checkdocs::rules
