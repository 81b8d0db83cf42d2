#include "config/support_spec.h"

#include "config/setting.h"

namespace checkdocs {
namespace {

RowCondition read_condition(const Setting& entry, const NamedSets& sets, std::vector<std::string> other_keys = {}) {
  other_keys.insert(other_keys.end(), {"all", "any", "none", "note", "heading", "cells"});
  entry.allow_keys(other_keys);
  return {.all = read_set_names(entry["all"], sets),
          .any = read_set_names(entry["any"], sets),
          .none = read_set_names(entry["none"], sets),
          .note = entry["note"].regex(),
          .heading = entry["heading"].regex(),
          .cells = read_pairs(entry["cells"])};
}

SupportTableSpec::Case read_case(const Setting& entry, const NamedSets& sets) {
  SupportTableSpec::Case result{.condition = read_condition(entry, sets, {"value", "unknown", "severity"}),
                                .severity = entry["severity"].severity()};
  if (entry["unknown"].flag() == static_cast<bool>(entry["value"])) {
    entry.fail("give a case either a `value` or `unknown = true`");
  }
  if (entry["value"]) result.value = entry["value"].text();
  return result;
}

}  // namespace

SupportTableSpec read_support_table(const Setting& entry, const NamedSets& sets) {
  SupportTableSpec table{.term = read_term(entry, {"files", "except-files", "op-column", "note-column", "aliases",
                                                   "needs-row", "needs-no-row", "tested", "columns", "row"}),
                         .files = read_file_choice(entry),
                         .op_column = entry.required("op-column").text(),
                         .note_column = entry["note-column"].text(),
                         .aliases = read_pairs(entry["aliases"]),
                         .needs_row = read_set_names(entry["needs-row"], sets),
                         .needs_no_row = entry["needs-no-row"].texts(),
                         .tested = read_set_names(entry["tested"], sets)};
  entry.required("files");
  for (const Setting& column : entry["columns"].members()) {
    auto& cases = table.columns.emplace_back(SupportTableSpec::Column{column.key(), column.origin()}).cases;
    for (const Setting& item : column.items()) cases.push_back(read_case(item, sets));
  }
  for (const Setting& rule : entry["row"].items()) {
    Term term = read_term(rule, {"when", "then"});
    if (term.section.empty()) term.section = table.term.section;
    term.only_new = term.only_new || table.term.only_new;
    table.row_rules.push_back(
        {std::move(term), read_condition(rule.required("when"), sets), read_condition(rule.required("then"), sets)});
  }
  return table;
}

HarnessSpec read_harness(const Setting& entry) {
  entry.allow_keys({"files", "except-files", "check", "table", "ops-key", "cases-key", "failing-key"});
  entry.required("files");
  return {.origin = entry.origin(),
          .files = read_file_choice(entry),
          .check = entry.required("check").text(),
          .table = entry["table"].text(),
          .ops_key = entry["ops-key"].text(),
          .cases_key = entry["cases-key"].text(),
          .failing_key = entry["failing-key"].text()};
}

}  // namespace checkdocs
