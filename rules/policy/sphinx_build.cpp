// With --sphinx: each warning of the real Sphinx, at its line.
#include "rules/policy/sphinx_build.h"

#include "base/path.h"
#include "base/regex.h"
#include "base/url.h"
#include "graph/probes.h"
#include "graph/site/sites.h"

namespace checkdocs {
namespace {

// The first thing that a message quotes.
std::string_view quoted_in(std::string_view message) {
  static const Regex quoted(R"re((?:^|[\s(])(?:'([^']+)'|"([^"]+)"))re");
  const Match match = quoted.find(message);
  return match[1].empty() ? match[2] : match[1];
}

Place place_of(const Context& context, const Site& site, const BuildWarning& warning) {
  const Files& files = context.docs.files();
  const File* file = files.find(warning.file);
  // Some versions of MyST give `page.md.rst`.
  if (!file) file = files.find(without_suffix(warning.file, ".rst"));
  if (!file) return {site.config, site.config->text().line_span(1)};
  const Text& text = file->text();
  const bool has_line = warning.line > 0 && warning.line <= text.line_count() && file->language() != Language::notebook;
  const auto line = trim(text.line(has_line ? warning.line : 1));
  const auto subject = quoted_in(warning.message);
  const size_t column = subject.empty() ? npos : line.find(subject);
  return {file, text.span_of(column == npos ? line : line.substr(column, subject.size()))};
}

// What this machine or an offline build lacks is no fault of the docs.
std::string why_not_ours(const Site& site, bool is_online, std::string_view message) {
  static const Regex unresolved(
      "undefined label|term not in glossary|reference target not found|unknown (?:keyword|option)|"
      "unknown document: .*:|external .* not found|inventory for external");
  static const Regex missing(R"(No module named '([\w.]+)'|command '([\w-]+)' cannot be run)");
  if (const Match match = missing.find(message)) {
    return fmt::format("parts of the site need `{}`; install it", match[1].empty() ? match[2] : match[1]);
  }
  if (contains(message, "failed to reach any of the inventories")) return "intersphinx could not reach an inventory";
  const bool names_file = contains(message, "'myst'") && (contains(message, '/') || contains(message, ".md"));
  const bool may_be_external = site.has_intersphinx && !is_online && unresolved.is_in(message) && !names_file;
  return may_be_external
             ? "intersphinx was turned off, so names that Sphinx could not resolve are not reported; add --online"
             : "";
}

void judge_site(const Context& context, const Site& site, Ledger& ledger) {
  const SiteBuild build = context.probes->build(context.code, site);
  const std::string section = context.config.section_of("sphinx-build", "policy", site.config->path());
  const bool is_online = context.probes->is_online();
  if (!build.problem.empty()) {
    ledger.not_checked(section.empty() ? "the Sphinx build of " + site.config->path() : section, build.problem);
    return;
  }
  if (site.has_intersphinx && !is_online)
    ledger.not_checked("intersphinx", "it was turned off for the build; add --online");
  if (build.warnings.empty())
    ledger.record({site.config, {}}, site.config->path(), verified({}, "Sphinx builds it cleanly"));
  for (const BuildWarning& warning : build.warnings) {
    if (auto why = why_not_ours(site, is_online, warning.message); !why.empty()) {
      ledger.not_checked("part of the Sphinx build", std::move(why));
      continue;
    }
    const auto quoted = quoted_in(warning.message);
    ledger.record(place_of(context, site, warning), quoted.empty() ? warning.message : quoted,
                  drifted("Sphinx warns: {}", warning.message)
                      .because("`sphinx-build -W --keep-going` fails on it", {site.config, {}})
                      .fixed_by("Correct what the warning names"));
  }
}

void run(const Context& context, Ledger& ledger) {
  if (!context.probes || !context.probes->may_run_sphinx()) {
    const std::string section = context.config.section_of("sphinx-build", "policy", "");
    if (!section.empty()) ledger.not_checked(section, "the Sphinx build needs --sphinx");
    return;
  }
  bool has_site = false;
  for (const Site& site : context.docs.view<Sites>().all()) {
    if (!site.is_sphinx() || !site.config || site.config->role() == Role::test) continue;
    has_site = true;
    judge_site(context, site, ledger);
  }
  if (!has_site) ledger.not_checked("the Sphinx build", "the repository has no conf.py");
}

}  // namespace

bool repeats_own_finding(const Judgement& warning, const Judgement& other) {
  if (warning.place.file != other.place.file) return false;
  const std::string message = lower(warning.verdict.message);
  if (contains(message, "isn't included in any toctree")) return other.subject == other.place.file->path();
  // Sphinx rewrites a path, and puts a warning at the start of its paragraph or directive, so only the name compares.
  const Url url = split_url(other.subject);
  const auto is_named = [&](std::string_view name) {
    const std::string word = lower(percent_decode(name));
    return word.size() > 2 ? find_word(message, word) != npos : !word.empty() && contains(message, "'" + word + "'");
  };
  return other.subject != other.place.file->path() &&
         (is_named(url.fragment) || is_named(name_of(url.path)) || is_named(stem_of(url.path)));
}

namespace rules {
extern const Rule sphinx_build{.id = "sphinx-build",
                               .family = "policy",
                               .severity = Severity::warning,
                               .summary = "The real Sphinx build gives a warning (with --sphinx)",
                               .run = run};
}  // namespace rules

}  // namespace checkdocs
