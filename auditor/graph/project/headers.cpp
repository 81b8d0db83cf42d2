#include "graph/project/headers.h"

#include "base/path.h"
#include "base/regex.h"
#include "graph/word_index.h"

namespace checkdocs {

const File* Headers::find(std::string_view path) const {
  while (path.starts_with("./") || path.starts_with("../")) path = after(path, "/");
  for (const auto candidate : code_.files().ending_with(path)) {
    if (const File* file = code_.files().find(candidate)) return file;
  }
  return nullptr;
}

bool Headers::is_expected(std::string_view path) const {
  const std::string name(name_of(path));
  for (const char* suffix : {".in", ".cmake", ".cmakein", ".j2", ".jinja"}) {
    if (!code_.files().named(name + suffix).empty()) return true;
  }
  const auto stem = before(name, ".");
  if (contains(name, ".pb.") || stem.ends_with("_generated") || stem.ends_with("export")) return true;
  const auto users = code_.view<WordIndex>().files_with(after_last(stem, "-"));
  return std::any_of(users.begin(), users.end(), [&](const File* file) {
    if (file->role() == Role::example) return false;
    const auto text = file->text().view();
    if (file->language() != Language::cpp) return find_word(text, name) != npos;
    return contains(text, "<" + std::string(path) + ">") || contains(text, "\"" + std::string(path) + "\"");
  });
}

bool Headers::is_in_our_folder(std::string_view path) const {
  const auto folder = before(path, "/");
  if (folder == path || !is_identifier(folder)) return false;
  // An extension may keep headers in a folder named like its host's. Then much that it includes from there is not here.
  return our_folders_.get(folder, [&] {
    const Regex include(R"(#\s*include\s*[<"]()" + std::string(folder) + R"(/[^>"\n]+))");
    StringSet included;
    for (const File* file : code_.view<WordIndex>().files_with(folder)) {
      if (file->language() != Language::cpp || file->role() == Role::vendored || file->role() == Role::example)
        continue;
      for (const Match& match : include.find_all(file->text().view())) included.emplace(match[1]);
    }
    const auto missing = std::count_if(included.begin(), included.end(), [&](const auto& one) { return !find(one); });
    const auto folders = code_.files().ending_with(folder);
    const bool is_ours = std::any_of(folders.begin(), folders.end(), [&](std::string_view one) {
      const bool is_public = name_of(folder_of(one)) == "include" || !included.empty();
      return is_public && code_.files().is_folder(one) && role_of_path(join_path(one, "any.h")) == Role::product;
    });
    constexpr size_t generated_share = 20;
    return is_ours && static_cast<size_t>(missing) * generated_share <= included.size();
  });
}

}  // namespace checkdocs
