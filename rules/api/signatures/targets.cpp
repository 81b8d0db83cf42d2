// Whether what a reference entry names is there.
#include <set>

#include "base/regex.h"
#include "base/spelling.h"
#include "code/cpp_macros.h"
#include "code/definitions.h"
#include "code/literals.h"
#include "graph/history/history.h"
#include "graph/names/meant_owner.h"
#include "graph/names/moved_modules.h"
#include "graph/names/other_readings.h"
#include "graph/names/renamed_members.h"
#include "graph/resolver/subclasses.h"
#include "graph/word_index.h"
#include "prose/mentions.h"
#include "rules/api/signatures/claims.h"

namespace checkdocs::rules {
namespace {

// A page few of whose entries are ours documents something else: another project, or code that is generated.
bool is_page_ours(const LinkedEntry& linked, const Context& context) {
  const auto& entries = context.docs.view<ApiReference>().entries_of(*linked.page);
  const auto is_alike = [&](const LinkedEntry& other) { return other.entry->form == linked.entry->form; };
  const auto found = std::ranges::count_if(
      entries, [&](const LinkedEntry& other) { return is_alike(other) && other.resolution.found(); });
  return found > 0 &&
         (linked.entry->form == ApiEntry::Form::generated || found * 2 >= std::ranges::count_if(entries, is_alike));
}

// Several names that one owner seems to lack point to a way of making them that we do not know.
bool is_in_a_run(const LinkedEntry& linked, const Context& context) {
  constexpr size_t shortest_run = 3;
  std::set<std::string_view> missing;
  for (const LinkedEntry& other : context.docs.view<ApiReference>().entries_of(*linked.page)) {
    if (other.resolution.absent() && other.resolution.owner.name == linked.resolution.owner.name)
      missing.insert(other.resolution.missing);
    if (missing.size() == shortest_run) return true;
  }
  return false;
}

// From its owner's file or, if no code has the word any more, from any.
std::optional<Removal> removal_of(std::string_view name, const Symbol& owner, const Context& context) {
  const auto& history = context.code.view<History>();
  if (!context.code.view<WordIndex>().is_alive(name)) return history.removal_of_name(name);
  return owner.place ? history.removal_of_name(name, owner.place.file->path()) : std::nullopt;
}

Verdict with_history(Verdict verdict, const std::optional<Removal>& removal) {
  if (removal) verdict.because(*removal);
  const bool has_successor = removal && !removal->successor.empty();
  return std::move(verdict).fixed_by(has_successor ? fmt::format("Write `{}`", removal->successor)
                                                   : "Correct the name, or remove the entry");
}

// A class's entry with no constructor may only give annotations something to link to, or lay out the methods that a
// reader's own class must have.
bool is_only_described(const LinkedEntry& linked) {
  const auto children = linked.page->document().children(linked.block());
  const auto is_method = [](const Block* child) { return child->name.ends_with("method"); };
  return !linked.entry->argument_range &&
         (children.empty() || std::any_of(children.begin(), children.end(), is_method));
}

// Kept out of the index, as a sample or a second description is.
bool is_unindexed(const LinkedEntry& linked) {
  return linked.entry->form == ApiEntry::Form::directive &&
         std::ranges::any_of(linked.block().options, [](const Option& option) {
           return replace_all(option.name, "-", "").starts_with("noindex");
         });
}

// Hand-written entries also describe what is no attribute: settings, template filters, fields set from outside.
bool may_describe_something_else(const LinkedEntry& linked, const Context& context) {
  if (linked.entry->form != ApiEntry::Form::directive) return false;
  if (linked.entry->language != Language::python) {
    // An alias's constructor, or what a class asks of its template argument.
    const Symbol& owner = linked.resolution.owner;
    const bool is_class = owner.kind == Symbol::Kind::type && owner.place;
    // A member that is not indented under its class.
    if (linked.entry->kind == "member" && !is_class)
      return context.code.view<WordIndex>().is_alive(linked.resolution.missing);
    return is_class &&
           holds(context.code.view<WordIndex>().files_with(linked.resolution.missing, use::token), owner.place.file);
  }
  const Uses uses = context.code.view<WordIndex>().uses(linked.resolution.missing);
  if (is_unindexed(linked)) return true;
  // A type that callers only receive or catch is listed where they meet it, exported or not.
  if (is_one_of(linked.entry->kind, {"class", "exception"}) && linked.entry->argument_range.value_or(Span()).empty() &&
      (uses & use::token) != 0)
    return true;
  // A stub may list only part of what there is.
  const Place owner = linked.resolution.owner.place;
  if (owner && owner.file->path().ends_with(".pyi") && (uses & use::definition) != 0) return true;
  if (linked.entry->kind == "class" && is_only_described(linked)) {
    return (uses & use::alive) != 0 || !context.code.view<History>().removal_of_name(linked.resolution.missing);
  }
  // A method that is not indented under its class.
  const bool is_astray = linked.entry->kind.ends_with("method") && linked.resolution.owner.kind == Symbol::Kind::module;
  if (is_astray || is_one_of(linked.entry->kind, {"data", "attribute"})) return (uses & use::alive) != 0;
  return linked.resolution.owner.kind == Symbol::Kind::module && linked.entry->kind != "module" &&
         (uses & use::string) != 0 && (uses & use::definition) == 0;
}

// By its own words it is not there, or is the reader's to write.
bool is_called_missing(const LinkedEntry& linked) {
  static const Regex cue(R"((?i)^\W*not (yet )?(implemented|available|supported)|\bfor\s+documentation\s+purposes|)"
                         R"(^[^.]*\byou\s+((can|may|must|should)\s+)?(implement|define|write|supply)\b)");
  const auto body = linked.page->document().children(linked.block());
  return !body.empty() && cue.is_in(body.front()->text.view());
}

// The form that a function of the reader's must have, by its name, its heading or the words that lead to it.
bool describes_a_callback(const LinkedEntry& linked, const Context& context) {
  static const Regex cue(
      R"((?i)\b(your\s+(own\s+)?(\w+\s+)?(function|callable)|user-(supplied|defined|provided)|call-?backs?|hook\s+function)\b)");
  const Document& document = linked.page->document();
  if (linked.entry->form != ApiEntry::Form::directive || linked.entry->kind != "function") return false;
  static const Regex topic(R"((?i)\b(events?|hooks?|callbacks?|signals?|handlers?)\b)");
  const Block* heading = document.at(linked.block().section);
  const bool is_handler =
      linked.resolution.missing.starts_with("on_") || (heading && topic.is_in(heading->text.view()));
  const Block* lead = document.at(linked.entry->block - 1);
  if (is_handler && !removal_of(linked.resolution.missing, linked.resolution.owner, context)) return true;
  return lead && lead->kind == Block::Kind::paragraph && lead->parent == linked.block().parent &&
         cue.is_in(lead->text.view()) &&
         (name_parts(linked.resolution.missing).size() < 2 ||
          !removal_of(linked.resolution.missing, linked.resolution.owner, context));
}

// A `module` directive over entries that are all `data`, such as the keys of settings.
bool is_only_a_namespace(const LinkedEntry& linked) {
  const auto& blocks = linked.page->document().blocks;
  const auto has = [&](std::initializer_list<std::string_view> kinds) {
    return std::ranges::any_of(blocks,
                               [&](const Block& block) { return is_one_of(after_last(block.name, ":"), kinds); });
  };
  return has({"data"}) && !has({"class", "function", "autoclass", "autofunction"});
}

// As in `pkg.CLASS.method`, on a page that is there to be copied.
bool is_placeholder(std::string_view name, const Resolution& resolution) {
  return is_made_up(resolution.missing) || (is_macro_name(resolution.missing) && last_name(name) != resolution.missing);
}

// The owner's member that is a letter or two from what is missing, and has no entry of its own on the page.
std::string unlisted_neighbour(const LinkedEntry& linked, const PageJudge& judge) {
  constexpr size_t shortest_name = 7;
  const std::string& missing = linked.resolution.missing;
  if (missing.size() < shortest_name || std::ranges::any_of(missing, is_digit)) return {};
  const auto& entries = judge.context.docs.view<ApiReference>().entries_of(judge.page);
  for (const std::string& member : judge.resolver().member_names(linked.resolution.owner)) {
    // A prefix or a suffix more makes a sibling, which a macro or a loop may well generate.
    const bool is_sibling = (contains(missing, member) || contains(member, missing)) && !is_slip_of(missing, member);
    if (edit_distance(missing, member, 2) > 2 || is_sibling) continue;
    if (std::ranges::none_of(entries, [&](const LinkedEntry& other) {
          return other.owner == linked.owner && last_name(other.entry->name()) == member;
        }))
      return member;
  }
  return {};
}

Verdict judge_absent(const LinkedEntry& linked, const PageJudge& judge) {
  const auto name = linked.entry->name();
  if (find_word(name, linked.resolution.missing) == npos) return unknown("what is missing is its class or its module");
  if (is_placeholder(name, linked.resolution)) return unknown("a part of its name is a placeholder");
  if (is_called_missing(linked)) return unknown("the entry says so itself");
  if (describes_a_callback(linked, judge.context)) return unknown("it describes a function that the reader writes");
  const bool is_vague = may_describe_something_else(linked, judge.context);
  if (is_vague && (linked.resolution.owner.kind != Symbol::Kind::type ||
                   !is_slip_of(linked.resolution.missing, unlisted_neighbour(linked, judge))))
    return unknown("the entry may describe something other than a member");
  const Symbol& owner = linked.resolution.owner;
  const std::string& missing = linked.resolution.missing;
  Verdict verdict =
      drifted("`{}` does not exist", name).because(fmt::format("`{}` has no `{}`", owner.name, missing), owner.place);
  const bool may_be_notional = linked.entry->form == ApiEntry::Form::directive && linked.entry->kind == "class";
  if (!linked.is_exact || is_vague || may_be_notional || linked.entry->kind == "module")
    verdict.severity = Severity::warning;
  const size_t at = find_word(name, missing);
  for (const std::string& member : judge.resolver().member_names(owner)) {
    if (at == npos || !is_slip_of(missing, member)) continue;
    return std::move(verdict).replace_with(
        member, Place{linked.page, linked.entry->text.source(name.substr(at, missing.size()))});
  }
  const auto removal = removal_of(missing, owner, judge.context);
  if (!removal && linked.entry->form == ApiEntry::Form::directive && linked.entry->kind == "module" &&
      is_only_a_namespace(linked))
    return unknown("it may only give the entries below it a prefix");
  if (!removal) {
    // With no trace of a change, a word that the code still has may reach the owner in a way that we do not see.
    const bool is_alive = judge.context.code.view<WordIndex>().is_alive(missing) && linked.entry->kind != "module";
    const bool has_company = is_in_a_run(linked, judge.context);
    if (is_alive && has_company) return unknown("its owner seems to lack several names that the code has");
    if (linked.entry->form == ApiEntry::Form::directive && has_subclass(owner, judge.context.code, missing))
      return unknown("the entry may speak for the subclasses");
    if (is_alive || has_company) verdict.severity = Severity::warning;
  }
  return with_history(std::move(verdict), removal);
}

Verdict judge_word(std::string_view word, const LinkedEntry& linked, const Context& context) {
  const auto& words = context.code.view<WordIndex>();
  if (words.is_alive(word) || !words.is_complete() || !is_page_ours(linked, context) || is_unindexed(linked)) {
    return unknown(linked.resolution.why);
  }
  Verdict verdict = drifted("`{}` does not exist", linked.entry->name()).because("no source file has this name");
  return with_history(std::move(verdict).with_severity(Severity::warning), removal_of(word, {}, context));
}

// An open owner hardly makes up a name that no code spells, if it once defined that name or has one very like it.
Verdict judge_in_open_owner(const LinkedEntry& linked, const PageJudge& judge) {
  const std::string& word = linked.resolution.missing;
  const Symbol& owner = linked.resolution.owner;
  const auto& words = judge.context.code.view<WordIndex>();
  if (words.is_alive(word) || !words.is_complete()) return unknown(linked.resolution.why);
  // A class may have left the member to another project's base, or to its instances, at which autodoc does not look.
  const bool is_imported = linked.entry->form == ApiEntry::Form::generated && !contains(linked.resolution.why, "base");
  if (owner.kind != Symbol::Kind::type || is_imported ? removal_of(word, owner, judge.context)
                                                      : renaming_of_member(owner, word, judge.context.code))
    return judge_word(word, linked, judge.context);
  const std::string neighbour = unlisted_neighbour(linked, judge);
  if (neighbour.empty()) return unknown(linked.resolution.why);
  return drifted("`{}` does not exist", linked.entry->name())
      .because(fmt::format("no code has this name, and `{}` has `{}`", owner.name, neighbour), owner.place)
      .fixed_by(fmt::format("Write `{}`", neighbour))
      .with_severity(Severity::warning);
}

// A class that our C makes has no member that no source spells.
bool is_absent_from_compiled_class(std::string_view name, const Codebase& code) {
  const auto member = last_name(name);
  const auto type = last_name(before_last(name, "."));
  const auto& words = code.view<WordIndex>();
  if (type.empty() || !is_upper(type[0]) || !contains(trim(member, "_"), '_') || words.is_alive(member)) return false;
  const auto makes_it = [&](const File* file) {
    const auto text = file->text().view();
    return file->role() == Role::product && contains(text, "PyTypeObject") &&
           contains(text, fmt::format(".{}\"", type));
  };
  return words.is_complete() && std::ranges::any_of(words.files_with(type, use::string), makes_it) &&
         !may_be_pasted(member, code);
}

// What autodoc must import, and the resolver lost on the way to its owner.
std::optional<Verdict> judge_import(const LinkedEntry& linked, const Context& context) {
  const auto name = linked.entry->name();
  if (linked.entry->form != ApiEntry::Form::generated || linked.entry->language != Language::python ||
      !contains(name, '.'))
    return std::nullopt;
  Verdict verdict = drifted("`{}` does not exist", name).with_severity(Severity::warning);
  if (const auto real = meant_owner(name, context.code); !real.empty()) {
    return std::move(verdict)
        .because(fmt::format("the code has `{}`", real), context.code.view<WordIndex>().place_of(real))
        .replace_with(std::string(real), Place{linked.page, linked.entry->text.source(before(name, "."))});
  }
  const auto moved = moved_module_in(name, context.code);
  if (moved && (moved->part != last_name(name) || linked.entry->kind == "module"))
    return std::move(verdict).because(moved->removal).fixed_by("Name the module that it became");
  const bool is_in_our_package = linked.resolution.owner.place && linked.resolution.owner.kind == Symbol::Kind::module;
  if (!is_in_our_package || !is_absent_from_compiled_class(name, context.code)) return std::nullopt;
  verdict.because(fmt::format("no source file has `{}`", last_name(name)));
  return with_history(std::move(verdict), removal_of(last_name(name), {}, context));
}

Verdict judge_doxygen_place(const LinkedEntry& linked, const Context& context) {
  const auto name = linked.entry->name();
  const auto& files = context.code.files();
  if (linked.entry->kind == "file" && !files.ending_with(after_last(name, "./")).empty()) return verified();
  const Regex declaration(R"([@\\](?:defgroup|addtogroup|weakgroup)\s+)" + Regex::escape(name) + R"(\b)");
  bool has_cpp = false;
  for (const File* file : files.all()) {
    const bool is_cpp = file->language() == Language::cpp;
    has_cpp |= is_cpp;
    if (linked.entry->kind == "file" || (!is_cpp && !file->path().ends_with(".dox"))) continue;
    const Match match = declaration.find(file->text().view());
    if (match) return verified({file, file->text().span_of(match[0])});
  }
  if (!has_cpp || !context.code.view<WordIndex>().is_complete()) return unknown("the C++ is not here");
  return drifted("the Doxygen {} `{}` does not exist", linked.entry->kind, name)
      .because(linked.entry->kind == "file" ? "no path ends with this name"
                                            : "no comment has a `defgroup` of this name")
      .fixed_by("Correct the name, or remove the entry")
      .with_severity(Severity::warning);
}

std::string_view doxygen_kind(const Definition& definition) {
  switch (definition.kind) {
    case Definition::Kind::type:
      return definition.keyword;
    case Definition::Kind::alias:
      return "typedef";
    case Definition::Kind::function:
      return "function";
    case Definition::Kind::macro:
      return "define";
    default:
      return {};
  }
}

// Breathe looks a name up among one kind of thing only.
Verdict judge_kind(const LinkedEntry& linked, const Context& context) {
  const Symbol& first = linked.resolution.symbols.front();
  const std::string& kind = linked.entry->kind;
  if (linked.entry->language != Language::cpp || linked.entry->form != ApiEntry::Form::generated ||
      !is_one_of(kind, {"class", "struct", "typedef", "enum", "function"})) {
    return verified(first.place);
  }
  const auto may_be_it = [&](const Symbol& symbol) {
    return !symbol.definition || is_one_of(doxygen_kind(*symbol.definition), {"", kind});
  };
  if (may_be_it(first)) return verified(first.place);
  const auto all = cpp_declarations(first, linked.entry->name(), context.code);
  if (all.empty() || std::any_of(all.begin(), all.end(), may_be_it)) return verified(first.place);
  const auto actual = doxygen_kind(*first.definition);
  return drifted("`{}` is not a {}, so Breathe will not find it", linked.entry->name(), kind)
      .because(fmt::format("it is a {}", actual), first.place)
      .fixed_by(fmt::format("Use `doxygen{}`", actual))
      .with_severity(Severity::warning);
}

}  // namespace

Verdict judge_target(const LinkedEntry& linked, const PageJudge& judge) {
  const ApiEntry& entry = *linked.entry;
  if (is_one_of(entry.kind, {"group", "file"})) return judge_doxygen_place(linked, judge.context);
  if (linked.resolution.found()) return judge_kind(linked, judge.context);
  if (entry.form == ApiEntry::Form::directive && !judge.is_about_the_present(linked.block())) {
    return unknown("the passage is not about the present");
  }
  if (last_name(entry.name()).starts_with('~') ||
      (entry.language == Language::cpp && contains(entry.name(), "operator")))
    return unknown("the compiler may supply it");
  if (linked.resolution.absent()) return judge_absent(linked, judge);
  if (auto verdict = judge_import(linked, judge.context)) return std::move(*verdict);
  // With no owner to ask, it is gone only if its very word is.
  const bool has_owner = linked.is_exact || !linked.owner.empty() || last_name(entry.name()) != entry.name();
  const bool is_code = entry.language != Language::python || is_one_of(entry.kind, {"function", "class", "object"});
  if (linked.resolution.owner.place && linked.resolution.missing == last_name(entry.name()))
    return judge_in_open_owner(linked, judge);
  return has_owner || !is_code ? unknown(linked.resolution.why) : judge_word(entry.name(), linked, judge.context);
}

}  // namespace checkdocs::rules
