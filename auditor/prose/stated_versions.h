// Where a page says that some release of a tool or library is needed, in any human language.
#pragma once

#include <string>
#include <vector>

#include "prose/document.h"

namespace checkdocs {

struct StatedVersion {
  // Why it is taken for a requirement of ours, and not a remark on some feature or on another project.
  enum class Ground {
    subject,   // the sentence starts from the project's name
    manifest,  // it stands beside the name of a packaging file
    listed,    // it is under "Requirements" or after "Requires", so it is about whatever its page is
    remark,    // it only reads like a floor; that it was ours when it was written is for history to show
  };

  std::string name;  // in lower case, as packaging files spell it: "torch" for PyTorch
  Excerpt version;
  Ground ground = Ground::listed;
  BlockId block = no_block;
  size_t offset = 0;             // in the block's text
  std::string written;           // the name as the page spells it
  bool states_a_need = false;    // in the present tense, whatever the sentences around it tell of
  Excerpt last;                  // of a closed range or a list of releases, as in "3.9 to 3.13"
  Span words;                    // of the file, from the name to the version
  bool names_a_release = false;  // of the project, before it: "since 2.0", "Kiln 3.0 requires"
};

// `own_names` are the project's, in lower case with dashes.
std::vector<StatedVersion> read_stated_versions(const Document& document, const std::vector<std::string>& own_names);

}  // namespace checkdocs
