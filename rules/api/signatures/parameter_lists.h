// What docstrings and Doxygen comments share: a list of parameters, beside the code that should have them.
#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "code/docstrings.h"
#include "rules/api/signatures/claims.h"
#include "source/timeline.h"

namespace checkdocs::rules {

using Documented = std::vector<DocumentedParameter>;

struct FileJudge {
  const Context& context;
  const File& file;
  Ledger& ledger;

  const Resolver& resolver() const { return context.code.view<Resolver>(); }
  Place place_of(std::string_view part) const { return {&file, file.text().span_of(part)}; }

  // `callee`, with its class if it is a constructor.
  std::string title_of(std::string_view callee, const DocumentedParameter& parameter) const;
  void record(std::string_view callee, const DocumentedParameter& parameter, Verdict verdict) const;
  void record_all(std::string_view callee, const Documented& documented, const Verdict& verdict) const {
    ledger.record(place_of(documented.front().name), callee, verdict);
  }
  // An entry that names no parameter. With `written`, the commit at which it did name one.
  void record_fault(std::string_view callee, const DocumentedParameter& parameter, const Documented& documented,
                    const Signature& signature, const std::optional<Commit>& written = std::nullopt) const;
  std::optional<Commit> history_of(std::string_view callee, const DocumentedParameter& parameter) const;
};

// A remark in the list, such as "Note: ...", has the shape of a parameter.
bool is_remark(std::string_view name);
bool is_remark(const DocumentedParameter& entry);

// Whether two names share a word, or differ in a letter or two.
bool is_alike(std::string_view written, std::string_view real);

// Whether an entry was surely written for a parameter that has none: it has a slip of its name, or a like name and the
// same neighbours, or its place in a list that otherwise agrees. That holds whatever else a decorator, a base or
// `**kwargs` may accept.
bool is_misnamed(const DocumentedParameter& entry, const Documented& documented, std::vector<Parameter> real);

// An entry that repeats a name in the place of a parameter that has none. `callee` is a view into the file.
void judge_repeats(std::string_view callee, const Documented& documented, const std::vector<Parameter>& real,
                   const FileJudge& judge);

// Whether it may take parameters that it does not name.
bool is_open(const Signature& signature);

void judge_doxygen_comments(const FileJudge& judge);

}  // namespace checkdocs::rules
