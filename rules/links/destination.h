#pragma once

#include "graph/site/destinations.h"
#include "rules/rule.h"

namespace checkdocs::rules {

// The verdict on a target in `file`, for a link and a directive alike. It must not be `elsewhere`.
Verdict judge_destination(const Context& context, const File& file, const Excerpt& target,
                          const Destination& destination);

// Records the verdict on a link, unless it is a fault that no reader can meet.
void record_link(const Context& context, const File& page, const Link& link, Verdict verdict, Ledger& ledger);

// Whether a part of a target stands in the file as it is, so that it can be edited.
bool is_literal(const File& file, const Excerpt& target, std::string_view part);

}  // namespace checkdocs::rules
