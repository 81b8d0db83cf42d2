#include "base/key_path.h"

#include "base/strings.h"

namespace checkdocs {
namespace {

const Data* child_of(const Data& parent, std::string_view key) {
  if (parent.kind != Data::Kind::list) return parent[key] ? &parent[key] : nullptr;
  for (size_t index = 0; index < parent.items.size(); ++index) {
    if (std::to_string(index) == key) return &parent.items[index];
  }
  return nullptr;
}

void step_into(const KeyMatch& from, std::string_view step, std::vector<KeyMatch>& matches) {
  if (step == "*") {
    for (const Data& item : from.value->items) {
      if (item) matches.push_back({&item, from.value, item.key.empty() ? from.name : item.key});
    }
    return;
  }
  const bool is_choice = step.starts_with('{') && step.ends_with('}');
  std::vector<std::string_view> keys;
  for (const auto key : is_choice ? split(trim(step, "{}"), ",") : std::vector{step}) {
    if (holds(keys, trim(key))) continue;
    keys.push_back(trim(key));
    matches.push_back(
        {child_of(*from.value, keys.back()), from.value, is_choice ? std::string(keys.back()) : from.name});
  }
}

}  // namespace

std::vector<KeyMatch> follow_key_path(const Data& root, std::string_view path) {
  std::vector<KeyMatch> matches{{&root}};
  for (const auto step : split(path, ".")) {
    std::vector<KeyMatch> next;
    for (const KeyMatch& match : matches) {
      if (match.value) step_into(match, step, next);
    }
    matches = std::move(next);
  }
  for (KeyMatch& match : matches) {
    if (match.name.empty()) match.name = after_last(path, ".");
  }
  return matches;
}

}  // namespace checkdocs
