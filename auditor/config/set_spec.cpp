#include "config/set_spec.h"

#include <fmt/format.h>

#include <array>

#include "base/limits.h"
#include "base/strings.h"
#include "config/setting.h"

namespace checkdocs {
namespace {

using Kind = SetSource::Kind;

struct Selector {
  std::string_view key;
  Kind kind;
  bool needs_files = true;
  std::string_view option = {};  // a key that only this kind takes
};

constexpr Selector paths{"files", Kind::paths, true, "repository"};
constexpr auto selectors = std::to_array<Selector>({
    {"names", Kind::names, false},
    {"from", Kind::from, false},
    {"files-of", Kind::files_of, false},
    {"pattern", Kind::pattern},
    {"key", Kind::key},
    {"mentions", Kind::mentions},
    {"call", Kind::call, true, "argument"},
    {"registered-by", Kind::registered_by},
    {"variable", Kind::variable, true, "where"},
    {"members", Kind::members, false},
    {"steps-of", Kind::steps_of},
    {"environment", Kind::environment},
    {"flag", Kind::flag, false, "is"},
    {"partly-failing", Kind::partly_failing, false},
    {"column", Kind::column},
    {"list-under", Kind::list_under},
    {"directive", Kind::directive},
});

// The one key that says what the source reads.
const Selector& selector_of(const Setting& entry) {
  std::vector<std::string> keys{"files",   "except-files", "within", "only",    "except",
                                "rewrite", "aliases",      "title",  "optional"};
  const Selector* chosen = nullptr;
  for (const Selector& selector : selectors) {
    keys.emplace_back(selector.key);
    if (!entry[selector.key]) continue;
    if (chosen) {
      entry[selector.key].fail_at_key(
          fmt::format("a source has `{}` or `{}`, not both; list two sources instead", chosen->key, selector.key));
    }
    chosen = &selector;
  }
  if (!chosen) chosen = &paths;
  if (!chosen->option.empty()) keys.emplace_back(chosen->option);
  entry.allow_keys(keys);
  if (chosen->needs_files) entry.required("files");
  return *chosen;
}

std::vector<std::string> read_values(const Selector& selector, const Setting& value,
                                     const std::vector<std::string>& set_names) {
  switch (selector.kind) {
    case Kind::from:
    case Kind::files_of:
      return value.some_of(set_names, "set");
    case Kind::mentions:
    case Kind::environment:
    case Kind::partly_failing:
      if (!value.flag()) value.fail(fmt::format("`{}` can only be true", selector.key));
      return {};
    default:
      return value.texts();
  }
}

SetSource read_source(const Setting& entry, const std::vector<std::string>& set_names) {
  if (!entry.is_table())
    return {.kind = Kind::from, .origin = entry.origin(), .values = {entry.one_of(set_names, "set")}};

  const Selector& selector = selector_of(entry);
  SetSource source{.kind = selector.kind,
                   .origin = entry.origin(),
                   .values = read_values(selector, entry[selector.key], set_names),
                   .files = read_file_choice(entry),
                   .repository = entry["repository"].text(),
                   .pattern = entry["pattern"].regex(),
                   .argument = entry["argument"].scalar(),
                   .where = read_pairs(entry["where"]),
                   .within = entry["within"].regex(),
                   .only = entry["only"].texts(),
                   .except = entry["except"].texts(),
                   .aliases = read_pairs(entry["aliases"]),
                   .title = entry["title"].text(),
                   .is_optional = entry["optional"].flag()};
  if (selector.kind == Kind::flag) source.states = entry.required("is").some_of({"on", "off", "undecided"}, "state");
  for (const Setting& rewrite : entry["rewrite"].members()) {
    Regex from(rewrite.key());
    if (!from.error().empty()) rewrite.fail_at_key("this is not an RE2 pattern: " + from.error());
    source.rewrites.emplace_back(std::move(from), rewrite.text());
  }
  return source;
}

SetSpec read_sources(const Setting& setting, const std::vector<std::string>& set_names) {
  SetSpec set;
  for (const Setting& entry : setting.items()) set.sources.push_back(read_source(entry, set_names));
  return set;
}

std::vector<std::string> names_of(const NamedSets& sets) {
  std::vector<std::string> names;
  names.reserve(sets.size());
  for (const auto& [name, set] : sets) names.push_back(name);
  return names;
}

void refuse_cycles(const SetSpec& set, const NamedSets& sets, std::vector<std::string>& chain, StringSet& cleared) {
  if (cleared.contains(set.name)) return;
  chain.push_back(set.name);
  for (const SetSource& source : set.sources) {
    if (source.kind != Kind::from && source.kind != Kind::files_of) continue;
    for (const auto& name : source.values) {
      if (holds(chain, name)) fail_at(source.origin, fmt::format("the set `{}` is made from itself", name));
      refuse_cycles(sets.at(name), sets, chain, cleared);
    }
  }
  chain.pop_back();
  cleared.insert(set.name);
}

}  // namespace

void read_named_sets(const Setting& table, NamedSets& sets) {
  const auto entries = table.members();
  for (const Setting& entry : entries) sets[entry.key()];
  // This bounds how deeply one set can be made from others.
  if (sets.size() > limits::nesting) table.fail(fmt::format("a config can name at most {} sets", limits::nesting));

  const auto names = names_of(sets);
  for (const Setting& entry : entries) sets[entry.key()] = {entry.key(), read_sources(entry, names).sources};

  std::vector<std::string> chain;
  StringSet cleared;
  for (const auto& [name, set] : sets) refuse_cycles(set, sets, chain, cleared);
}

SetSpec read_set(const Setting& setting, const NamedSets& sets) { return read_sources(setting, names_of(sets)); }

std::vector<std::string> read_set_names(const Setting& setting, const NamedSets& sets) {
  return setting.some_of(names_of(sets), "set");
}

Pairs read_pairs(const Setting& table) {
  Pairs pairs;
  for (const Setting& member : table.members()) pairs.emplace_back(member.key(), member.scalar());
  return pairs;
}

}  // namespace checkdocs
