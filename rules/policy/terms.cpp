#include "rules/policy/terms.h"

#include "config/policy.h"
#include "graph/policy/config_files.h"

namespace checkdocs {

bool is_dormant(std::string_view section, const Context& context) {
  const auto* needs = lookup(context.config.policy->section_needs, section);
  return needs && context.docs.files().matching(*needs).empty();
}

Verdict under(const Term& term, const Context& context, Verdict verdict) {
  if (verdict.outcome != Verdict::Outcome::drifted) return verdict;
  if (is_dormant(term.section, context)) return unknown("the repository lacks what its section needs");
  if (!term.section.empty()) verdict.section = term.section;
  if (!verdict.severity) verdict.severity = term.severity;
  if (!term.fix.empty()) verdict.fix = term.fix;
  verdict.only_if_new = verdict.only_if_new || term.only_new;
  if (term.why.empty() && !verdict.evidence.empty()) return verdict;

  // Reports link evidence into the repository, which does not hold a profile.
  const Place place =
      term.origin.file->is_in_repository ? context.docs.view<ConfigFiles>().place_of(term.origin) : Place();
  const auto asks = [&] {
    return fmt::format("line {} of {} asks for this", term.origin.file->text.line_of(term.origin.span.begin),
                       term.origin.file->name);
  };
  return std::move(verdict).because(term.why.empty() ? asks() : term.why, place);
}

}  // namespace checkdocs
