#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "graph/word_index.h"

namespace checkdocs {

// Finds the one name of ours that a name, which never existed, was meant to be. Each answer is empty if there is no
// such name, or more than one.
class NearMisses {
 public:
  explicit NearMisses(const Codebase& code);

  // A slip of the pen, among the words that the product uses in these ways.
  std::string_view of_name(std::string_view written, Uses ways) const;
  // The same name with one word more or less, or with another in its place. This is too weak to be evidence alone.
  std::string_view reworded(std::string_view written, Uses ways) const;
  // A whole path, for one written from the root or from `folder`.
  std::string of_path(std::string_view written, std::string_view folder) const;

 private:
  bool may_be_meant(std::string_view written, std::string_view real, Uses ways) const;
  std::string of_whole_path(std::string_view path, std::string_view written) const;
  std::string of_bare_name(std::string_view name, std::string_view folder) const;

  const Codebase& code_;
  StringMap<std::vector<const File*>> files_;  // by the first two letters of their names
};

// Whether a name of three words or more has the same first word as another, and all of the others but one.
bool is_rewording(std::string_view written, std::string_view real);

// Whether its file has the word nowhere else.
bool is_written_once(Place word);
// A word that both the page and the code have, for which this one, written once, is a typing error.
Place lookalike_on_page(Place word, const Codebase& code);

// Whether any project may have a file or folder of this name, so that the reader's may be meant.
bool is_common_file_name(std::string_view name);

}  // namespace checkdocs
