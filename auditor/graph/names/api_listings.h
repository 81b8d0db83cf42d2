#pragma once

#include <map>
#include <set>
#include <string>
#include <string_view>
#include <vector>

#include "graph/names/api_reference.h"
#include "graph/names/public_api.h"

namespace checkdocs {

struct Site;

// What the references list of the code's names, and what they leave to autodoc.
struct Listings {
  struct Entry {
    Place place;
    bool is_by_name = true;  // if not, a directive pulls it in with all its owner's members
  };

  std::vector<const File*> pages;       // for users, and about the present
  std::vector<const File*> references;  // the pages that have entries
  std::vector<const File*> records;     // changelogs and release notes
  // The modules, classes and headers that have lists, and the packages above; each with the names listed under it.
  std::map<std::string, std::map<std::string, Entry, std::less<>>, std::less<>> by_owner;
  std::map<const Definition*, Entry> entries;                      // under whatever owner
  std::map<std::string_view, std::set<std::string_view>> sources;  // by name, the paths of the files that have entries
  std::set<std::string, std::less<>> titled;  // names that have a heading or a list entry, under whatever owner
  std::set<std::string> headings;             // their words run together, in lower case
  std::set<std::string> wholes;               // the files, and the C++ namespaces and groups, that are shown whole

  // Under this owner or any other; null if it has none.
  const Entry* entry_of(const PublicMember& member, std::string_view owner) const;
  // Whether its base, or something else that has an entry, has its name: then a use of the name may be that one's.
  bool has_namesake(const PublicMember& member) const;
  // Whether it has a section of its own, or is left out in so many words.
  bool cover(const PublicMember& member) const;
  // Whether a source file, or anything that it defines, has an entry.
  bool shows(const File& file) const;
  bool shows_a_file_named(std::string_view name) const { return sources.contains(name); }
};

Listings read_listings(const Docs& docs);

// Whether its build writes entries for whole packages, so that the lists in its pages are not all that it shows.
bool writes_its_reference(const Site& site);

}  // namespace checkdocs
