#include "graph/names/near_misses.h"

#include <set>

#include "base/path.h"
#include "base/spelling.h"

namespace checkdocs {
namespace {

constexpr size_t shortest_name = 12;
constexpr size_t shortest_file_name = 7;

// What a slip leaves alone: the first two letters.
std::string outline(std::string_view name) { return lower(trim_left(name, "_").substr(0, 2)); }

// `Tensors` is how prose speaks of several `Tensor`, and `tensor_layout` is how code names a `TensorLayout`.
// A private `_name` often stands behind a public `name` that we cannot see.
bool is_derived_from(std::string_view written, std::string_view real) {
  if (is_upper(real[0]) && written == std::string(real) + "s") return true;
  const auto style = [](std::string_view name) {
    return std::tuple(is_upper(name[0]), name[0] == '_', name.back() == '_', is_variable_name(name),
                      contains(name.substr(1), '_'));
  };
  return style(written) != style(real);
}

bool is_file_slip(std::string_view written, std::string_view real) {
  const auto suffix = [](std::string_view name) { return replace_all(suffix_of(name), ".yml", ".yaml"); };
  if (written.size() < shortest_file_name || (written[0] == '_') != (real[0] == '_') || suffix(written) != suffix(real))
    return false;
  return stem_of(written) == stem_of(real) || is_slip_of(stem_of(written), stem_of(real));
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

NearMisses::NearMisses(const Codebase& code) : code_(code) {
  for (const Word& word : code.view<WordIndex>().words()) {
    if (word.text.size() >= shortest_name && (word.uses & (use::definition | use::environment))) {
      by_outline_[outline(word.text)].push_back(word.text);
    }
  }
}

std::string_view NearMisses::of_name(std::string_view written, Uses ways) const {
  const auto& words = code_.view<WordIndex>();
  const auto* candidates = lookup(by_outline_, outline(written));
  if (!candidates || written.size() < shortest_name || name_parts(written).size() < 2) return {};
  std::string_view found;
  for (const auto real : *candidates) {
    if (real.size() > written.size() + 1 || written.size() > real.size() + 1) continue;
    if (is_derived_from(written, real) || !is_slip_of(written, real)) continue;
    const Place place = words.place_of(real, ways);
    if (!place || place.file->role() == Role::test || place.file->role() > Role::tooling) continue;
    if (!found.empty()) return {};
    found = real;
  }
  return found;
}

std::string NearMisses::of_whole_path(std::string_view path) const {
  const Files& files = code_.files();
  const auto folder = folder_of(path);
  std::set<std::string> found;
  if (!folder.empty()) {
    for (const File* file : files.under(folder)) {
      const auto sibling = before(std::string_view(file->path()).substr(folder.size() + 1), "/");
      if (is_file_slip(name_of(path), sibling)) found.insert(join_path(folder, sibling));
    }
  }
  if (found.empty() && name_parts(stem_of(path)).size() > 1) {
    for (const File* file : files.named(name_of(path))) {
      if (lacks_one_folder(path, file->path())) found.insert(file->path());
    }
  }
  return found.size() == 1 ? *found.begin() : "";
}

// Only a page beside the code can be taken to mean the files below it.
std::string NearMisses::of_bare_name(std::string_view name, std::string_view folder) const {
  if (folder.empty()) return {};
  std::vector<std::string> found;
  for (const File* file : code_.files().under(folder)) {
    if (!is_doc(file->language()) && is_file_slip(name, name_of(file->path()))) found.push_back(file->path());
  }
  return found.size() == 1 ? found.front() : "";
}

std::string NearMisses::of_path(std::string_view written, std::string_view folder) const {
  if (!contains(written, '/')) return written.size() < shortest_name ? "" : of_bare_name(written, folder);
  for (const auto start : {std::string_view(), folder}) {
    const auto path = resolve_path(start, written);
    if (auto real = path ? of_whole_path(*path) : ""; !real.empty()) return real;
  }
  return {};
}

}  // namespace checkdocs
