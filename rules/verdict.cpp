#include "rules/verdict.h"

#include "graph/history/history.h"

namespace checkdocs {
namespace {

std::string cite(const Commit& commit) {
  if (commit.id.empty()) return "by changes that are not committed yet";
  return fmt::format("in {} \"{}\" ({})", commit.id.substr(0, 7), commit.subject, commit.date);
}

}  // namespace

Verdict& Verdict::because(std::string text, Place place) & {
  evidence.push_back({std::move(text), place ? place.file->path() : "", place ? place.line() : 0, ""});
  return *this;
}

Verdict& Verdict::because(const Removal& removal) & {
  const bool is_path = removal.line == 0;
  std::string what = is_path ? fmt::format("{} was deleted", removal.path) : "removed from " + removal.path;
  if (!removal.successor.empty()) {
    what = is_path ? "moved to " + removal.successor : fmt::format("renamed to `{}`", removal.successor);
  }
  const Place now = removal.successor_place;
  evidence.push_back({fmt::format("{} {}", what, cite(removal.commit)), now ? now.file->path() : removal.path,
                      now && !is_path ? now.line() : removal.line, removal.commit.id});
  return *this;
}

Verdict& Verdict::fixed_by(std::string words) & {
  fix = std::move(words);
  return *this;
}

Verdict& Verdict::replace_with(std::string text, std::optional<Place> place) & {
  if (fix.empty()) fix = fmt::format("Write `{}`", text);
  replacements.push_back({place, std::move(text)});
  return *this;
}

Verdict& Verdict::with_severity(Severity level) & {
  severity = level;
  return *this;
}

Verdict& Verdict::in_section(std::string name) & {
  section = std::move(name);
  return *this;
}

Verdict&& Verdict::because(std::string text, Place place) && { return std::move(because(std::move(text), place)); }
Verdict&& Verdict::because(const Removal& removal) && { return std::move(because(removal)); }
Verdict&& Verdict::fixed_by(std::string words) && { return std::move(fixed_by(std::move(words))); }
Verdict&& Verdict::replace_with(std::string text, std::optional<Place> place) && {
  return std::move(replace_with(std::move(text), place));
}
Verdict&& Verdict::with_severity(Severity level) && { return std::move(with_severity(level)); }
Verdict&& Verdict::in_section(std::string name) && { return std::move(in_section(std::move(name))); }

Verdict verified(Place target, std::string why) {
  return {.outcome = Verdict::Outcome::verified, .message = std::move(why), .target = target};
}

Verdict unknown(std::string why) { return {.outcome = Verdict::Outcome::unknown, .message = std::move(why)}; }

}  // namespace checkdocs
