#include "graph/project/provenance.h"

#include <algorithm>
#include <map>
#include <set>

#include "base/path.h"
#include "base/regex.h"
#include "base/strings.h"
#include "graph/project/packaging.h"

namespace checkdocs {
namespace {

constexpr size_t opening_bytes = 2048;

bool is_under(const File& file, std::initializer_list<std::string_view> names) {
  return std::ranges::any_of(split(folder_of(file.path()), "/"),
                             [&](std::string_view folder) { return is_one_of(folder, names); });
}

bool is_in_a_manual(const File& file) { return is_under(file, {"doc", "docs", "documentation"}); }

// Among the tests, only a README or the like is written for people.
bool is_test_input(const File& file) {
  if (is_under(file, {"fixtures", "__fixtures__", "testdata"})) return true;
  if (is_source(file.language()) && is_in_a_manual(file) && is_under(file, {"data"})) return true;
  if (file.role() != Role::test) return false;
  if (is_under(file, {"data", "test_data", "roots", "snapshots", "resources", "golden", "expected", "cases"}))
    return true;
  const auto stem = stem_of(file.path());
  static const Regex for_people(R"((?i)readme|guide|how.?to|instructions|^testing$)");
  const bool is_for_people = std::ranges::none_of(stem, is_lower) || for_people.is_in(stem);
  return is_doc(file.language()) && !is_for_people && !is_in_a_manual(file);
}

// A manual may have a chapter on templates, and a page that is named like one may be copied as it is.
bool is_template(const File& file) {
  if (contains(file.path(), "{{") || is_under(file, {"_templates"})) return true;
  if (stem_of(file.path()) == "template" && is_under(file, {"examples"})) return true;
  const bool is_chapter =
      is_in_a_manual(file) && is_doc(file.language()) && !stem_of(file.path()).ends_with("template");
  if (is_under(file, {"templates", "template"}) && !is_chapter) return true;
  return contains(lower(file.path()), "template") && !is_in_a_manual(file) && contains(file.text().view(), "{%");
}

std::string_view opening_of(const File& file) { return file.text().view().substr(0, opening_bytes); }

// The words of the copyright notices in a text, but for those that any notice has.
std::set<std::string> holders_in(std::string_view text) {
  static const Regex notice(R"((?i)copyright(?:text)?(?: \(c\)|\W+(?:19|20)\d\d)(.*))");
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

// "Adapted from" makes a file the project's own; "copied from" another repository does not.
bool says_it_is_a_copy(const File& file) {
  static const Regex notice(
      R"((?im)^\W*(this (file|module|code|header) (is|was|has been) )?(directly )?(copied|vendored|a copy)( \w+)? )"
      R"((from|of)\b.*(\n\W*)?https?://)");
  constexpr size_t lines_after_licence = 30;
  static const Regex first_definition(R"((?m)^(def|class|namespace|template|struct) )");
  const auto opening = opening_of(file);
  const Match found = notice.find(opening);
  if (!found) return false;
  const auto lead = opening.substr(0, static_cast<size_t>(found[0].data() - opening.data()));
  return split_lines(lead).size() <= lines_after_licence && !first_definition.is_in(lead) &&
         !contains(lead, "\nimport ") && !contains(lead, "\n#include");
}

}  // namespace

// Code in a folder of templates is as likely to be C++ templates.
bool is_specimen(const File& file) { return is_test_input(file) || (!is_source(file.language()) && is_template(file)); }

Copies::Copies(const Codebase& code) {
  // A distribution's name often has a suffix that the code never uses.
  for (const auto& name : code.view<Packaging>().names()) own_names_.push_back(lower(before(name, "-")));

  std::vector<const File*> sources;
  std::set<std::string> holders;
  for (const File* file : code.files().all()) {
    if (file->role() == Role::product && is_source(file->language())) sources.push_back(file);
    static const Regex licence(R"((?i)(licen[sc]e|copying|copyright|notice)(\.txt|-\w+)?)");
    if (!contains(file->path(), '/') && licence.is_all_of(file->path())) holders.merge(holders_in(file->text().view()));
  }
  // A licence's text often names no holder, but the sources do.
  constexpr size_t sample = 24;
  constexpr size_t usual = 3;
  std::vector<const File*> sampled;
  for (size_t at = 0; at < sources.size(); at += std::max<size_t>(1, sources.size() / sample))
    sampled.push_back(sources[at]);
  // One large copy may outnumber them.
  const auto is_doubtful = [&](const File* file) { return !names_us(*file); };
  if (!std::ranges::all_of(sampled, is_doubtful)) std::erase_if(sampled, is_doubtful);
  std::map<std::string, size_t> counts;
  for (const File* file : sampled) {
    for (const auto& word : holders_in(opening_of(*file))) {
      if (++counts[word] == std::min(usual, (sampled.size() + 1) / 2)) holders.insert(word);
    }
  }
  own_holders_.assign(holders.begin(), holders.end());
}

bool Copies::names_us(const File& file) const {
  // A copy's includes are rewritten to lead into our folders.
  static const Regex include(R"((?m)^#\s*include.*)");
  std::string letters = lower(include.replace_all(file.text().view(), ""));
  std::erase_if(letters, [](char c) { return c == '_' || c == '-'; });
  return std::ranges::any_of(own_names_, [&](const std::string& name) { return contains(letters, name); });
}

bool Copies::is_held_by_strangers(const File& file) const {
  const auto holders = holders_in(opening_of(file));
  const auto is_ours = [&](const std::string& word) { return std::ranges::binary_search(own_holders_, word); };
  const bool is_known = !own_names_.empty() || !own_holders_.empty();
  return is_known && !holders.empty() && std::ranges::none_of(holders, is_ours) && !names_us(file);
}

bool Copies::holds(const File& file) const {
  return is_source(file.language()) && (says_it_is_a_copy(file) || is_held_by_strangers(file));
}

}  // namespace checkdocs
