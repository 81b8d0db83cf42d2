// An entry of the config that matches nothing, and so checks nothing: that is how audits rot.
#include "base/key_path.h"
#include "base/path.h"
#include "config/policy.h"
#include "graph/kernels/support_rows.h"
#include "graph/policy/config_files.h"
#include "graph/policy/set_sources.h"
#include "graph/resolver/resolver.h"
#include "rules/policy/membership.h"
#include "rules/policy/terms.h"

namespace checkdocs {
namespace {

class Auditor {
 public:
  Auditor(const Context& context, Ledger& ledger) : context_(context), ledger_(ledger) {}

  // Reports what follows under a term's section, so that this does not look clean. False if the term is excused.
  bool enter(const Term& term) {
    section_ = term.section;
    return !term.is_optional && !is_dormant(term.section, context_);
  }

  // Whether there is a file to go on with.
  bool check_files(const Origin& origin, const FileChoice& choice) {
    if (!wants(origin)) return false;
    if (choice.globs.empty() || !chosen_files(context_.docs.files(), choice).empty()) return true;
    const std::string& glob = choice.globs.front();
    const auto covers_it = [&](const std::string& lost) { return is_within(glob, lost); };
    if (!context_.docs.files().is_out_of_sight(glob) && std::ranges::none_of(lost_, covers_it)) {
      lost_.push_back(glob);
      report(origin, glob, fmt::format("no file matches `{}`", join(choice.globs, "`, `")));
    }
    return false;
  }
  bool check_files(const Term& term, const FileChoice& choice) {
    return enter(term) && check_files(term.origin, choice);
  }

  void check_set(const SetSpec& spec) {
    for (const SetSource& source : spec.sources) {
      // A set that is made from others is as good as they are.
      const bool is_derived = source.kind == SetSource::Kind::from || source.kind == SetSource::Kind::files_of;
      if (source.is_optional || is_derived || source.kind == SetSource::Kind::names || !wants(source.origin)) continue;
      const Set set = find_set(context_, source);
      if (!set.is_empty() || !set.missing_link.empty() || !are_all_read(set.files)) continue;
      if (source.repository.empty() && !check_files(source.origin, source.files)) continue;
      const std::string subject = spec.name.empty() ? first_value(source) : spec.name;
      report(source.origin, subject, fmt::format("this source of `{}` finds no names", subject));
    }
  }

  void check_keys(const KeyExpectation& expectation) const {
    const auto files = chosen_files(context_.docs.files(), expectation.files);
    for (const auto& path : expectation.keys) {
      const auto has_path = [&](const File* file) { return !follow_key_path(file->data().root, path).empty(); };
      if (std::ranges::none_of(files, has_path) && are_all_read(files)) {
        report(expectation.term.origin, path, fmt::format("no file has the key `{}`", path));
      }
    }
  }

  void check_table(const SupportTableSpec& spec) const {
    const auto rows = read_support_rows(context_.docs, spec);
    if (rows.empty() && are_all_read(chosen_files(context_.docs.files(), spec.files))) {
      report(spec.term.origin, spec.op_column, fmt::format("no table lists ops under `{}`", spec.op_column));
    }
    for (const auto& column : spec.columns) {
      const auto has_column = [&](const SupportRow& row) { return row.cell(column.header) != nullptr; };
      if (!rows.empty() && std::ranges::none_of(rows, has_column)) {
        report(column.origin, column.header, fmt::format("the table has no column `{}`", column.header));
      }
    }
  }

  void check_module(const std::string& name, const Origin& origin) const {
    const auto alias = std::ranges::find(context_.config.modules, name, &ModuleAlias::name);
    const auto exists = [&](const std::string& target) {
      return context_.code.view<Resolver>().resolve(target).found();
    };
    if (std::ranges::none_of(alias->targets, exists)) {
      report(origin, name, fmt::format("the code has nothing that `{}` is said to stand for", name));
    }
  }

  void report(const Origin& origin, std::string_view subject, std::string_view message) const {
    ledger_.record(context_.docs.view<ConfigFiles>().place_of(origin), subject,
                   drifted("{}", message)
                       .because(fmt::format("so this entry of {} checks nothing", origin.file->name))
                       .fixed_by("Point it at where the thing is now, or remove it")
                       .in_section(section_));
  }

 private:
  bool wants(const Origin& origin) const {
    return context_.wants(*context_.docs.view<ConfigFiles>().place_of(origin).file);
  }
  static bool are_all_read(const std::vector<const File*>& files) {
    return std::ranges::all_of(files, [](const File* file) { return file->problem().empty(); });
  }
  static std::string first_value(const SetSource& source) {
    if (!source.title.empty()) return source.title;
    if (!source.values.empty() && !source.pattern) return source.values.front();
    return source.files.globs.empty() ? "set" : source.files.globs.front();
  }

  const Context& context_;
  Ledger& ledger_;
  std::string section_;
  std::vector<std::string> lost_;  // many entries may miss one file, which is one fault
};

void check_sets(const Policy& policy, Auditor& auditor) {
  for (const auto& [name, set] : policy.sets) auditor.check_set(set);
  for (const auto& comparison : policy.comparisons) {
    if (!auditor.enter(comparison.term)) continue;
    auditor.check_set(comparison.every);
    auditor.check_set(comparison.is_in);
  }
  for (const auto& listing : policy.listings) {
    if (auditor.check_files(listing.term, listing.files)) auditor.check_set(listing.set);
  }
  for (const auto& keyword : policy.keywords) {
    if (auditor.check_files(keyword.term, keyword.files)) auditor.check_set(keyword.accepts);
  }
  for (const auto& mapping : policy.graph.mappings) auditor.check_set(mapping.set);
  for (const auto& rule : policy.evidence_rules) {
    if (auditor.check_files(rule.term, rule.choice.files) && rule.ops) auditor.check_set(*rule.ops);
  }
}

void run(const Context& context, Ledger& ledger) {
  const Policy& policy = *context.config.policy;
  for (const auto& section : context.config.sections) {
    if (!is_dormant(section, context)) continue;
    ledger.not_checked(section, "the repository has no " + join(policy.section_needs.at(section), " or "));
  }

  Auditor auditor(context, ledger);
  for (const auto& expected : policy.expected_files) auditor.check_files(expected.origin, {expected.globs});
  for (const auto& [name, origin] : policy.module_origins) auditor.check_module(name, origin);
  const auto& harness = policy.harness;
  if (harness && auditor.check_files(harness->origin, harness->files) && !is_harness_in_use(context.code)) {
    auditor.report(harness->origin, harness->check, fmt::format("no test gives an op to `{}`", harness->check));
  }
  check_sets(policy, auditor);
  for (const auto& rule : policy.test_rules) auditor.check_files(rule.term, rule.choice.files);
  for (const auto& rule : policy.text_rules) auditor.check_files(rule.term, rule.files);
  for (const auto& expectation : policy.expectations) {
    if (auditor.check_files(expectation.term, expectation.files)) auditor.check_keys(expectation);
  }
  for (const auto& table : policy.support_tables) {
    if (auditor.check_files(table.term, table.files)) auditor.check_table(table);
  }
}

}  // namespace

namespace rules {
extern const Rule unmatched_config{
    .id = "unmatched-config", .family = "upkeep", .summary = "An entry of the config that matches nothing", .run = run};
}

}  // namespace checkdocs
