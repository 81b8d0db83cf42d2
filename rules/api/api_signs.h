// What tells a name that a reference forgot from one that it leaves out on purpose.
#pragma once

#include <string_view>

#include "graph/codebase.h"
#include "graph/names/api_listings.h"
#include "graph/names/siblings.h"
#include "rules/verdict.h"

namespace checkdocs::rules {

// A name with no entry.
struct Omission {
  const PublicMember& member;
  std::string_view owner;
  const Siblings& siblings;
  const Listings& listings;
  const Codebase& code;
};

// Whether the signs that it is for users, less the doubts, weigh as much as is needed. They become the verdict's
// evidence.
bool seems_forgotten(const Omission& omission, int needed, Verdict& verdict);

}  // namespace checkdocs::rules
