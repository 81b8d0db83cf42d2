#include "base/regex.h"

#include <re2/re2.h>

#include <algorithm>

namespace checkdocs {
namespace {

re2::StringPiece piece(std::string_view text) { return {text.data() ? text.data() : "", text.size()}; }

Match run(const RE2& regex, std::string_view text, size_t from, RE2::Anchor anchor) {
  if (!regex.ok() || from > text.size()) return {};
  std::vector<re2::StringPiece> pieces(static_cast<size_t>(regex.NumberOfCapturingGroups()) + 1);
  if (!regex.Match(piece(text), from, text.size(), anchor, pieces.data(), static_cast<int>(pieces.size()))) return {};
  std::vector<std::string_view> groups;
  groups.reserve(pieces.size());
  for (const auto& group : pieces) groups.emplace_back(group.data(), group.size());
  return Match(std::move(groups));
}

}  // namespace

Regex::Regex(std::string_view pattern) : compiled_(std::make_shared<RE2>(piece(pattern), RE2::Quiet)) {}

const std::string& Regex::pattern() const { return compiled_->pattern(); }

const std::string& Regex::error() const { return compiled_->error(); }

bool Regex::is_in(std::string_view text) const { return RE2::PartialMatch(piece(text), *compiled_); }

bool Regex::is_all_of(std::string_view text) const { return RE2::FullMatch(piece(text), *compiled_); }

Match Regex::find(std::string_view text, size_t from) const { return run(*compiled_, text, from, RE2::UNANCHORED); }

Match Regex::match(std::string_view text) const { return run(*compiled_, text, 0, RE2::ANCHOR_BOTH); }

std::vector<Match> Regex::find_all(std::string_view text) const {
  std::vector<Match> matches;
  if (text.empty()) return matches;
  for (size_t from = 0; matches.emplace_back(find(text, from));) {
    const auto found = matches.back()[0];
    from = static_cast<size_t>(found.data() - text.data()) + std::max<size_t>(found.size(), 1);
  }
  matches.pop_back();
  return matches;
}

std::string Regex::replace_all(std::string_view text, std::string_view replacement) const {
  std::string result(text);
  RE2::GlobalReplace(&result, *compiled_, piece(replacement));
  return result;
}

std::string Regex::escape(std::string_view text) { return RE2::QuoteMeta(piece(text)); }

}  // namespace checkdocs
