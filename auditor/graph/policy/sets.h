#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "config/set_spec.h"
#include "graph/docs.h"

namespace checkdocs {

struct Member {
  std::string name;
  Place place;                         // none for a name that the config itself lists, or that another repository has
  std::vector<std::string> spellings;  // other names that stand for it: a file's stem, a dotted name's last part
  std::string group;                   // the class whose step it is, or the test that runs it

  bool answers_to(std::string_view word) const { return name == word || holds(spellings, word); }
};

// What a set's sources found.
struct Set {
  std::string title;                     // the first that a source gives
  std::vector<Member> members;           // in the order of the sources, then of the files and their text
  std::vector<const File*> files;        // that were read
  std::vector<const File*> mentions_in;  // every word of these belongs to the set too
  // The linked repository that it needs and the command line did not give. Then it decides nothing.
  std::string missing_link;

  bool is_empty() const { return members.empty() && mentions_in.empty(); }
};

// The files of a repository that `--link` gave, by its name; nothing if it gave none.
using LinkedPaths = std::function<std::optional<std::vector<std::string>>(std::string_view repository)>;

// The sets of the config. A view of the docs.
class Sets {
 public:
  explicit Sets(const Docs& docs) : docs_(docs) {}

  // Empty if the config has no set of this name.
  const std::vector<Member>& members(std::string_view name) const;
  Set of(const SetSpec& spec, const LinkedPaths& linked = {}) const;
  Set of(const SetSource& source, const LinkedPaths& linked = {}) const;

 private:
  const Set& named(std::string_view name, const LinkedPaths& linked) const;

  const Docs& docs_;
  LazyMap<Set> named_;
  LazyMap<Set> linked_;  // those that need another repository
};

// The files that a config's entry chooses, outside vendored trees.
std::vector<const File*> chosen_files(const Files& files, const FileChoice& choice);

// What a config's pattern points at: its first group that took part, or else the whole match.
std::string_view subject_of(const Match& match);

}  // namespace checkdocs
