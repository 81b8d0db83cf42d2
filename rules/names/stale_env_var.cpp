// An environment variable that the docs name and the code no longer reads.

#include "base/regex.h"
#include "base/spelling.h"
#include "graph/history/history.h"
#include "graph/names/near_misses.h"
#include "graph/project/environment.h"
#include "graph/project/packaging.h"
#include "rules/names/claims.h"
#include "rules/names/typing_errors.h"

namespace checkdocs::rules {
namespace {

// As in f"{prefix}_CACHE_DIR".
bool has_composed_ending(const WordIndex& words, std::string_view name) {
  for (size_t at = name.find('_', 1); at != npos; at = name.find('_', at + 1)) {
    if (words.uses(name.substr(at)) & use::string) return true;
  }
  return false;
}

// Whether the project names its variables with this one's first word, and spells each of them out.
bool has_our_prefix(const Codebase& code, std::string_view name) {
  const std::string prefix = fmt::format("{}_", before(name, "_"));
  const auto& words = code.view<WordIndex>();
  for (size_t at = name.find('_'); at != npos; at = name.find('_', at + 1)) {
    if (words.is_alive(name.substr(0, at + 1))) return false;
  }
  const auto& reads = code.view<Environment>().reads();
  const auto ours =
      std::ranges::count_if(reads, [&](const VariableRead& read) { return read.name.starts_with(prefix); });
  const auto all =
      std::ranges::count_if(reads, [](const VariableRead& read) { return !is_standard_variable(read.name); });
  constexpr int smallest_share = 4;
  return ours >= 2 && smallest_share * ours >= all;
}

// An entry that leaves out the project's prefix, as does the constant that holds the variable's value.
std::optional<Verdict> judge_unprefixed(const NameClaim& claim) {
  const Codebase& code = claim.context.code;
  const std::string& name = claim.mention.text;
  if (claim.mention.role != "envvar" || is_standard_variable(name) || (code.view<WordIndex>().uses(name) & use::string))
    return std::nullopt;
  const auto& reads = code.view<Environment>().reads();
  const auto real = std::ranges::find(reads, name, [](const VariableRead& read) { return after(read.name, "_"); });
  if (real == reads.end() || !contains(name, '_') || claim.excuse()) return std::nullopt;
  return drifted("nothing reads `{}`", name)
      .because(fmt::format("the code reads `{}`", real->name), real->place)
      .replace_with(real->name);
}

// The variable that a name which was never read stands for; empty if it may be another program's.
std::string_view meant_variable(const NameClaim& claim) {
  constexpr size_t long_name = 12;
  const Codebase& code = claim.context.code;
  const std::string& name = claim.mention.text;
  if (name.size() < long_name || !contains(name, '_')) return {};
  const auto& near = code.view<NearMisses>();
  if (const auto real = near.of_name(name, use::environment); !real.empty()) return real;
  const auto real = near.reworded(name, use::environment);
  if (real.empty() || is_standard_variable(name)) return {};
  // `KILN_INSTALL_DIR` is not `KILN_CACHE_DIR`: the word after the prefix is the one that tells.
  const auto [theirs, ours] = std::pair(name_parts(name), name_parts(real));
  const bool is_akin = theirs.size() != ours.size() || theirs[1] == ours[1];
  const bool is_setting = claim.mention.form == Mention::Form::span || claim.mention.is_assigned;
  const bool is_plausible =
      is_akin && is_setting && has_our_prefix(code, name) && !claim.claims.is_illustration(claim.mention);
  return is_plausible && !code.view<History>().removal_of_name(name) ? real : "";
}

struct OwnReads {
  StringSet variables;
};

OwnReads read_own_reads(const File& page) {
  static const Regex read(R"((?:environ\.get\(|getenv\()["'](\w+)["']|environ\[["'](\w+)["']\](?:$|[^ =]| [^=]))");
  OwnReads reads;
  for (const Match& match : read.find_all(page.text().view())) reads.variables.emplace(match[match[1].empty() ? 2 : 1]);
  return reads;
}

// The page's own code reads it, so it is for the reader's program.
bool is_read_by_the_page(const NameClaim& claim) {
  return claim.page.facts(read_own_reads).variables.contains(claim.mention.text);
}

// The page's commands set it and expand it, as they would any variable of the shell.
bool is_the_shells(const NameClaim& claim) {
  const auto text = claim.page.text().view();
  const std::string& name = claim.mention.text;
  return contains(text, name + "=") && (contains(text, "$" + name) || contains(text, "${" + name));
}

// The page speaks of a program that the variable is named after, and which is not this one.
bool is_another_programs(const NameClaim& claim) {
  const Codebase& code = claim.context.code;
  const auto program = before(claim.mention.text, "_");
  const auto is_ours = [&](const std::string& project) { return contains(project, lower(program)); };
  return program != claim.mention.text && find_word(claim.page.text().view(), program) != npos &&
         std::ranges::none_of(code.view<Packaging>().names(), is_ours) && !has_our_prefix(code, claim.mention.text);
}

std::optional<Verdict> judge(const NameClaim& claim) {
  const std::string& name = claim.mention.text;
  // `HTTP_ACCEPT` is a request's header, as WSGI and CGI spell it.
  if (!is_variable_name(name) || name.starts_with("HTTP_")) return std::nullopt;
  const Codebase& code = claim.context.code;
  const auto& environment = code.view<Environment>();
  if (const auto reads = environment.reads_of(name); !reads.empty())
    return verified(reads.front().place, "the code reads it");
  if (auto unprefixed = judge_unprefixed(claim)) return unprefixed;
  const auto& words = code.view<WordIndex>();
  if (words.is_alive(name) || !words.is_complete()) return std::nullopt;

  const auto removal = code.view<History>().removal_of_variable(name);
  // Whoever else reads a standard variable still does, unless the page is about ours and we have just renamed it.
  if (removal && is_standard_variable(name) && (!is_recent(*removal) || removal->successor.empty()))
    return std::nullopt;
  const auto similar = removal ? "" : meant_variable(claim);
  if (!removal && similar.empty()) return std::nullopt;
  if (words.uses(name) & use::comment) return unknown("a comment still names it, so another library may read it");
  if (removal && language_of_path(removal->path) == Language::cmake) return unknown("the build tools may read it");
  if (removal && code.files().role_of(removal->path) == Role::test && claim.page.role() != Role::test &&
      removal->successor.empty()) {
    return unknown("only a test is known to have named it");
  }
  if (removal && may_have_moved_out(*removal, code)) return unknown("its reader may have moved to a submodule");
  if (removal && removal->state > 0 && removal->successor.empty() && !code.files().find(removal->path) &&
      claim.was_edited_with(*removal)) {
    return unknown("it was left on the page when its program went, which may live on elsewhere");
  }
  if (removal && removal->successor.empty() && is_another_programs(claim))
    return unknown("it is named after another program, which may still read it");
  if (is_read_by_the_page(claim) || (!removal && is_the_shells(claim))) return unknown("the page's own code reads it");
  if (removal && !is_recent(*removal) && removal->successor.empty() &&
      claim.was_written_before(*removal, name) == false)
    return unknown("the page took it up after our code had dropped it, so another program may read it");
  const bool was_renamed = removal && !removal->successor.empty() && !name.starts_with(removal->successor);
  if (!was_renamed && (environment.composed_at(name) || has_composed_ending(words, name)))
    return unknown("the code composes names like this one at run time");
  if (auto excuse = claim.excuse()) return unknown(std::move(*excuse));
  if (!removal) {
    auto verdict = drifted("nothing reads `{}`", name)
                       .because(fmt::format("the code reads `{}`", similar), words.place_of(similar));
    // Another word may well make another setting.
    if (is_slip_of(name, similar)) return std::move(verdict).replace_with(std::string(similar));
    return std::move(verdict).fixed_by(fmt::format("Write `{}` if that is meant, or drop the mention", similar));
  }
  auto verdict = drifted("`{}` is no longer read", name).because(*removal);
  if (removal->successor.empty()) return std::move(verdict).fixed_by("Drop the mention: setting it has no effect");
  return std::move(verdict).replace_with(removal->successor);
}

void run(const Context& context, Ledger& ledger) {
  Ledger judged;
  judge_mentions(context, judged, Mention::Kind::name, judge);
  add_typing_errors(context, TypingError::Kind::variable, judged, ledger);
}

}  // namespace

extern const Rule stale_env_var{"stale-env-var", "names", Severity::warning,
                                "An environment variable that nothing reads", run};

}  // namespace checkdocs::rules
