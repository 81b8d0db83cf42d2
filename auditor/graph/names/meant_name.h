#pragma once

#include <string_view>
#include <vector>

#include "code/words.h"
#include "graph/docs.h"

namespace checkdocs {

// Whether it has no underscore and no capital inside, and so may be a word of the prose.
bool is_plain_word(std::string_view word);

// A word of the docs that the code does not use.
struct StrayWord {
  enum class Setting { prose, span, code, other };

  const File& file;
  std::string_view text;  // around it
  std::string_view word;  // a view into `text`
  Setting setting = Setting::prose;

  std::string_view lead() const { return text.substr(0, static_cast<size_t>(word.data() - text.data())); }
  std::string_view trail() const { return text.substr(lead().size() + word.size()); }
  // It, with the parts that dots, `::` or slashes join to it.
  std::string_view token() const;
  bool is_in_path() const;
  // It is not a word of the prose, nor a part of a flag, an address or an escape.
  bool may_be_a_name() const;
};

// The one of its lookalikes for which it is surely a typing error, or empty. Without `docs`, only its own file shows
// which names a reader knows.
std::string_view meant_name(const StrayWord& stray, const std::vector<const Word*>& lookalikes, const Codebase& code,
                            const Docs* docs);

}  // namespace checkdocs
