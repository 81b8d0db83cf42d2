// How well our model of a site explains its links. No list of generators and plugins is ever complete, but a convention
// that we don't know shows itself: it breaks many links of one form, where drift breaks a few.
#pragma once

#include <map>
#include <set>
#include <string>

#include "graph/site/destinations.h"

namespace checkdocs {

// A view of the docs. A page is judged with its site, or else with its top folder. Ask only about what is missing.
class Habits {
 public:
  explicit Habits(const Docs& docs) : docs_(docs) {}

  // Why the absence of a destination proves little, or empty.
  std::string why_doubtful(const File& page, const Destination& destination) const;
  // Whether nearly all targets of its form are found, so that we do know how they are read.
  bool is_understood(const File& page, const Destination& destination) const;
  // Whether the links among these pages nearly all spell out a file's suffix, as a forge needs.
  bool is_written_for_forge(const File& page) const;
  // Whether most of a page's links to others start from the page itself, and not from the root.
  bool starts_from_itself(const File& page) const;
  // Whether any link of a page leads to a file from the page's own folder.
  bool has_working_link(const File& page) const;
  // The same, of any page in its folder.
  bool is_read_in_place(const File& page) const;

  // Whether so many of the fragments that are asked of a page are missing that something else must make them.
  bool lacks_many_fragments(const File& page) const;
  // Whether a page of the same folder has a fragment, and these pages so often link to one another's as to their own
  // that they must be published as one.
  bool is_in_joined_page(const File& page, const std::string& fragment) const;

 private:
  struct Tally {
    StringSet found;
    StringSet missing;
    StringSet misplaced;          // missing, but a file of that name is somewhere else
    std::set<const File*> pages;  // that have a missing one
  };
  struct Area {
    std::map<Destination::Form, Tally> forms;
    StringMap<StringSet> absent_folders;         // with the missing files in each
    std::map<const File*, StringSet> fragments;  // that links ask of each page
    size_t without_suffix = 0;                   // links that are found only by adding one
  };
  // How many links of one page are found, by where they start.
  struct Starts {
    size_t pages_from_itself = 0;
    size_t pages_from_root = 0;
    size_t any_from_itself = 0;
  };

  const Starts& starts_of(const File& page) const;
  StringSet shared_fragments(std::string_view folder) const;
  std::string_view area_name(const File& page) const;
  const Area& area_of(const File& page) const;
  const Tally& tally_of(const File& page, Destination::Form form) const;
  void add(Area& area, const File& page, const Destination& destination) const;

  const Docs& docs_;
  LazyMap<Area> areas_;
  LazyMap<Starts> starts_;
  LazyMap<StringSet> shared_fragments_;  // by folder
  LazyMap<bool> read_in_place_;          // likewise
};

// Whether a link names a page without the suffix of its file.
bool omits_suffix(const Destination& destination);

// Whether a link finds its page only if it is read from the repository's root.
bool starts_from_root(const Destination& destination);

}  // namespace checkdocs
