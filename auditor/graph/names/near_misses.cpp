#include "graph/names/near_misses.h"

#include <set>

#include "base/path.h"
#include "base/regex.h"
#include "base/spelling.h"
#include "base/typos.h"
#include "graph/names/lookalikes.h"

namespace checkdocs {
namespace {

constexpr size_t shortest_name = 6;
constexpr size_t shortest_file_name = 7;
constexpr size_t shortest_bare_file = 10;

// What a slip leaves alone: the first two letters.
std::string outline(std::string_view name) { return lower(trim_left(name, "_").substr(0, 2)); }

// `Tensors` is how prose speaks of several `Tensor`, and `tensor_layout` is how code names a `TensorLayout`.
// A private `_name` often stands behind a public `name` that we cannot see.
bool is_derived_from(std::string_view written, std::string_view real) {
  if (is_upper(real[0]) && written == std::string(real) + "s") return true;
  const auto style = [](std::string_view name) {
    return std::tuple(is_upper(name[0]), name[0] == '_', name.back() == '_', is_variable_name(name),
                      name.ends_with("__") || contains(trim(name, "_"), '_'));
  };
  return style(written) != style(real);
}

bool is_file_slip(std::string_view written, std::string_view real) {
  const auto suffix = [](std::string_view name) { return replace_all(suffix_of(name), ".yml", ".yaml"); };
  if (written.size() < shortest_file_name || (written[0] == '_') != (real[0] == '_') || suffix(written) != suffix(real))
    return false;
  return stem_of(written) == stem_of(real) || is_slip_of(stem_of(written), stem_of(real));
}

bool is_one_word_from(const std::vector<std::string>& a, const std::vector<std::string>& b) {
  const size_t shorter = std::min(a.size(), b.size());
  const auto head = static_cast<size_t>(std::ranges::mismatch(a, b).in1 - a.begin());
  const auto tail = static_cast<size_t>(std::mismatch(a.rbegin(), a.rend(), b.rbegin(), b.rend()).first - a.rbegin());
  return std::min(head + tail, shorter) + 1 == std::max(a.size(), b.size());
}

// Whether `longer` is `path` with one more folder inside it.
bool lacks_one_folder(std::string_view path, std::string_view longer) {
  const auto ours = split(longer, "/");
  const auto theirs = split(path, "/");
  if (ours.size() != theirs.size() + 1 || ours.front() != theirs.front()) return false;
  const auto [a, b] = std::mismatch(theirs.begin(), theirs.end(), ours.begin());
  return std::equal(a, theirs.end(), b + 1);
}

}  // namespace

bool is_common_file_name(std::string_view name) {
  static const Regex common(
      R"((?i)\.[\w.-]+|(setup|main|app|application|config|conf|settings|[\w-]*requirements[\w-]*|index|readme|license|manifest|)"
      R"(package|pyproject|tox|conftest|__\w+__|utils?|test|tests|unit|integration|functional|e2e|example|examples|hello|script|)"
      R"(run|train|model|models|views|data|input|output|build|dist|lib|src|bin|docs?|static|templates|include|scripts|common|)"
      R"(authors|changelog|contributing|history|)"
      R"([aw]sgi|urls|tasks|base|core|demo|env|cmakelists|mypy|environment|schema|manage|client|server|foo|bar)(\.\w+)?)");
  return common.is_all_of(name);
}

bool is_rewording(std::string_view written, std::string_view real) {
  const auto theirs = name_parts(written);
  const auto ours = name_parts(real);
  return theirs.size() >= 3 && !ours.empty() && theirs.front() == ours.front() && is_one_word_from(theirs, ours);
}

NearMisses::NearMisses(const Codebase& code) : code_(code) {
  for (const File* file : code.files().all()) {
    if (!is_doc(file->language()) && file->role() != Role::vendored)
      files_[outline(name_of(file->path()))].push_back(file);
  }
}

bool NearMisses::may_be_meant(std::string_view written, std::string_view real, Uses ways) const {
  const auto is_ours = [](const File* file) { return file->role() != Role::test && file->role() != Role::vendored; };
  return std::min(written.size(), real.size()) >= shortest_name && !is_derived_from(written, real) &&
         std::ranges::any_of(code_.view<WordIndex>().files_with(real, ways), is_ours);
}

std::string_view NearMisses::of_name(std::string_view written, Uses ways) const {
  auto found = code_.view<Lookalikes>().of(written);
  std::erase_if(found, [&](const Word* real) {
    return !is_slip_of(written, real->text) || !may_be_meant(written, real->text, ways);
  });
  return found.size() == 1 ? found.front()->text : "";
}

std::string_view NearMisses::reworded(std::string_view written, Uses ways) const {
  const auto theirs = name_parts(written);
  if (theirs.size() < 3) return {};
  const auto first = written.substr(0, written.size() - trim_left(written, "_").size() + theirs.front().size());
  std::string_view found;
  size_t least = written.size() + 1;
  for (const Word& real : code_.view<WordIndex>().words()) {
    if (!(real.uses & ways) || !real.text.starts_with(first) || !is_rewording(written, real.text)) continue;
    const size_t distance = std::min(written.size(), edit_distance(written, real.text, written.size()));
    if (distance > least || !may_be_meant(written, real.text, ways)) continue;
    found = distance < least ? real.text : "";
    least = distance;
  }
  return found;
}

std::string NearMisses::of_whole_path(std::string_view path, std::string_view written) const {
  const Files& files = code_.files();
  const auto folder = folder_of(path);
  std::set<std::string> found;
  if (!folder.empty()) {
    for (const File* file : files.under(folder)) {
      const auto sibling = before(std::string_view(file->path()).substr(folder.size() + 1), "/");
      if (is_file_slip(name_of(path), sibling)) found.insert(join_path(folder, sibling));
    }
  }
  if (!found.empty()) return found.size() == 1 ? *found.begin() : "";
  // The right name in the wrong folder: the name, or else the rest of the path, must be long enough to be ours.
  const bool is_telling = name_parts(stem_of(path)).size() > 1 && !is_common_file_name(name_of(path));
  const bool is_deep = std::ranges::count(written, '/') >= 3 && files.is_folder(folder);
  for (const auto real : files.ending_with(name_of(path))) {
    const bool is_near = lacks_one_folder(path, real) || lacks_one_folder(real, path);
    const bool is_sibling = contains(folder, '/') && folder_of(folder_of(real)) == folder_of(folder);
    if ((is_near && (is_telling || is_deep)) || (is_sibling && is_telling)) found.emplace(real);
  }
  return found.size() == 1 ? *found.begin() : "";
}

// A page beside the code means the files below it. Elsewhere only a dropped or doubled letter is telling, since the
// reader's files are often named after ours.
std::string NearMisses::of_bare_name(std::string_view name, std::string_view folder) const {
  const auto* candidates = lookup(files_, outline(name));
  if (!candidates || is_common_file_name(name)) return {};
  const File* found = nullptr;
  for (const File* file : *candidates) {
    const auto real = name_of(file->path());
    const bool is_below = !folder.empty() && is_within(file->path(), folder);
    const bool is_typo =
        edit_distance(name, real, 1) == 1 && trim_right(stem_of(name), "s") != trim_right(stem_of(real), "s");
    if ((!is_below && !is_typo) || !is_file_slip(name, real)) continue;
    if (found && name_of(found->path()) != real) return {};
    found = file;
  }
  return found ? found->path() : "";
}

std::string NearMisses::of_path(std::string_view written, std::string_view folder) const {
  if (!contains(written, '/')) return written.size() < shortest_bare_file ? "" : of_bare_name(written, folder);
  for (const auto start : {std::string_view(), folder}) {
    const auto path = resolve_path(start, written);
    if (auto real = path ? of_whole_path(*path, written) : ""; !real.empty()) return real;
  }
  return {};
}

bool is_written_once(Place word) {
  const auto text = word.file->text().view();
  return find_word(text, word.text()) == word.span.begin && find_word(text, word.text(), word.span.end) == npos;
}

Place lookalike_on_page(Place word, const Codebase& code) {
  const Text& page = word.file->text();
  const auto text = page.view();
  const auto start = word.text().substr(0, 2);
  for (size_t at = is_written_once(word) ? text.find(start) : npos; at != npos; at = text.find(start, at + 1)) {
    if (at > 0 && is_word_char(text[at - 1])) continue;
    const std::string_view other(text.begin() + at, std::find_if_not(text.begin() + at, text.end(), is_word_char));
    if (is_typo_of(word.text(), other) && code.view<WordIndex>().is_alive(other))
      return {word.file, page.span_of(other)};
  }
  return {};
}

}  // namespace checkdocs
