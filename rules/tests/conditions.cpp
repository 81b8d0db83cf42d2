#include "rules/tests/conditions.h"

#include <fmt/format.h>

#include "base/glob.h"
#include "base/parallel.h"
#include "base/targets.h"
#include "code/literals.h"
#include "code/test_calls.h"
#include "graph/policy/sets.h"

namespace checkdocs::rules {
namespace {

using Kind = Clause::Kind;
using Units = std::vector<const Vertex*>;

template <typename Range, typename Predicate>
bool any(const Range& range, const Predicate& predicate) {
  return std::any_of(range.begin(), range.end(), predicate);
}

std::string quoted(const std::vector<std::string>& words, std::string_view conjunction) {
  return "`" + join(words, fmt::format("` {} `", conjunction)) + "`";
}

const TestCalls& calls_of(const File& file) {
  static const TestCalls none;
  return file.language() == Language::python ? file.facts(read_test_calls) : none;
}

// Its own units and its helpers in the same file. Shared helpers speak of every dtype, and a class spans other tests.
Units nearby(const TestSubject& subject) {
  Units units = subject.scope;
  std::erase_if(units, [&](const Vertex* vertex) { return vertex->file != &subject.file(); });
  return units;
}

std::vector<Span> code_of(const TestSubject& subject) {
  std::vector<Span> spans{subject.unit ? subject.unit->span : subject.extent};
  for (const Vertex* vertex : nearby(subject)) {
    if (vertex->unit->kind != Unit::Kind::type && !spans[0].contains(vertex->unit->span))
      spans.push_back(vertex->unit->span);
  }
  return spans;
}

// With the comments that stand directly above it.
std::string_view text_of(const TestSubject& subject) {
  const Text& text = subject.file().text();
  if (subject.call) return subject.call.text();
  size_t line = text.line_of(subject.extent.begin);
  const auto is_comment = [](std::string_view words) { return words.starts_with('#') || words.starts_with("//"); };
  while (line > 1 && is_comment(trim(text.line(line - 1)))) --line;
  return text.slice({text.line_span(line).begin, text.line_span(text.line_of(subject.extent.end)).end});
}

bool refers_to(const Units& units, const std::vector<std::string>& globs) {
  return any(units, [&](const Vertex* vertex) {
    return any(vertex->unit->references, [&](const UnitReference& reference) {
      return reference.kind == UnitReference::Kind::name && name_matches(globs, reference.text, *vertex->file);
    });
  });
}

bool takes(const TestSubject& subject, std::string_view parameter) {
  return subject.unit && any(calls_of(subject.file()).functions, [&](Node function) {
           return function.field("name").text().data() == subject.unit->name.data() &&
                  holds(parameter_names(function), parameter);
         });
}

bool only_asserts(const TestSubject& subject, const Regex& pattern) {
  const auto spans = code_of(subject);
  bool has_any = false;
  for (const Node assertion : calls_of(subject.file()).assertions) {
    if (!any(spans, [&](Span span) { return span.contains(assertion.span()); })) continue;
    if (!pattern.is_in(assertion.text())) return false;
    has_any = true;
  }
  return has_any;
}

// A call's result is passed on; a test or class is by its name, perhaps in a list that a variable holds.
bool is_passed_to(const TestSubject& subject, const std::vector<std::string>& callees) {
  const File& file = subject.file();
  const auto is_callee = [&](Node call) { return name_matches(callees, call.field("function").text(), file); };
  if (subject.call) return any(receivers_of(subject.call), is_callee);
  std::vector<std::string_view> names{subject.name, "globals"};
  for (const Unit& unit : outline_of(file).units) {
    const bool lists_it =
        any(unit.references, [&](const UnitReference& reference) { return holds(names, reference.text); });
    if (lists_it && unit.kind != Unit::Kind::function && !unit.name.empty()) names.push_back(unit.name);
  }
  for (const Node call : calls_of(file).calls) {
    if (!is_callee(call)) continue;
    for (const Node node : call.field("arguments").descendants()) {
      if (node.is("identifier") && holds(names, node.text())) return true;
    }
  }
  return false;
}

bool passes(Node call, std::string_view name) {
  for (const Node argument : call.field("arguments").children()) {
    const Node value = argument.is("keyword_argument") ? argument.field("value") : argument;
    if (argument.is("dictionary_splat") || (!value.is("string") && find_word(value.text(), name) != npos)) return true;
  }
  return false;
}

// With no dtype beside the number, it gets the loosest bound among the dtypes that the test names.
const Clause::Bound* bound_for(const Clause& clause, std::string_view keyword, std::string_view dtype,
                               const TestSubject& subject) {
  const Clause::Bound* loosest = nullptr;
  for (const auto& bound : clause.bounds) {
    if (bound.keyword != keyword) continue;
    const bool applies =
        bound.dtype.empty() ||
        (dtype.empty() ? bound.dtype == "float32" || names_target(subject, bound.dtype) : bound.dtype == dtype);
    if (applies && (!loosest || bound.value > loosest->value)) loosest = &bound;
  }
  return loosest;
}

Answer keeps_bounds(const Clause& clause, const TestSubject& subject) {
  constexpr double rounding = 1.000001;
  for (const Node argument : subject.call.field("arguments").children()) {
    const auto keyword = argument.is("keyword_argument") ? argument.field("name").text() : "";
    if (!any(clause.bounds, [&](const Clause::Bound& bound) { return bound.keyword == keyword; })) continue;
    for (const auto& [value, span, dtype] : numbers_of(argument.field("value"))) {
      const auto* bound = bound_for(clause, keyword, dtype, subject);
      if (!bound || value <= bound->value * rounding) continue;
      const std::string where = bound->dtype.empty() ? "" : " for " + bound->dtype;
      return {false,
              fmt::format("keep `{}` at most {:g}{}", keyword, bound->value, where),
              fmt::format("`{}` is {}", keyword, subject.file().text().slice(span)),
              {&subject.file(), span}};
    }
  }
  return {true, "keep within the bounds"};
}

// Asks for those of the words that the subject lacks.
template <typename Has>
Answer has_all(const Clause& clause, std::string_view verb, const Has& has) {
  std::vector<std::string> missing = clause.words;
  std::erase_if(missing, has);
  return {missing.empty(), fmt::format("{} {}", verb, quoted(missing.empty() ? clause.words : missing, "and"))};
}

bool defines(const TestSubject& subject, const std::string& glob) {
  return any(subject.own, [&](const Vertex* vertex) { return glob_matches(glob, vertex->unit->name); });
}

bool is_in_state(const TestSubject& subject, const std::vector<std::string>& states) {
  return any(subject.tests, [&](const Test* test) {
    return !test->is_live() && holds(states, test->voiding == Voiding::skipped ? "skipped" : "expected-to-fail");
  });
}

}  // namespace

bool names_target(const TestSubject& subject, std::string_view target) {
  const auto mentions = [&](const auto& is_it) {
    return any(nearby(subject), [&](const Vertex* vertex) { return any(vertex->unit->references, is_it); });
  };
  if (!dtype_named(target).empty()) {
    return mentions([&](const UnitReference& reference) {
      const bool is_bare = reference.kind == UnitReference::Kind::name && !contains(reference.text, '.');
      return !is_bare && dtype_named(last_name(reference.text)) == target;
    });
  }
  // A module's hook may pick a device that a test of plain integers never touches.
  const bool has_device = mentions([&](const UnitReference& reference) {
    return contains(reference.text, target) || contains(lower(reference.text), "device");
  });
  return target == "cpu" ||
         (has_device && any(subject.tests, [&](const Test* test) { return holds(test->devices.named, target); }));
}

Answer answer(const Clause& clause, const TestSubject& subject) {
  const auto& words = clause.words;
  const auto either = [&](bool holds, std::string_view verb) {
    return Answer{holds, fmt::format("{} {}", verb, quoted(words, "or"))};
  };
  const auto matching = [&](bool holds, std::string_view verb) {
    return Answer{holds, fmt::format("{} `{}`", verb, clause.pattern->pattern())};
  };
  const auto is_named = [&](const std::string& target) { return names_target(subject, target); };
  const auto is_in_code = [&](Span span) { return clause.pattern->is_in(subject.file().text().slice(span)); };
  switch (clause.kind) {
    case Kind::named:
      return either(any(words, [&](const std::string& glob) { return glob_matches(glob, subject.name); }), "be named");
    case Kind::defines:
      return has_all(clause, "define", [&](const std::string& glob) { return defines(subject, glob); });
    case Kind::takes:
      return has_all(clause, "take", [&](const std::string& name) { return takes(subject, name); });
    case Kind::calls:
      return either(refers_to(subject.own, words), "call");
    case Kind::reaches:
      return either(refers_to(subject.scope, words), "call");
    case Kind::hook_calls:
      return either(refers_to(subject.set_up, words), "have a set-up hook that calls");
    case Kind::uses:
      return either(any(words, is_named), "use");
    case Kind::covers:
      return has_all(clause, "cover",
                     [&](const std::string& target) { return target == "float32" || is_named(target); });
    case Kind::is:
      return either(is_in_state(subject, words), "be");
    case Kind::text:
      return matching(clause.pattern->is_in(text_of(subject)), "have text that matches");
    case Kind::code:
      return matching(any(code_of(subject), is_in_code), "have code that matches");
    case Kind::only_asserts:
      return matching(only_asserts(subject, *clause.pattern), "assert only what matches");
    case Kind::passed_to:
      return either(is_passed_to(subject, words), subject.call ? "have its result passed to" : "be passed to");
    case Kind::passes:
      return has_all(clause, "pass", [&](const std::string& name) { return passes(subject.call, name); });
    case Kind::argument:
      return matching(clause.pattern->is_in(argument_of(subject.call, words[0]).text()),
                      fmt::format("have an argument {} that matches", words[0]));
    case Kind::at_most:
      break;
  }
  return keeps_bounds(clause, subject);
}

bool satisfies(const TestSubject& subject, const Condition& condition) {
  return !any(condition, [&](const Clause& clause) { return !answer(clause, subject).holds; });
}

std::vector<TestSubject> chosen_subjects(const TestChoice& choice, const Codebase& code) {
  const auto in_file = [&](const File* file) {
    auto subjects = subjects_of(*file, choice, code);
    std::erase_if(subjects, [&](const TestSubject& subject) {
      return !satisfies(subject, choice.when) || (!choice.unless.empty() && satisfies(subject, choice.unless));
    });
    return subjects;
  };
  std::vector<TestSubject> chosen;
  for (auto& subjects : parallel_map(chosen_files(code.files(), choice.files), in_file)) {
    std::move(subjects.begin(), subjects.end(), std::back_inserter(chosen));
  }
  return chosen;
}

}  // namespace checkdocs::rules
