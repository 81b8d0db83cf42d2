// The rows of a support table that a config describes, and what its sets say of their ops.
#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "config/support_spec.h"
#include "graph/policy/sets.h"
#include "prose/document.h"

namespace checkdocs {

struct SupportRow {
  Place place;                                              // of its first op
  std::string subject;                                      // that op, as the page spells it
  std::vector<std::string> ops;                             // bare names
  std::string heading;                                      // the group row above it, or else the page's heading
  std::vector<std::pair<std::string, const Block*>> cells;  // by header, in lower case

  const Block* cell(std::string_view header) const;
  std::string_view text(std::string_view header) const;
};

std::vector<SupportRow> read_support_rows(const Docs& docs, const SupportTableSpec& spec);

class SupportFacts {
 public:
  SupportFacts(const Docs& docs, const SupportTableSpec& spec);

  const std::vector<SupportRow>& rows() const { return rows_; }
  // The bare name under which the table would list a set's member: after its alias, and without the underscore of an
  // in-place form that has no row of its own.
  std::string row_name(std::string_view op) const;
  const SupportRow* row_of(std::string_view op) const;
  // Where a set has one of a row's ops, or null.
  const Member* find(std::string_view set, const SupportRow& row) const;

 private:
  const Sets& sets_;
  const SupportTableSpec& spec_;
  std::vector<SupportRow> rows_;
  StringMap<size_t> row_by_op_;
  LazyMap<StringMap<const Member*>> members_;  // of each set, by row name
};

}  // namespace checkdocs
