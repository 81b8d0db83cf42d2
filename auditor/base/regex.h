#pragma once

#include <memory>
#include <string>
#include <string_view>
#include <vector>

namespace re2 {
class RE2;
}

namespace checkdocs {

// The groups of a match, as views into the searched text; group 0 is all of it. False if nothing matched.
class Match {
 public:
  Match() = default;
  explicit Match(std::vector<std::string_view> groups) : groups_(std::move(groups)) {}
  explicit operator bool() const { return !groups_.empty(); }
  std::string_view operator[](size_t group) const {
    return group < groups_.size() ? groups_[group] : std::string_view();
  }
  size_t size() const { return groups_.size(); }

 private:
  std::vector<std::string_view> groups_;
};

// An RE2 pattern: linear time on any input, and safe to share between threads. Declare constant ones `static` inside
// the function that uses them, so that start-up compiles none.
class Regex {
 public:
  explicit Regex(std::string_view pattern);

  const std::string& pattern() const;
  const std::string& error() const;  // empty if the pattern is valid; an invalid one matches nothing

  bool is_in(std::string_view text) const;
  bool is_all_of(std::string_view text) const;
  Match find(std::string_view text, size_t from = 0) const;
  Match match(std::string_view text) const;  // the whole text
  std::vector<Match> find_all(std::string_view text) const;
  std::string replace_all(std::string_view text, std::string_view replacement) const;  // \1 is a group

  static std::string escape(std::string_view text);

 private:
  std::shared_ptr<const re2::RE2> compiled_;
};

}  // namespace checkdocs
