// The paths, node ids and markers on a pytest command line.
#include "base/regex.h"
#include "graph/resolver/resolver.h"
#include "graph/word_index.h"
#include "rules/api/command_check.h"

namespace checkdocs::rules {
namespace {

// Test frameworks make classes and methods at import time, with names that the source has only in parts.
bool generates_tests(const File& file) {
  static const Regex generator(
      R"(globals\(\)|locals\(\)|setattr\(|metaclass|instantiate_|parameterized|\btype\(\w+,|exec\(|@ddt)");
  return generator.is_in(file.text().view());
}

void check_node_id(const CommandCheck& check, const ShellWord& word, const File& file) {
  const auto& resolver = check.code.view<Resolver>();
  std::optional<Symbol> owner;
  for (const auto name : split(before(after(word.view(), "::"), "["), "::")) {
    if (!is_identifier(name) || !lower(name).starts_with("test")) return;
    const Resolution found = owner ? resolver.member(*owner, name) : resolver.in_file(file, name);
    if (found.found()) {
      owner = found.symbols.front();
      check.record(word, name, verified(owner->place));
      continue;
    }
    if (!found.absent() || is_generic(name) || generates_tests(file))
      return check.record(word, name, unknown("it may be generated, or a placeholder"));
    auto tests = resolver.member_names(found.owner);
    std::erase_if(tests, [](const std::string& one) { return !lower(one).starts_with("test"); });
    const std::string holder = owner ? fmt::format("`{}`", after_last(owner->name, ".")) : file.path();
    return check.record(
        word, name,
        trace_choice(check,
                     drifted("pytest finds no `{}` in {}", name, holder)
                         .because(holder + " does not define it", owner ? owner->place : Place{&file, {}}),
                     name, tests, &file));
  }
}

Verdict judge_marker(const CommandCheck& check, std::string_view name) {
  const auto& words = check.code.view<WordIndex>();
  const std::string mark = "mark." + std::string(name);
  for (const File* file : words.files_with(name)) {
    const auto text = file->text().view();
    if (const size_t at = find_word(text, mark); at != npos) return verified({file, {at, at + mark.size()}});
    if (file->language() != Language::python && file->language() != Language::cpp)
      return unknown("a configuration may declare it");
  }
  if ((words.uses(name) & use::string) != 0 || !words.is_complete() || !check.is_surely_home())
    return unknown("it may be set by name");
  static const Regex computed(R"(getattr\((pytest\.)?mark\b|mark\.__getattr__|add_marker\([^"'p]|MarkDecorator\()");
  const auto users = words.files_with("pytest", use::token);
  if (users.empty() ||
      std::ranges::any_of(users, [](const File* file) { return computed.is_in(file->text().view()); })) {
    return unknown("markers are computed");
  }
  return unless_readers_task(
      check, drifted("no test has the marker `{}`", name)
                 .because(fmt::format("no file has `pytest.{}`, and no configuration declares it", mark))
                 .fixed_by("Select a marker that the tests use")
                 .with_severity(Severity::warning));
}

void check_markers(const CommandCheck& check) {
  static const Regex term(R"((not\W+)?([A-Za-z_]\w*))");
  for (const auto& [word, expression] : check.values_of({"-m"})) {
    for (const auto& match : term.find_all(expression)) {
      // Leaving out a marker that nothing has does no harm.
      const auto name = match[2];
      if (!match[1].empty() || is_one_of(name, {"and", "or", "asyncio", "anyio", "benchmark"}) ||
          contains(lower(name), "mark"))
        continue;
      check.record(*word, name, judge_marker(check, name));
    }
  }
}

}  // namespace

void check_pytest(const CommandCheck& check) {
  check_markers(check);
  std::string_view previous;
  for (const auto& word : check.invocation.arguments) {
    const auto option = std::exchange(previous, word.view());
    const auto path = before(word.view(), "::");
    const bool is_value = is_one_of(option, {"-k", "-m", "-o", "-p", "--ignore", "--deselect"}) ||
                          (option.starts_with("--") && !contains(option, '=') && !path.ends_with(".py"));
    if (is_value || !word.is_literal || path.starts_with('-') || path.find_first_of("./") == npos) continue;
    Verdict verdict = judge_input(check, path);
    const File* file = verdict.target.file;
    check.record(word, path, std::move(verdict));
    if (file && file->language() == Language::python && !check.where().is_lost) check_node_id(check, word, *file);
  }
}

}  // namespace checkdocs::rules
