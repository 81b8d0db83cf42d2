#include "graph/policy/set_sources.h"

#include <fmt/format.h>

#include "base/key_path.h"
#include "base/path.h"
#include "code/definitions.h"
#include "code/harness.h"
#include "code/listed_names.h"
#include "code/literals.h"
#include "code/op_name.h"
#include "code/steps.h"
#include "config/policy.h"
#include "graph/file_answers.h"
#include "graph/project/environment.h"
#include "graph/resolver/resolver.h"
#include "graph/word_index.h"
#include "prose/listings.h"

namespace checkdocs {
namespace {

using Kind = SetSource::Kind;

// `pkg.name` also answers to `name`, and `NAME=1` is `NAME`.
Member dotted_member(std::string_view name, Place place) {
  if (const auto variable = before(name, "="); is_identifier(variable)) name = variable;
  Member member{std::string(name), place};
  const auto last = last_name(name);
  if (last != name && is_identifier(last) && language_of_path(name) == Language::other) {
    member.spellings.emplace_back(last);
  }
  return member;
}

// Saves parsing a file that cannot hold any of these names.
bool may_name(const File& file, const std::vector<std::string>& globs) {
  return std::ranges::any_of(globs, [&](std::string_view glob) {
    const auto last = last_name(glob);
    return contains(file.text().view(), last.substr(0, last.find_first_of("*?[")));
  });
}

std::vector<Member> from_pattern(const Regex& pattern, const File& file) {
  std::vector<Member> members;
  for (const Match& match : pattern.find_all(file.text().view())) {
    const auto name = subject_of(match);
    if (!name.empty()) members.push_back({std::string(name), {&file, file.text().span_of(name)}});
  }
  return members;
}

std::vector<Member> from_keys(const std::vector<std::string>& paths, const File& file) {
  std::vector<Member> members;
  for (const auto& path : paths) {
    for (const KeyMatch& match : follow_key_path(file.data().root, path)) {
      if (!match.value) continue;
      if (!match.value->text.empty()) members.push_back({match.value->text, {&file, match.value->span}});
      for (const Data& item : match.value->items) {
        if (!item.key.empty()) members.push_back({item.key, {&file, item.key_span}});
        if (item.key.empty() && !item.text.empty()) members.push_back({item.text, {&file, item.span}});
      }
    }
  }
  return members;
}

bool value_holds(Node key, const Pairs& where) {
  return std::ranges::all_of(where, [&](const auto& wanted) {
    const Node value = value_under(key.parent().field("value"), wanted.first);
    return lower(string_value(value).value_or(std::string(value.text()))) == lower(wanted.second);
  });
}

std::vector<Member> from_code(const SetSource& source, const File& file) {
  std::vector<Member> members;
  const auto names = source.kind == Kind::variable ? names_assigned_to(file.tree(), source.values)
                                                   : names_passed_to(file.tree(), source.values, source.argument);
  for (const ListedName& name : names) {
    if (value_holds(name.node, source.where))
      members.push_back(dotted_member(name.text, {&file, content_span(name.node)}));
  }
  return members;
}

std::vector<Member> from_registrations(const SetSource& source, const File& file) {
  std::vector<Member> members;
  for (const ListedName& name : names_passed_to(file.tree(), source.values, "0")) {
    // A library object supplies the namespace of the ops that it is given by their bare names.
    const bool is_bare = string_value(name.node) && !contains(name.text, "::");
    const OpName op = read_registered_op(is_bare ? "aten::" + name.text : name.text);
    if (!op.name.empty()) members.push_back({op.whole(), {&file, content_span(name.node)}, {op.packet(), op.name}});
  }
  return members;
}

std::vector<Member> from_steps(const SetSource& source, const File& file) {
  std::vector<Member> members;
  for (Step& step : read_steps(file.tree(), source.values, before(without_prefix(file.path(), "src/"), "/"))) {
    members.push_back({std::move(step.name), {&file, step.node.span()}, std::move(step.other_names), step.owner});
  }
  return members;
}

std::vector<Member> from_page(const SetSource& source, const File& page) {
  const auto read = source.kind == Kind::column       ? names_in_column
                    : source.kind == Kind::list_under ? names_listed_under
                                                      : names_of_directives;
  std::vector<Member> members;
  for (const auto& value : source.values) {
    for (const Listed& listed : read(page.document(), value)) {
      members.push_back(dotted_member(listed.name, {&page, listed.span}));
    }
  }
  std::ranges::stable_sort(members, {}, [](const Member& member) { return member.place.span; });
  return members;
}

std::vector<Member> read_members(const SetSource& source, const File& file) {
  if (source.pattern) return from_pattern(*source.pattern, file);
  switch (source.kind) {
    case Kind::key:
      return from_keys(source.values, file);
    case Kind::call:
    case Kind::variable:
      return may_name(file, source.values) ? from_code(source, file) : std::vector<Member>();
    case Kind::registered_by:
      return may_name(file, source.values) ? from_registrations(source, file) : std::vector<Member>();
    case Kind::steps_of:
      return from_steps(source, file);
    case Kind::column:
    case Kind::list_under:
    case Kind::directive:
      return from_page(source, file);
    default:
      return {member_for_path(file.path(), {&file, {}})};
  }
}

// All of a source that `read_members` looks at.
std::string question_of(const SetSource& source) {
  std::string question = fmt::format("{}\n{}\n{}\n{}", static_cast<int>(source.kind), source.argument,
                                     source.pattern ? source.pattern->pattern() : "", join(source.values, "\t"));
  for (const auto& [key, value] : source.where) question += fmt::format("\n{}\t{}", key, value);
  return question;
}

// What the tests give to the config's harness. A view of the codebase.
struct HarnessRuns {
  explicit HarnessRuns(const Codebase& code) {
    const auto& harness = code.config().policy->harness;
    if (!harness) return;
    const HarnessNames names{harness->check, harness->table, harness->ops_key, harness->cases_key,
                             harness->failing_key};
    for (const File* file : chosen_files(code.files(), harness->files)) {
      for (auto& run : read_harness_runs(file->tree(), names)) all.emplace_back(file, std::move(run));
    }
    const Place check = code.view<WordIndex>().place_of(harness->check, use::definition);
    if (check) definition = check.file->facts(read_definitions).top.member(harness->check);
  }

  bool default_of(std::string_view flag) const {
    const Parameter* parameter = definition ? find_parameter(definition->parameters, flag) : nullptr;
    return !parameter || parameter->default_value != "False";
  }

  template <typename Predicate>
  std::vector<Member> members(const Predicate& is_wanted) const {
    std::vector<Member> members;
    for (const auto& [file, run] : all) {
      const OpName op = read_called_op(run.op);
      if (op.name.empty() || !is_wanted(run)) continue;
      members.push_back({op.packet(), {file, run.node.span()}, {op.name, run.op}, std::string(run.test)});
    }
    return members;
  }

  std::vector<std::pair<const File*, HarnessRun>> all;
  const Definition* definition = nullptr;
};

}  // namespace

Member member_for_path(std::string_view path, Place place) {
  return {std::string(path), place, {std::string(name_of(path)), std::string(stem_of(path))}};
}

std::vector<Member> members_in_file(const SetSource& source, const File& file) {
  if (source.kind == Kind::paths && !source.pattern) return read_members(source, file);
  return answer_of<std::vector<Member>>(file, question_of(source), [&] { return read_members(source, file); });
}

std::vector<Member> members_of_symbols(const SetSource& source, const Codebase& code) {
  const auto& resolver = code.view<Resolver>();
  std::vector<Member> members;
  for (const auto& owner_name : source.values) {
    for (const Symbol& owner : resolver.resolve(owner_name).symbols) {
      for (const auto& name : resolver.member_names(owner)) {
        const Resolution member = name.starts_with('_') ? Resolution() : resolver.member(owner, name);
        const auto is_chosen = [&](const Symbol& symbol) {
          return symbol.place && source.files.selects(symbol.place.file->path());
        };
        const auto found = std::ranges::find_if(member.symbols, is_chosen);
        if (found != member.symbols.end()) members.push_back({name, found->place});
      }
    }
  }
  return members;
}

std::vector<Member> members_from_environment(const SetSource& source, const Codebase& code) {
  std::vector<Member> members;
  for (const VariableRead& read : code.view<Environment>().reads()) {
    if (source.files.selects(read.place.file->path())) members.push_back({read.name, read.place});
  }
  return members;
}

std::vector<Member> members_from_harness(const SetSource& source, const Codebase& code) {
  const auto& runs = code.view<HarnessRuns>();
  return runs.members([&](const HarnessRun& run) {
    if (source.kind == Kind::partly_failing) return run.fate == HarnessRun::Fate::partly_fails;
    return run.fate != HarnessRun::Fate::fails && std::ranges::any_of(source.values, [&](const std::string& flag) {
             const auto value = run.flag(flag, runs.default_of(flag));
             return holds(source.states, !value ? "undecided" : *value ? "on" : "off");
           });
  });
}

std::vector<Member> failing_harness_ops(const Codebase& code) {
  return code.view<HarnessRuns>().members([](const HarnessRun& run) { return run.fate == HarnessRun::Fate::fails; });
}

bool is_harness_in_use(const Codebase& code) { return !code.view<HarnessRuns>().all.empty(); }

}  // namespace checkdocs
