#include "graph/probes.h"

#include "graph/history/line_age.h"

namespace checkdocs {

bool LinkedRepository::is_older_than(const Codebase& ours, Place place) const {
  const Timeline& own = *ours.source().timeline;
  const Timeline& other = *code->source().timeline;
  std::string cloned = other.commit(0).date;
  if (other.commit(0).id.empty()) cloned = other.length(2) > 1 ? other.commit(1).date : "";
  if (cloned.empty()) return false;
  const auto ages = line_ages(own, *place.file);
  if (place.line() > ages.size()) return false;
  const auto& age = ages[place.line() - 1];
  return age && !own.commit(*age).id.empty() && own.commit(*age).date > cloned;
}

}  // namespace checkdocs
