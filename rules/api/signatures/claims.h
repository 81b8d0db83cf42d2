// The places in which docs give a signature, one function for each.
#pragma once

#include <optional>
#include <string_view>
#include <vector>

#include "graph/names/api_reference.h"
#include "rules/api/signatures/faults.h"
#include "rules/rule.h"

namespace checkdocs::rules {

struct PageJudge {
  const Context& context;
  const File& page;
  Ledger& ledger;

  const Resolver& resolver() const { return context.code.view<Resolver>(); }
  bool is_about_the_present(const Block& block, size_t offset = 0) const;
  // A page whose examples are all in a language that we do not read describes a port, with the same names as ours.
  bool describes_a_port() const;
  // Records the outcome of comparing a signature that stands in `text`. Unless `is_sure`, a fault is only a warning.
  void record(const Comparison& comparison, std::string_view callee, const Excerpt& text, Span name,
              bool is_sure) const;
};

// Directives, autodoc and Breathe targets, headings, and list and table entries.
void judge_entries(const PageJudge& judge);
// `def` lines and C++ declarations in fences.
void judge_fenced_definitions(const PageJudge& judge);
// Lists and tables of parameters under a heading that names a function.
void judge_parameter_sections(const PageJudge& judge);
// Docstrings and Doxygen comments.
void judge_docstrings(const Context& context, Ledger& ledger);

// Whether an entry's target exists, and is the kind of thing that the entry says.
Verdict judge_target(const LinkedEntry& linked, const PageJudge& judge);

// Every C++ function whose name ends in `name`, as that of `one` does; none if we cannot see them all.
std::vector<Signature> cpp_overloads(const Symbol& one, std::string_view name, const Context& context);

// The parameters of a Python function, or of a class's own constructor, whatever a decorator or a metaclass may add.
std::optional<Signature> declared_signature(const Symbol& symbol);

// Whether a name by itself can be taken for ours: it has several words, and we see all that define it.
bool is_distinctive(std::string_view name, const Context& context);

}  // namespace checkdocs::rules
