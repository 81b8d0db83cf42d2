#include "graph/examples/mistyped_names.h"

#include "base/spelling.h"
#include "base/typos.h"
#include "graph/examples/free_names.h"
#include "graph/names/lookalikes.h"
#include "graph/word_index.h"

namespace checkdocs {
namespace {

constexpr size_t words_of_a_long_name = 3;

bool is_slip(std::string_view written, std::string_view real, const Codebase& code) {
  const Difference difference = difference_of(written, real);
  if (difference.kind == Difference::Kind::order) return name_parts(real).size() >= words_of_a_long_name;
  // What the project uses as a word elsewhere is one, and makes a sibling: `read_line` beside `read_link`.
  return difference.keeps_first_letter() && difference.written.size() >= 3 && difference.real.size() > 3 &&
         !code.view<Lookalikes>().is_in_vocabulary(difference.written, written);
}

}  // namespace

std::string_view definition_like(std::string_view written, const File& page, const Codebase& code) {
  constexpr size_t shortest = 6;
  const auto& words = code.view<WordIndex>();
  if (written.size() < shortest || words.is_alive(written) || !words.is_complete()) return {};
  const size_t parts = name_parts(written).size();
  if (parts < 2) return {};
  auto found = code.view<Lookalikes>().of(written);
  std::erase_if(found, [&](const Word* real) {
    const auto is_product = [](const File* file) { return file->role() == Role::product; };
    return std::ranges::none_of(words.files_with(real->text, use::definition), is_product) ||
           !is_slip(written, real->text, code) ||
           (parts < words_of_a_long_name && find_word(page.text().view(), real->text) == npos);
  });
  return found.size() == 1 ? found.front()->text : "";
}

std::string builtin_like(std::string_view written) {
  constexpr size_t shortest = 4;
  for (size_t at = 1; written.size() >= shortest && at + 1 < written.size(); ++at) {
    std::string other(written);
    std::swap(other[at], other[at + 1]);
    if (other != written && (is_python_builtin(other) || is_one_of(other, {"True", "False", "None"}))) return other;
  }
  return {};
}

}  // namespace checkdocs
