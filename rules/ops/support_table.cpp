#include "rules/ops/support_table.h"

#include "base/glob.h"
#include "code/op_name.h"
#include "config/policy.h"
#include "graph/kernels/support_rows.h"
#include "graph/policy/set_sources.h"
#include "graph/word_index.h"
#include "prose/support_claims.h"
#include "rules/policy/terms.h"

namespace checkdocs {
namespace {

using Column = SupportTableSpec::Column;

bool says_no(std::string_view cell) {
  return is_one_of(lower(cell), {"", "n", "no", "n/a", "none", "false", "-", "–", "—", "❌", "✗", "✘", "✖"});
}

bool means(std::string_view cell, std::string_view value) {
  return lower(cell) == lower(value) || (says_yes(cell) && says_yes(value)) || (says_no(cell) && says_no(value));
}

std::string quoted(std::string_view cell) { return cell.empty() ? "blank" : fmt::format("\"{}\"", cell); }

class Table {
 public:
  Table(const Context& context, const SupportTableSpec& spec) : spec(spec), facts(context.docs, spec) {}

  const Member* first_in(const std::vector<std::string>& sets, const SupportRow& row) const {
    for (const auto& set : sets) {
      if (const Member* member = facts.find(set, row)) return member;
    }
    return nullptr;
  }

  // How a row fails a condition, in words that follow its op; empty if it holds.
  std::string breach(const RowCondition& condition, const SupportRow& row) const {
    for (const auto& set : condition.all) {
      if (!facts.find(set, row)) return fmt::format("is not in the set `{}`", set);
    }
    if (!condition.any.empty() && !first_in(condition.any, row)) {
      return fmt::format("is not in the set `{}`", join(condition.any, "` or `"));
    }
    for (const auto& set : condition.none) {
      if (facts.find(set, row)) return fmt::format("is in the set `{}`", set);
    }
    const auto note = row.text(spec.note_column);
    if (condition.note && !condition.note->is_in(note))
      return note.empty() ? "has no note" : "has the note " + quoted(note);
    if (condition.heading && !condition.heading->is_in(row.heading)) return "stands under " + quoted(row.heading);
    for (const auto& [header, value] : condition.cells) {
      if (!means(row.text(header), value)) return fmt::format("has {} {}", header, quoted(row.text(header)));
    }
    return {};
  }

  // Adds why a condition holds of a row.
  Verdict with_grounds(Verdict verdict, const RowCondition& condition, const SupportRow& row) const {
    for (const auto* sets : {&condition.all, &condition.any}) {
      for (const auto& set : *sets) {
        if (const Member* member = facts.find(set, row)) verdict.because(cite(*member, set), member->place);
      }
    }
    if (!condition.none.empty()) {
      verdict.because(fmt::format("it is not in the set `{}`", join(condition.none, "` or `")));
    }
    if (condition.note) verdict.because("its note is " + quoted(row.text(spec.note_column)), row.place);
    return verdict;
  }

  static std::string cite(const Member& member, std::string_view set) {
    const std::string by = member.group.empty() ? "" : fmt::format(", through `{}`", member.group);
    return fmt::format("`{}` is in the set `{}`{}", member.name, set, by);
  }

  bool claims_support(const SupportRow& row) const {
    return std::ranges::any_of(spec.columns, [&](const Column& column) { return says_yes(row.text(column.header)); });
  }

  const SupportTableSpec& spec;
  SupportFacts facts;
};

// "Eager only" merely repeats the cells; a note that says more about a column is the author's reason.
bool explains(std::string_view note, std::string_view header) {
  static const Regex restatement(R"(\w+ only)");
  return find_word(restatement.replace_all(lower(note), ""), lower(header)) != npos;
}

bool is_known_value(std::string_view cell, const Column& column) {
  const auto gives_it = [&](const auto& one) { return one.value && means(cell, *one.value); };
  return says_yes(cell) || says_no(cell) || std::ranges::any_of(column.cases, gives_it);
}

Verdict judge_cell(const Table& table, const SupportRow& row, const Column& column) {
  const auto decides = [&](const auto& one) { return table.breach(one.condition, row).empty(); };
  const auto found = std::ranges::find_if(column.cases, decides);
  const auto value = found == column.cases.end() ? std::nullopt : found->value;
  if (!value) return unknown(fmt::format("the code does not decide its {} cell", column.header));

  const auto cell = row.text(column.header);
  if (means(cell, *value)) {
    const Member* ground =
        table.first_in(found->condition.all.empty() ? found->condition.any : found->condition.all, row);
    return verified(ground ? ground->place : Place(), fmt::format("{} is rightly {}", column.header, quoted(cell)));
  }
  if (!is_known_value(cell, column)) return unknown(fmt::format("its {} cell is neither yes nor no", column.header));

  Verdict verdict =
      drifted("{} is {} for `{}`, and should be {}", column.header, quoted(cell), row.subject, quoted(*value))
          .fixed_by(value->empty() ? fmt::format("Clear the {} cell", column.header)
                                   : fmt::format("Write {} under {}", quoted(*value), column.header));
  verdict.severity = found->severity;
  if (!verdict.severity && says_no(cell))
    verdict.severity = std::min(Severity::warning, table.spec.term.severity.value_or(Severity::warning));
  if (explains(row.text(table.spec.note_column), column.header)) verdict.severity = Severity::info;
  return table.with_grounds(std::move(verdict), found->condition, row);
}

void judge_row(const Table& table, const SupportRow& row, const Context& context, Ledger& ledger) {
  for (const Column& column : table.spec.columns) {
    if (!row.cell(column.header)) continue;
    ledger.record(row.place, row.subject, under(table.spec.term, context, judge_cell(table, row, column)));
  }
  for (const auto& rule : table.spec.row_rules) {
    const std::string breach = table.breach(rule.when, row).empty() ? table.breach(rule.then, row) : "";
    if (breach.empty()) continue;
    Verdict verdict = drifted("`{}` {}", row.subject, breach).fixed_by("Correct its row");
    verdict.severity = rule.term.severity.value_or(Severity::warning);
    ledger.record(row.place, row.subject,
                  under(rule.term, context, table.with_grounds(std::move(verdict), rule.when, row)));
  }
}

// The table's severity is for its cells; the other rules keep their own.
Verdict in_table(const Table& table, Verdict verdict) {
  verdict.section = table.spec.term.section;
  verdict.only_if_new = table.spec.term.only_new;
  return verdict;
}

// By any of its names: `linalg_norm` is called as `norm`.
bool is_used(const Table& table, const SupportRow& row, const Context& context, bool (*counts)(const File&)) {
  auto names = row.ops;
  names.emplace_back(after_last(row.subject, "."));
  for (const auto& [in_code, in_table] : table.spec.aliases) {
    if (holds(row.ops, in_table)) names.push_back(in_code);
  }
  const auto& words = context.code.view<WordIndex>();
  return !words.is_complete() || std::ranges::any_of(names, [&](const std::string& op) {
    return std::ranges::any_of(words.files_with(op), [&](const File* file) { return counts(*file); });
  });
}

bool is_test(const File& file) { return file.role() == Role::test; }
bool is_test_or_product(const File& file) { return is_test(file) || file.role() == Role::product; }

bool is_gone(const Table& table, const SupportRow& row, const Context& context) {
  return !table.spec.needs_row.empty() && !table.first_in(table.spec.needs_row, row) &&
         !is_used(table, row, context, is_test_or_product);
}

// For verdicts that stand in the table.
template <typename Judge>
void each_table(const Context& context, const Judge& judge) {
  for (const auto& spec : context.config.policy->support_tables) {
    if (std::ranges::none_of(context.pages, [&](const File* page) { return spec.files.selects(page->path()); }))
      continue;
    const Table table(context, spec);
    if (!table.facts.rows().empty()) judge(table);
  }
}

}  // namespace

bool has_support_table(const Config& config, const File& page) {
  return std::ranges::any_of(config.policy->support_tables,
                             [&](const SupportTableSpec& spec) { return spec.files.selects(page.path()); });
}

void judge_support_tables(const Context& context, Ledger& ledger) {
  each_table(context, [&](const Table& table) {
    for (const SupportRow& row : table.facts.rows()) {
      if (!table.claims_support(row) || !is_gone(table, row, context)) judge_row(table, row, context, ledger);
    }
  });
}

void judge_stale_rows(const Context& context, Ledger& ledger) {
  each_table(context, [&](const Table& table) {
    for (const SupportRow& row : table.facts.rows()) {
      if (!table.claims_support(row) || !is_gone(table, row, context)) continue;
      ledger.record(
          row.place, row.subject,
          in_table(table, drifted("`{}` is listed as supported, and the code knows nothing of it", row.subject)
                              .because("nothing registers it, and neither the source nor a test names it")
                              .fixed_by("Remove its row, or correct the name")));
    }
  });
}

void judge_untested_rows(const Context& context, Ledger& ledger) {
  each_table(context, [&](const Table& table) {
    if (table.spec.tested.empty()) return;
    const auto failing = failing_harness_ops(context.code);
    for (const SupportRow& row : table.facts.rows()) {
      if (!table.claims_support(row) || is_gone(table, row, context)) continue;
      const auto failure =
          std::ranges::find_if(failing, [&](const Member& op) { return table.facts.row_of(op.name) == &row; });
      Verdict verdict = drifted("`{}` is listed as supported, and no test backs it", row.subject)
                            .fixed_by("Add a test that passes, or take the claim out");
      if (const Member* test = table.first_in(table.spec.tested, row)) {
        verdict = verified(test->place);
      } else if (failure != failing.end()) {
        verdict.because(fmt::format("`{}` is skipped or expected to fail", failure->group), failure->place);
      } else if (is_used(table, row, context, is_test)) {
        verdict = unknown("tests use it, though none is a test of it");
      } else {
        verdict.because("no test names it");
      }
      ledger.record(row.place, row.subject, in_table(table, std::move(verdict)));
    }
  });
}

void judge_missing_rows(const Context& context, Ledger& ledger) {
  for (const auto& spec : context.config.policy->support_tables) {
    const Table table(context, spec);
    if (table.facts.rows().empty()) continue;
    const Place start = table.facts.rows().front().place;
    const auto is_wanted = [&](const Member& one) { return context.wants(*(one.place ? one.place : start).file); };
    const auto has_wanted = [&](const std::string& set) {
      return std::ranges::any_of(context.docs.view<Sets>().members(set), is_wanted);
    };
    if (std::ranges::none_of(table.spec.needs_row, has_wanted)) continue;
    StringSet seen;
    for (const auto& set : table.spec.needs_row) {
      for (const Member& member : context.docs.view<Sets>().members(set)) {
        const OpName op = read_called_op(member.name);
        const auto& exempt = table.spec.needs_no_row;
        if (op.name.empty() || globs_select(exempt, op.name) || globs_select(exempt, op.packet())) continue;
        if (table.facts.row_of(member.name) || !seen.insert(table.facts.row_name(member.name)).second) continue;

        const std::string subject = contains(member.name, "::") ? op.packet() : member.name;
        ledger.record(member.place ? member.place : start, subject,
                      in_table(table, drifted("`{}` has no row in the support table", subject)
                                          .because(Table::cite(member, set), member.place)
                                          .because("the table starts here", start)
                                          .fixed_by("Add a row for it to " + start.file->path())));
      }
    }
  }
}

}  // namespace checkdocs
