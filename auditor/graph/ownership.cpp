#include "graph/ownership.h"

#include <algorithm>

#include "base/language.h"
#include "base/regex.h"
#include "base/strings.h"

namespace checkdocs {
namespace {

std::string letters_of(std::string_view text) {
  std::string letters;
  for (const char c : text) {
    if (is_letter(c)) letters += lower(c);
  }
  return letters;
}

}  // namespace

bool is_licence(std::string_view file_name) {
  if (!contains("LlCU", file_name.front())) return false;
  static const Regex licence(R"((LICEN[SC]E|COPYING|COPYRIGHT|UNLICENSE)([-._]\w+)*|[Ll]icen[sc]e(\.txt)?)");
  return licence.is_all_of(file_name) && !is_source(language_of_path(file_name));
}

std::set<std::string> holders_in(std::string_view text) {
  static const Regex notice(R"((?i)copyright(?:text)?(?::? \(c\)|\W+(?:19|20)\d\d)(.*))");
  static const Regex word(R"([a-z]{3,})");
  static const Regex common(
      "all|rights|reserved|the|and|its|inc|ltd|llc|gmbh|corp|corporation|company|university|affiliates|authors?|"
      "contributors|developers|team|project|present|see|for|more|details|com|org|gmail|https?|www|github");
  std::set<std::string> words;
  for (const Match& line : notice.find_all(text)) {
    const std::string holder = lower(line[1]);
    for (const Match& one : word.find_all(holder)) {
      if (!common.is_all_of(one[0])) words.emplace(one[0]);
    }
  }
  return words;
}

void ProjectNames::add(std::string_view name) {
  constexpr size_t shortest_name = 2;
  if (name.size() >= shortest_name) names_.insert(lower(name));
}

bool ProjectNames::stand_in(std::string_view text) const {
  const std::string written = lower(text);
  if (std::ranges::any_of(names_, [&](const std::string& name) { return contains(written, name); })) return true;
  // A short name turns up by chance where one word ends and the next begins.
  constexpr size_t shortest_spaced_name = 6;
  const std::string letters = letters_of(text);
  return std::ranges::any_of(names_, [&](const std::string& name) {
    const std::string wanted = letters_of(name);
    return wanted.size() >= shortest_spaced_name && contains(letters, wanted);
  });
}

}  // namespace checkdocs
