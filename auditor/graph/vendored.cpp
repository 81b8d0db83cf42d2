#include "graph/vendored.h"

#include <algorithm>
#include <set>
#include <span>

#include "base/glob.h"
#include "base/path.h"
#include "base/regex.h"
#include "base/strings.h"
#include "base/text.h"
#include "graph/file.h"
#include "graph/ownership.h"

namespace checkdocs {
namespace {

constexpr size_t most_files_read = 24;    // of one folder
constexpr size_t most_bytes_read = 8192;  // of one file
constexpr size_t most_folders = 200;

// What only the root of a repository has, or a tool leaves in the tree that it copied.
std::string_view root_marked_by(std::string_view path) {
  if (const size_t at = path.find("/.github/"); at != npos) return path.substr(0, at);
  const bool marks = is_one_of(name_of(path), {".gitrepo", ".travis.yml", "README.chromium", "PKG-INFO"});
  return marks ? folder_of(path) : "";
}

// A project's own `src/` has no second `include/` beside a second `src/`, unless it was brought in whole.
std::string_view root_of_nested_sources(std::string_view path) {
  const size_t at = path.starts_with("src/") ? path.find("/src/") : npos;
  return at == npos ? "" : path.substr(0, at);
}

class Survey {
 public:
  explicit Survey(const Snapshot& snapshot) : snapshot_(snapshot) {}

  std::vector<std::string> vendored_folders() {
    std::vector<std::string> found;
    const auto marked = marked_folders();
    if (!marked.empty()) read_own_names();
    size_t judged = 0;
    for (const auto& folder : marked) {
      const auto is_above = [&](const std::string& outer) { return is_within(folder, outer); };
      if (own_names_.empty() || role_of_path(folder + "/any") == Role::vendored || std::ranges::any_of(found, is_above))
        continue;
      if (++judged <= most_folders && is_stranger(folder)) found.push_back(folder);
    }
    return found;
  }

 private:
  std::span<const Entry> between(const std::string& first, const std::string& end) const {
    const auto& all = snapshot_.entries();
    return {std::ranges::lower_bound(all, first, {}, &Entry::path),
            std::ranges::lower_bound(all, end, {}, &Entry::path)};
  }

  std::string text_of(const Entry& entry) const {
    return entry.kind == Entry::Kind::file ? std::string(Text(snapshot_.read(entry).value_or("")).view()) : "";
  }

  std::string text_of(const std::string& path) const {
    const auto found = between(path, path + '\1');
    return found.empty() ? "" : text_of(found.front());
  }

  std::set<std::string> marked_folders() {
    std::set<std::string> folders;
    for (const auto& entry : snapshot_.entries()) {
      const auto folder = folder_of(entry.path);
      if (const auto root = root_marked_by(entry.path); !root.empty()) folders.emplace(root);
      if (const std::string root(root_of_nested_sources(entry.path));
          !root.empty() && !between(root + "/include/", root + "/include0").empty())
        folders.insert(root);
      if (entry.kind != Entry::Kind::file || !is_licence(name_of(entry.path))) continue;
      if (folder.empty()) own_licences_.push_back(&entry);
      if (!folder.empty()) folders.emplace(folder);
    }
    static const Regex listed(R"((?m)^/?(\S+?)/\*\*?(?:/\*)?[ \t]+(?:\S+[ \t]+)*linguist-vendored(?:=true)?(?:\s|$))");
    const std::string attributes = text_of(".gitattributes");
    for (const Match& match : listed.find_all(attributes)) {
      if (!is_glob(match[1])) folders.emplace(match[1]);
    }
    return folders;
  }

  void add_own_name(std::string_view name) {
    constexpr size_t shortest_name = 3;
    if (name.size() >= shortest_name) own_names_.add(name);
  }

  // What the project calls itself: in its build files, its title, its packages and its folder of headers.
  void read_own_names() {
    static const Regex declared(R"((?im)^\s*(?:name\s*=\s*["']?|project\s*\(\s*["']?|#\s+\W*)([\w-]+))");
    for (const char* path : {"pyproject.toml", "setup.py", "setup.cfg", "CMakeLists.txt", "meson.build", "README.md"}) {
      const std::string text = text_of(path);
      const bool has_comments = suffix_of(path) != ".md";
      for (const Match& match : declared.find_all(text)) {
        if (has_comments == contains(match[0], '#')) continue;
        add_own_name(match[1]);
        break;
      }
    }
    for (const auto& entry : snapshot_.entries()) {
      const auto path = without_prefix(entry.path, "src/");
      if (after(path, "/") == "__init__.py" && role_of_path(path) == Role::product) add_own_name(before(path, "/"));
      if (entry.path.starts_with("include/")) add_own_name(before(stem_of(before(after(path, "/"), "/")), "."));
    }
  }

  bool is_our_licence(const Entry& entry) const {
    if (!is_licence(name_of(entry.path))) return false;
    const auto holders = holders_in(text_of(entry));
    return std::ranges::any_of(own_licences_, [&](const Entry* own) {
      return own->id == entry.id || (!holders.empty() && holders == holders_in(text_of(*own)));
    });
  }

  bool names_us(std::string_view text) const { return own_names_.stand_in(text.substr(0, most_bytes_read)); }

  bool is_stranger(const std::string& folder) const {
    std::vector<const Entry*> files;
    const auto within = between(folder + '/', folder + static_cast<char>('/' + 1));
    for (const auto& entry : within) {
      if (folder_of(entry.path) == folder && is_our_licence(entry)) return false;
      if (language_of_path(entry.path) != Language::other) files.push_back(&entry);
    }
    // Forge settings and a licence of its own outweigh a mention of us, as among its users.
    const auto is_forges = [start = folder + "/.github/"](const Entry& entry) { return entry.path.starts_with(start); };
    const auto is_its_licence = [&](const Entry& entry) {
      return folder_of(entry.path) == folder && is_licence(name_of(entry.path));
    };
    if (std::ranges::any_of(within, is_forges) && std::ranges::any_of(within, is_its_licence)) return !names_us(folder);
    // Its README and manifests, which lie at the top, say whose it is.
    std::ranges::stable_sort(files, {}, [](const Entry* entry) { return std::ranges::count(entry->path, '/'); });
    files.resize(std::min(files.size(), most_files_read));
    return !names_us(name_of(folder)) && std::ranges::none_of(files, [&](const Entry* entry) {
      return names_us(entry->path.substr(folder.size())) || names_us(text_of(*entry));
    });
  }

  const Snapshot& snapshot_;
  std::vector<const Entry*> own_licences_;
  ProjectNames own_names_;
};

}  // namespace

std::vector<std::string> find_vendored_folders(const Snapshot& snapshot) { return Survey(snapshot).vendored_folders(); }

}  // namespace checkdocs
