#include "graph/site/doxygen.h"

#include "base/path.h"
#include "base/regex.h"
#include "graph/word_index.h"

namespace checkdocs {
namespace {

// CMake can run Doxygen with no Doxyfile.
struct DoxygenCommands {
  bool exist = false;
};

DoxygenCommands find_commands(const File& page) {
  static const Regex command(R"((?m)^[@\\](?:page|mainpage|tableofcontents)\b|\]\([@\\]ref |[@\\]subpage )");
  return {command.is_in(page.text().view())};
}

struct DoxygenIds {
  StringSet all;
};

DoxygenIds find_ids(const File& file) {
  static const Regex command(R"([@\\](?:page|(?:sub)*section|paragraph|anchor|defgroup|addtogroup)\s+([\w-]+))");
  DoxygenIds ids;
  for (const Match& match : command.find_all(file.text().view())) ids.all.emplace(match[1]);
  return ids;
}

}  // namespace

DoxygenPages::DoxygenPages(const Docs& docs) : docs_(docs) {
  static const Regex setting(R"((?m)^\s*(?:INPUT|USE_MDFILE_AS_MAINPAGE)[ \t]*\+?=((?:\\\r?\n|.)*))");
  static const Regex variable(R"(@\w+@|\$[({]\w+[)}])");
  for (const File* file : docs.files().all()) {
    const std::string name = lower(name_of(file->path()));
    const bool is_config = checkdocs::contains(name, "doxyfile") ||
                           (name.starts_with("doxygen.") && !is_doc(file->language()) && name != "doxygen.css") ||
                           name.ends_with(".doxy") || name.ends_with(".doxy.in");
    if (!is_config || file->role() == Role::vendored) continue;
    for (const Match& match : setting.find_all(file->text().view())) {
      for (const auto word : split_words(match[1])) {
        const std::string path = variable.replace_all(trim(word, "\"\\"), "");
        // Where it is run is not written down.
        for (const auto base : {folder_of(file->path()), std::string_view()}) {
          auto input = resolve_path(base, trim(path, "/"));
          if (input && !input->empty() && word != "\\") inputs_.push_back(std::move(*input));
        }
      }
    }
  }
}

bool DoxygenPages::contains(const File& page) const {
  // A README is read on the forge, whatever else shows it.
  if (page.language() != Language::markdown || lower(stem_of(page.path())) == "readme") return false;
  const auto takes_it = [&](const std::string& input) { return is_within(page.path(), input); };
  return page.facts(find_commands).exist || std::ranges::any_of(inputs_, takes_it) ||
         is_folder_of_pages(folder_of(page.path()));
}

// Its settings may be composed where we cannot follow, but several pages with its commands show what the folder is for.
bool DoxygenPages::is_folder_of_pages(std::string_view folder) const {
  constexpr int fewest = 3;
  const auto has_commands = [&](const File* file) {
    return file->language() == Language::markdown && folder_of(file->path()) == folder &&
           file->facts(find_commands).exist;
  };
  return !folder.empty() && folders_.get(folder, [&] {
    return std::ranges::count_if(docs_.files().under(folder), has_commands) >= fewest;
  });
}

bool DoxygenPages::defines(std::string_view id) const {
  const auto has_it = [&](const File* file) { return file->facts(find_ids).all.contains(id); };
  return std::ranges::any_of(docs_.pages(), has_it) ||
         std::ranges::any_of(docs_.code().view<WordIndex>().files_with(before(id, "-"), use::any), has_it);
}

}  // namespace checkdocs
