#pragma once

#include <map>
#include <set>
#include <string>
#include <string_view>
#include <vector>

#include "graph/names/api_reference.h"
#include "graph/names/public_api.h"

namespace checkdocs {

// What the references list of the Python names, and what they leave to autodoc.
struct Listings {
  std::vector<const File*> pages;  // about the present
  std::map<std::string, std::vector<const LinkedEntry*>> by_owner;
  std::set<const Definition*> documented;
  std::set<std::string_view> sources;         // the names of the files that define what has an entry
  std::set<std::string, std::less<>> titled;  // names that have a heading or a list entry, under whatever owner
  std::set<std::string> headings;             // their words run together, in lower case

  // Whether it has an entry under any owner, or a section of its own.
  bool cover(const PublicMember& member) const;
};

Listings read_listings(const Docs& docs);

}  // namespace checkdocs
