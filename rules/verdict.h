#pragma once

#include <fmt/format.h>

#include <optional>
#include <string>
#include <utility>
#include <vector>

#include "graph/file.h"
#include "model/finding.h"

namespace checkdocs {

struct Removal;

// What a rule makes of one claim. Only a drifted one becomes a finding, and it needs evidence and a fix.
struct Verdict {
  enum class Outcome { verified, drifted, unknown };
  struct Replacement {
    std::optional<Place> place;  // none: the claim's own
    std::string text;
  };

  Outcome outcome = Outcome::unknown;
  std::string message;  // of a finding, it holds the subject; otherwise it is the reason that `explain` gives
  Place target;         // what a verified claim refers to
  std::vector<Evidence> evidence;
  std::string fix;
  std::vector<Replacement> replacements;
  std::optional<Severity> severity;  // instead of the rule's
  std::string section;               // instead of the config's choice
  bool only_if_new = false;          // reported only against a base

  Verdict&& because(std::string text, Place place = {}) &&;
  Verdict&& because(const Removal& removal) &&;
  Verdict&& fixed_by(std::string words) &&;
  // A safe edit of the claim's text, or of another place; it also words the fix, if nothing has.
  Verdict&& replace_with(std::string text, std::optional<Place> place = std::nullopt) &&;
  Verdict&& with_severity(Severity level) &&;
  Verdict&& in_section(std::string name) &&;

  // The same, for a verdict that is built in several statements.
  Verdict& because(std::string text, Place place = {}) &;
  Verdict& because(const Removal& removal) &;
  Verdict& fixed_by(std::string words) &;
  Verdict& replace_with(std::string text, std::optional<Place> place = std::nullopt) &;
  Verdict& with_severity(Severity level) &;
  Verdict& in_section(std::string name) &;
};

Verdict verified(Place target = {}, std::string why = {});
Verdict unknown(std::string why);

template <typename... Args>
Verdict drifted(fmt::format_string<Args...> format, Args&&... args) {
  return {.outcome = Verdict::Outcome::drifted, .message = fmt::format(format, std::forward<Args>(args)...)};
}

}  // namespace checkdocs
