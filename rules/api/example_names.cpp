// The imports, attributes and qualified names of an example.
#include <set>

#include "base/path.h"
#include "base/regex.h"
#include "base/spelling.h"
#include "base/typos.h"
#include "code/definitions.h"
#include "code/literals.h"
#include "graph/examples/mistyped_names.h"
#include "graph/examples/precedents.h"
#include "graph/history/history.h"
#include "graph/names/lookalikes.h"
#include "graph/names/near_misses.h"
#include "graph/names/other_readings.h"
#include "graph/names/renamed_members.h"
#include "graph/project/headers.h"
#include "graph/project/packaging.h"
#include "graph/resolver/subclasses.h"
#include "graph/word_index.h"
#include "rules/api/example_checks.h"

namespace checkdocs::rules {
namespace {

// What shows that a missing name was meant for one of ours.
struct Trace {
  std::optional<Removal> removal;
  std::string successor;       // among the owner's members
  std::optional<Symbol> home;  // the product's one definition of the name, under another owner

  explicit operator bool() const { return removal || !successor.empty() || home; }
};

// In C++ an assignment makes no member.
bool sets_member(std::string_view name, const Symbol& owner, const ExampleUses& uses) {
  return uses.own_members.contains(name) && (owner.language != Language::cpp || owner.kind != Symbol::Kind::type ||
                                             uses.own_members.contains(last_name(owner.name)));
}

// A guide to extending the project has the reader write what its examples then use.
bool is_made_by_reader(std::string_view name, const Symbol& owner, const File& file, const ExampleUses& uses) {
  const Regex source(R"(\b)" + Regex::escape(name) + R"((\.(py|cpp|cc|cu)\b|/))");
  const bool may_be_a_file =
      owner.language == Language::cpp || !owner.place || stem_of(owner.place.file->path()) == "__init__";
  return is_placeholder(name) || sets_member(name, owner, uses) || (may_be_a_file && source.is_in(file.text().view()));
}

// Another library may add to our namespace. The page then keeps using the name, or includes or mentions a library
// that is named after us.
bool may_come_from_add_on(const NameUse& use, const ExampleUses& uses, const Codebase& code) {
  const Symbol& owner = use.resolution.owner;
  if (owner.kind != Symbol::Kind::name_space) return false;
  constexpr std::ptrdiff_t habit = 3;
  if (is_doc(use.place.file->language()) && std::ranges::count(uses.names, use.written, &NameUse::written) >= habit)
    return true;
  const auto& headers = code.view<Headers>();
  const auto is_its_header = [&](Place include) {
    const auto path = include.text();
    return holds(name_parts(path), lower(before(owner.name, "::"))) && !headers.find(path) &&
           !headers.is_in_our_folder(path);
  };
  const auto has_namesake = [&](const std::string& project) {
    return Regex(R"((?i)[\s`*<"])" + Regex::escape(project) + "-[a-z]").is_in(use.place.file->text().view());
  };
  return std::ranges::any_of(uses.includes, is_its_header) ||
         std::ranges::any_of(code.view<Packaging>().names(), has_namesake);
}

// Our code opens another library's namespace to specialise its templates, and includes that library to do so.
bool is_only_reopened(const Symbol& owner, const Codebase& code) {
  if (owner.kind != Symbol::Kind::name_space || !owner.place) return false;
  const auto& headers = code.view<Headers>();
  return std::ranges::any_of(owner.place.file->facts(read_definitions).includes, [&](const std::string& path) {
    return before(path, "/") == before(owner.name, "::") && !headers.find(path) && !headers.is_in_our_folder(path);
  });
}

// Generators turn these into C++ and Python.
bool is_in_a_schema(std::string_view word, const Codebase& code) {
  return std::ranges::any_of(code.files().all(), [&](const File* file) {
    return is_one_of(suffix_of(file->path()),
                     {".proto", ".fbs", ".thrift", ".capnp", ".idl", ".td", ".def", ".inc", ".i"}) &&
           find_word(file->text().view(), word) != npos;
  });
}

bool is_in_compiled_product(std::string_view word, const Codebase& code) {
  return std::ranges::any_of(code.view<WordIndex>().files_with(word), [](const File* file) {
    return file->language() == Language::cpp && file->role() == Role::product;
  });
}

// Macros paste names together, and bind them without spelling them as Python does.
bool may_come_from_macro(const Symbol& owner, const std::string& missing, const Codebase& code) {
  if (owner.language == Language::cpp) return may_be_pasted(missing, code);
  const bool is_compiled =
      owner.place && (owner.place.file->language() == Language::cpp || owner.place.file->path().ends_with(".pyi"));
  return is_compiled && is_in_compiled_product(missing, code);
}

// As `config` is both a module and the usual name for an object of that module's `Config`.
bool may_be_an_instance(const NameUse& use, const Codebase& code) {
  const Symbol& owner = use.resolution.owner;
  const auto name = before(use.written, ".");
  if (owner.kind != Symbol::Kind::module || name == use.written || name != after_last(owner.name, ".") ||
      name == owner.name)
    return false;
  const auto& resolver = code.view<Resolver>();
  const Resolution type = resolver.member(owner, upper(name.substr(0, 1)) + std::string(name.substr(1)));
  return type.found() && resolver.member(type.symbols.front(), use.resolution.missing).found();
}

// No code has the name, and one of the owner's has a word or a letter more.
bool is_cut_short(const NameUse& use, const Codebase& code) {
  const std::string& missing = use.resolution.missing;
  if ((code.view<WordIndex>().uses(missing) & use::token) != 0 || name_parts(missing).size() < 2) return false;
  return std::ranges::any_of(code.view<Resolver>().member_names(use.resolution.owner), [&](const std::string& member) {
    return before_last(member, "_") == missing ||
           (member.size() > missing.size() && edit_distance(member, missing, 1) == 1);
  });
}

std::optional<Removal> removal_from(const Symbol& owner, const std::string& name, const Codebase& code) {
  if (!owner.place) return std::nullopt;
  const auto& history = code.view<History>();
  const std::string& path = owner.place.file->path();
  if (auto removal = history.removal_of_name(name, path)) return removal;
  if (stem_of(path) == "__init__") {
    for (const auto& module : {name + ".py", name}) {
      if (auto removal = history.removal_of_path(join_path(folder_of(path), module))) return removal;
    }
  }
  const bool spans_files = owner.kind != Symbol::Kind::type;
  return spans_files && !code.view<WordIndex>().is_alive(name) ? history.removal_of_name(name) : std::nullopt;
}

Trace trace_of(const Symbol& owner, const std::string& missing, const Codebase& code) {
  const auto& resolver = code.view<Resolver>();
  Trace trace{removal_from(owner, missing, code)};
  for (auto& member : resolver.member_names(owner)) {
    if (trace.removal && stem_of(trace.removal->successor) == member) trace.successor = member;
    if (trace.successor.empty() && is_slip_of(missing, member)) trace.successor = std::move(member);
  }
  // A plain word is defined somewhere by chance.
  if (owner.kind == Symbol::Kind::type || (name_parts(missing).size() < 2 && !is_upper(missing.front()))) return trace;
  const auto homes = resolver.resolve(missing, {.language = owner.language}).symbols;
  if (homes.size() == 1 && !homes[0].parent && homes[0].place && homes[0].place.file->role() == Role::product)
    trace.home = homes[0];
  return trace;
}

Verdict with_fix(Verdict verdict, const NameUse& use, const Trace& trace) {
  const std::string& missing = use.resolution.missing;
  if (const size_t at = use.place.text().rfind(missing); !trace.successor.empty() && at != npos) {
    const size_t begin = use.place.span.begin + at;
    return std::move(verdict).replace_with(trace.successor, Place{use.place.file, {begin, begin + missing.size()}});
  }
  if (!trace.home) return std::move(verdict).fixed_by(fmt::format("Rewrite the example without `{}`", missing));
  return std::move(verdict)
      .because(fmt::format("the code has `{}`", trace.home->name), trace.home->place)
      .fixed_by(fmt::format("Use `{}`, if that is what was meant", trace.home->name));
}

// A name of ours that the same file has, with two of its letters swapped or a word in the plural.
std::string_view member_beside(const NameUse& use, const Codebase& code) {
  const std::string& missing = use.resolution.missing;
  const auto& words = code.view<WordIndex>();
  if (name_parts(missing).size() < 2 || words.is_alive(missing)) return {};
  // Another project's method may be named so, and the page then keeps using it.
  const bool is_habit =
      is_doc(use.place.file->language()) &&
      !is_written_once(
          {use.place.file, {use.place.span.end - std::min(missing.size(), use.place.span.size()), use.place.span.end}});
  for (const Word* real : code.view<Lookalikes>().of(missing)) {
    const auto kind = difference_of(missing, real->text).kind;
    const bool is_slip =
        (kind == Difference::Kind::plural && !is_habit) ||
        (edit_distance(missing, real->text, 1) == 1 && std::ranges::is_permutation(missing, real->text));
    if (is_slip && (real->uses & use::definition) != 0 && find_word(use.place.file->text().view(), real->text) != npos)
      return real->text;
  }
  return {};
}

// An open or unknown owner may have any member, but hardly one that is a typing error for ours.
Verdict judge_undecided(const NameUse& use, const ExampleUses& uses, const Codebase& code) {
  const std::string& missing = use.resolution.missing;
  const auto& words = code.view<WordIndex>();
  std::vector<std::string> known;
  if (use.footing == Footing::namesake) {
    known.emplace_back(code.view<NearMisses>().of_name(missing, use::definition));
  } else if (!missing.empty() && !words.is_alive(missing)) {
    known = code.view<Resolver>().member_names(use.resolution.owner);
  }
  auto meant = std::ranges::find_if(known, [&](const std::string& one) { return is_typo_of(missing, one); });
  if (const auto beside = meant == known.end() ? member_beside(use, code) : ""; !beside.empty())
    meant = known.emplace(known.end(), beside);
  if (const auto like = meant == known.end() ? definition_like(missing, *use.place.file, code) : ""; !like.empty())
    meant = known.emplace(known.end(), like);
  if (meant == known.end() || !words.is_complete() || uses.own_names.contains(missing))
    return unknown(use.resolution.why.empty() ? "we do not know the object's class" : use.resolution.why);
  return with_fix(drifted("the example uses `{}`, but no code here has `{}`", use.written, missing)
                      .because(fmt::format("the code has `{}`", *meant), words.place_of(*meant))
                      .with_severity(Severity::warning),
                  use, {.successor = *meant});
}

// A member that was renamed in an open class of ours.
std::optional<Verdict> judge_renamed(const NameUse& use, const ExampleUses& uses, const Codebase& code) {
  const Resolution& resolution = use.resolution;
  // Examples use the members of another project's base all the time, and must not pay for the history.
  if (use.footing == Footing::guessed || contains(resolution.why, "its base") ||
      uses.own_members.contains(resolution.missing) || uses.own_names.contains(resolution.missing))
    return std::nullopt;
  const auto removal = renaming_of_member(resolution.owner, resolution.missing, code);
  if (!removal) return std::nullopt;
  return with_fix(drifted("the example uses `{}`, but `{}` no longer has `{}`", use.written, resolution.owner.name,
                          resolution.missing)
                      .because(*removal)
                      .with_severity(Severity::warning),
                  use, {.successor = removal->successor});
}

// Its file calls `type` to make a class as it runs.
bool makes_classes(const Symbol& type) {
  static const Regex maker(R"(\btype\([^(),]+, *\()");
  return type.place && maker.is_in(type.place.file->text().view());
}

// Why a name that its owner lacks may be no fault; empty if it is one.
std::string_view doubt_about(const NameUse& use, const Trace& trace, const ExampleUses& uses, const Codebase& code) {
  const Symbol& owner = use.resolution.owner;
  const std::string& missing = use.resolution.missing;
  const bool is_elsewhere = (code.view<WordIndex>().uses(missing) & use::definition) != 0;
  if (sets_member(missing, owner, uses) && owner.kind == Symbol::Kind::type) return "the example sets it";
  if (use.footing == Footing::guessed && (is_elsewhere || !trace)) return "its owner may be another project's";
  if (use.footing >= Footing::declared && owner.kind == Symbol::Kind::type &&
      code.view<WordIndex>().is_alive(missing) && (trace.removal ? makes_classes(owner) : has_subclass(owner, code)))
    return "the object may be of a subclass";
  if (trace.removal) return {};
  if (!trace && is_one_of(last_name(owner.name), {"plugins", "plugin", "extensions", "ext", "addons"}))
    return "the package is there for others to add to";
  if (owner.kind == Symbol::Kind::name_space && trace.home && !contains(trace.home->name, "::"))
    return "a macro may open the namespace around it";
  if (is_made_by_reader(missing, owner, *use.place.file, uses)) return "it is the reader's own";
  if (may_be_an_instance(use, code)) return "it may be an object that is named after its class";
  if (is_only_reopened(owner, code)) return "the namespace is another project's";
  if (may_come_from_macro(owner, missing, code) || (!trace && is_in_a_schema(missing, code)))
    return "a macro or a generator may make it";
  if (use.place.file->language() == Language::cpp && is_in_compiled_product(missing, code))
    return "the program is compiled, and the library has the name";
  if (is_elsewhere && !is_exactly(owner, use.footing, code)) return "the object may be of another class";
  if (is_elsewhere && owner.language == Language::cpp && is_variable_name(missing) && owner.kind == Symbol::Kind::type)
    return "it may be a macro";
  return !trace && may_come_from_add_on(use, uses, code) && !is_cut_short(use, code)
             ? "another library may add it to the namespace"
             : "";
}

struct Judged {
  const NameUse* use;
  Verdict verdict;
  bool is_bare_absence = false;
};

Judged judge_name(const NameUse& use, const ExampleUses& uses, const Codebase& code) {
  const Resolution& resolution = use.resolution;
  if (resolution.found()) return {&use, verified(resolution.symbols.front().place)};
  if (!resolution.absent()) {
    auto renamed = judge_renamed(use, uses, code);
    return {&use, renamed ? std::move(*renamed) : judge_undecided(use, uses, code)};
  }
  const Symbol& owner = resolution.owner;
  const std::string& missing = resolution.missing;
  const Trace trace = trace_of(owner, missing, code);
  if (const auto doubt = doubt_about(use, trace, uses, code); !doubt.empty())
    return {&use, unknown(std::string(doubt))};
  const bool is_gone = trace.removal && (code.view<WordIndex>().uses(missing) & use::definition) == 0;
  if (const Place precedent = is_gone ? Place() : precedent_for_member(code, owner, missing, use.written))
    return {&use, unknown(fmt::format("{} uses it in the same way", precedent.file->path()))};

  auto verdict = drifted("the example uses `{}`, but `{}` {} `{}`", use.written, owner.name,
                         trace.removal ? "no longer has" : "has no", missing)
                     .because(fmt::format("`{}` is defined without it", owner.name), owner.place);
  if (trace.removal) verdict.because(*trace.removal);
  // C++ has more ways of bringing a name into a namespace than we can follow.
  const bool is_sure = trace.removal || !trace.successor.empty() ||
                       (trace.home && owner.language == Language::python && use.footing == Footing::shown);
  if (!is_sure || use.footing == Footing::guessed) verdict.severity = Severity::warning;
  return {&use, with_fix(std::move(verdict), use, trace), !trace};
}

}  // namespace

bool is_placeholder(std::string_view name) {
  static const Regex generic(
      R"((?i)(new_?)?(feature|module|package|function|class|method|op|kernel|model|plugin)_?name|)"
      R"((.*[/.])?(new|custom|example|sample|dummy|awesome|cool|fancy|hello)(_|(?-i:[A-Z])).*)");
  if (generic.is_all_of(name) || name.ends_with("_NAME")) return true;
  return std::ranges::any_of(name_parts(name), [](std::string_view part) {
    return part.starts_with("your") ||
           is_one_of(part, {"my", "some", "foo", "bar", "baz", "xxx", "xyz", "something", "specific"}) ||
           is_one_of(part, {"mymodule", "mypackage", "myapp", "mylib", "myop", "myclass", "myfunc"});
  });
}

// A page with many names of which the repository shows no trace lists something else, or follows a convention.
void judge_names(const ExampleUses& uses, const Codebase& code, const Record& record) {
  constexpr size_t convention = 6;
  std::vector<Judged> all;
  std::set<std::string_view> untraced;
  for (const NameUse& use : uses.names) {
    all.push_back(judge_name(use, uses, code));
    if (all.back().is_bare_absence) untraced.insert(use.resolution.missing);
  }
  for (auto& [use, verdict, is_bare_absence] : all) {
    if (is_bare_absence && untraced.size() >= convention)
      verdict = unknown("the page has many names that were never ours");
    record(use->place, use->written, std::move(verdict));
  }
}

}  // namespace checkdocs::rules
