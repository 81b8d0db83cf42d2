// The arguments of an example's calls.
#include <ranges>

#include "base/path.h"
#include "base/spelling.h"
#include "code/definitions.h"
#include "code/literals.h"
#include "graph/examples/precedents.h"
#include "graph/history/history.h"
#include "graph/names/name_claims.h"
#include "graph/project/page_subject.h"
#include "graph/resolver/keywords.h"
#include "graph/resolver/subclasses.h"
#include "graph/word_index.h"
#include "prose/mentions.h"
#include "rules/api/example_checks.h"

namespace checkdocs::rules {
namespace {

using Kind = Misfit::Kind;

// One way to read a call: against one signature, with or without `self`.
struct Attempt {
  Signature signature;
  std::vector<Misfit> misfits;
};

bool is_enum(const Symbol& symbol) {
  const Definition* type = symbol.definition;
  return type && (type->keyword == "enum" || std::any_of(type->bases.begin(), type->bases.end(),
                                                         [](const auto& base) { return base.ends_with("Enum"); }));
}

// A binding checks types, and so chooses among its overloads. The one clash that needs no inference is a literal
// collection in place of an enum.
std::vector<Misfit> wrong_types(const Call& call, const Signature& signature, const Resolver& resolver) {
  for (size_t index = 0; index < call.arguments.size(); ++index) {
    const Parameter* receiver = receiver_of(call, index, signature.parameters);
    if (!call.arguments[index].is_collection || !receiver || receiver->type.find_first_of("<[|") != npos) continue;
    const auto types = resolver.resolve(last_name(receiver->type)).symbols;
    if (std::any_of(types.begin(), types.end(), is_enum)) {
      return {{Kind::wrong_type, receiver->name, call.arguments[index].span}};
    }
  }
  return {};
}

std::vector<Attempt> attempts_at(const CallUse& use, const Resolver& resolver) {
  std::vector<Attempt> attempts;
  for (Signature& signature : resolver.signatures(use.callee)) {
    auto misfits = misfits_of(use.call, signature.parameters);
    if (!misfits.empty() && use.is_through_class && signature.had_self) {
      auto with_self = signature.parameters;
      with_self.insert(with_self.begin(), {.name = "self"});
      misfits = misfits_of(use.call, with_self);
    }
    const bool is_compiled = signature.place && (signature.place.file->language() == Language::cpp ||
                                                 signature.place.file->path().ends_with(".pyi"));
    if (misfits.empty() && is_compiled) misfits = wrong_types(use.call, signature, resolver);
    attempts.push_back({std::move(signature), std::move(misfits)});
  }
  return attempts;
}

bool is_about_a_keyword(const Misfit& misfit) {
  return misfit.kind == Kind::unknown_keyword || misfit.kind == Kind::positional_only;
}

// The nearest signature is the one that knows the most keywords, and then has as many parameters as there are
// arguments.
const Attempt& nearest(const std::vector<Attempt>& attempts) {
  const auto distance = [](const Attempt& attempt) {
    const auto& misfits = attempt.misfits;
    return std::pair(std::count_if(misfits.begin(), misfits.end(), is_about_a_keyword),
                     misfits.empty()                            ? 0
                     : misfits.front().kind == Kind::wrong_type ? 1
                                                                : 2);
  };
  return *std::min_element(attempts.begin(), attempts.end(),
                           [&](const Attempt& a, const Attempt& b) { return distance(a) < distance(b); });
}

// Why a misfit may be no fault; empty if it is one.
std::string_view doubt_about(const Misfit& misfit, const CallUse& use, const Codebase& code) {
  const Symbol& callee = use.callee.symbols.front();
  if (callee.language == Language::cpp && callee.kind == Symbol::Kind::type && use.call.arguments.size() == 1 &&
      !use.place.file->text().slice(use.call.arguments.front().span).starts_with('"')) {
    return "it may be a copy or a conversion";
  }
  if (use.place.file->language() == Language::cpp && is_example_script(*use.place.file))
    return "the program is compiled, and may call an overload that we do not see";
  // A base that we take for plain may make a constructor of the fields.
  const Definition* field =
      callee.definition && is_about_a_keyword(misfit) ? callee.definition->member(misfit.name) : nullptr;
  if (field && !field->type.empty() && !callee.definition->bases.empty() && !callee.definition->member("__init__") &&
      !callee.definition->has_decorator("dataclass"))
    return "its class has a field of that name";
  if (!is_about_a_keyword(misfit) && (use.is_prose || use.footing >= Footing::guessed)) {
    return "it may be abridged, or call another project's function";
  }
  if (misfit.kind == Kind::missing && use.call.arguments.empty() && use.is_statement)
    return "it may only name the function";
  if (misfit.kind == Kind::missing && (use.is_sketched || is_design_page(*use.place.file))) return "it may be abridged";
  if (misfit.kind == Kind::positional_only && (use.is_prose || use.footing >= Footing::guessed))
    return "it may be a signature";
  if (!callee.parent || use.footing != Footing::declared || callee.language == Language::cpp) return {};
  const bool may_fit_another =
      !is_about_a_keyword(misfit) || (code.view<WordIndex>().uses(misfit.name) & use::parameter);
  const Symbol owner{.kind = Symbol::Kind::type, .name = callee.parent->name};
  return may_fit_another && !is_exactly(owner, use.footing, code) ? "a subclass may take other arguments" : "";
}

// Whether the page is named after the callee, or its prose names it too.
bool is_discussed(const CallUse& use) {
  const File& page = *use.place.file;
  if (stem_of(page.path()) == use.written) return true;
  const auto& mentions = page.facts(read_name_claims).mentions();
  return std::ranges::any_of(mentions, [&](const Mention& mention) {
    return mention.form <= Mention::Form::role && last_name(mention.text) == use.written &&
           !mention.span.overlaps(use.place.span);
  });
}

// Of a callee that the page never binds. Prose writes `Name(field=1)` to describe an object as often as to make one.
bool is_surely_meant(const CallUse& use, const Attempt& attempt) {
  constexpr size_t words_of_a_rare_name = 3;
  if (use.footing == Footing::namesake) return false;
  const auto keywords =
      std::ranges::count_if(use.call.arguments, [](const Argument& one) { return !one.keyword.empty(); });
  if (static_cast<size_t>(keywords) > attempt.misfits.size()) return true;
  if (use.is_prose && use.callee.symbols.front().kind == Symbol::Kind::type) return false;
  return name_parts(use.written).size() >= words_of_a_rare_name || is_discussed(use);
}

Verdict wrong_keyword(const std::string& subject, const Misfit& misfit, const CallUse& use, const Signature& signature,
                      const Codebase& code) {
  if (misfit.kind == Kind::positional_only) {
    return drifted("`{}` names a parameter that is taken only by position", subject).fixed_by("Drop the keyword");
  }
  Verdict verdict = drifted("`{}` passes a keyword that `{}` does not take", subject, last_name(use.written));
  auto removal = code.view<History>().removal_of_parameter(misfit.name);
  if (removal && (!signature.place || removal->path != signature.place.file->path())) removal.reset();
  if (removal) verdict.because(*removal);
  for (const Parameter& parameter : signature.parameters) {
    const auto passes_it = [&](const Argument& argument) { return argument.keyword == parameter.name; };
    if (!parameter.takes_keyword() || std::any_of(use.call.arguments.begin(), use.call.arguments.end(), passes_it))
      continue;
    if (is_slip_of(misfit.name, parameter.name) || (removal && removal->successor == parameter.name)) {
      return std::move(verdict).replace_with(parameter.name);
    }
  }
  return std::move(verdict).fixed_by(fmt::format("Drop `{}`, or pass one of the keywords that it takes", misfit.name));
}

Verdict wrong_arguments(const std::string& subject, const Misfit& misfit) {
  switch (misfit.kind) {
    case Kind::given_twice:
      return drifted("`{}` is given both by position and by keyword", subject).fixed_by("Pass it once");
    case Kind::missing:
      return drifted("the call to `{}` leaves out a required argument", subject)
          .fixed_by("Pass every required argument");
    case Kind::wrong_type:
      return drifted("no overload of `{}` takes these arguments", subject)
          .fixed_by("Pass the arguments of one overload");
    default:
      return drifted("`{}` does not take this many positional arguments", subject)
          .fixed_by("Drop the extra arguments, or pass them by keyword");
  }
}

// Writers leave arguments out for brevity, and C++ may have overloads that we do not see.
bool is_mild(const Misfit& misfit, const CallUse& use) {
  return use.is_prose || use.footing >= Footing::guessed || use.callee.symbols.front().language == Language::cpp ||
         misfit.kind == Kind::missing;
}

// A call that has only keywords, and lacks several arguments, is there to show those keywords.
bool shows_only_keywords(const CallUse& use, const Attempt& attempt) {
  const auto passed = use.call.arguments | std::views::transform(&Argument::keyword);
  const auto is_left_out = [&](const Parameter& one) {
    return !one.is_optional && !one.is_variadic() && !holds(passed, one.name);
  };
  return !passed.empty() && !passed.front().empty() && !is_example_script(*use.place.file) &&
         std::ranges::count_if(attempt.signature.parameters, is_left_out) > 1;
}

Verdict judge_misfit(const std::string& subject, const Misfit& misfit, const CallUse& use,
                     const std::vector<Attempt>& attempts, const Codebase& code) {
  constexpr size_t most_overloads_shown = 4;
  if (is_made_up(misfit.name) && is_about_a_keyword(misfit)) return unknown("the keyword is a placeholder");
  if (const auto doubt = doubt_about(misfit, use, code); !doubt.empty()) return unknown(std::string(doubt));
  const Attempt& attempt = nearest(attempts);
  if (misfit.kind == Kind::missing && shows_only_keywords(use, attempt)) return unknown("it may be abridged");
  const bool is_keyword = is_about_a_keyword(misfit);
  Verdict verdict =
      is_keyword ? wrong_keyword(subject, misfit, use, attempt.signature, code) : wrong_arguments(subject, misfit);
  const bool has_trace = !verdict.evidence.empty() || !verdict.replacements.empty();
  if (use.footing >= Footing::guessed && !has_trace && !is_surely_meant(use, attempt))
    return unknown("it may call a namesake, or only describe an object");
  if (const Place precedent =
          is_keyword && !has_trace ? precedent_for_keyword(code, use.written, misfit.name) : Place())
    return unknown(fmt::format("{} passes the same keyword", precedent.file->path()));

  const Symbol& callee = use.callee.symbols.front();
  for (const auto& [signature, misfits] : std::span(attempts).first(std::min(attempts.size(), most_overloads_shown))) {
    const auto parameters = spell_parameters(signature.parameters, callee.language);
    verdict.because(fmt::format("the code has `{}({})`", last_name(callee.name), parameters), signature.place);
  }
  if (is_mild(misfit, use) || (!has_trace && use.footing != Footing::shown)) verdict.severity = Severity::warning;
  return verdict;
}

// The parameters and fields that a function or class declares itself.
std::vector<std::string_view> declared_keywords(const Definition& callee) {
  std::vector<std::string_view> names;
  for (const Definition& member : callee.members) {
    if (member.kind == Definition::Kind::variable) names.push_back(member.name);
  }
  const Definition* constructor = callee.member("__init__");
  for (const Parameter& parameter : (constructor ? *constructor : callee).parameters) names.push_back(parameter.name);
  return names;
}

// What a callee passes on, or leaves to a base, is unknown, unless we can follow it to its end. Else no code at all may
// know the keyword, and it must be a slip for one of the callee's own, or have been taken out of its file.
std::optional<Verdict> judge_unlisted_keyword(const std::string& keyword, const CallUse& use, bool passes_on,
                                              const Codebase& code) {
  const Symbol& callee = use.callee.symbols.front();
  const auto declared = declared_keywords(*callee.definition);
  if (keyword.empty() || holds(declared, keyword) || is_made_up(keyword)) return std::nullopt;
  const auto passed = use.call.arguments | std::views::transform(&Argument::keyword);
  const bool is_strange = name_parts(keyword).size() > 1 && !code.view<WordIndex>().is_alive(keyword);
  const auto meant = std::ranges::find_if(declared, [&](std::string_view one) {
    return (is_slip_of(keyword, one) || (is_strange && before_last(one, "_") == keyword)) && !holds(passed, one);
  });
  const bool is_sure_callee = use.footing <= Footing::implied && !use.is_prose && use.callee.symbols.size() == 1;
  if (!is_strange && !is_sure_callee && meant == declared.end()) return std::nullopt;
  const bool is_lost = !may_use_keyword(callee, keyword, code);
  if (!is_strange && (!is_lost || precedent_for_keyword(code, use.written, keyword))) return std::nullopt;

  auto removal = code.view<History>().removal_of_parameter(keyword);
  if (!removal || removal->path != callee.place.file->path())
    removal = code.view<History>().removal_of_name(keyword, callee.place.file->path());
  // What wraps another project's class drops its own copy of that class's parameters.
  if (removal && !is_lost && passes_on && callee.kind == Symbol::Kind::type && removal->successor.empty())
    removal.reset();
  Verdict verdict =
      drifted("`{}({})` passes a keyword that nothing takes", use.written, keyword).with_severity(Severity::warning);
  if (removal)
    return std::move(verdict).because(*removal).fixed_by(
        fmt::format("Drop `{}`, or pass what took its place", keyword));
  if (meant != declared.end())
    return std::move(verdict)
        .because(fmt::format("it takes `{}`", *meant), callee.place)
        .replace_with(std::string(*meant));
  // A program that is run may count on its being ignored.
  if (!is_lost || !is_sure_callee || is_example_script(*use.place.file) ||
      use.place.file->language() == Language::notebook)
    return std::nullopt;
  return std::move(verdict)
      .because("neither it nor what it passes its keywords to has this one", callee.place)
      .fixed_by(fmt::format("Drop `{}`", keyword));
}

void judge_unlisted_keywords(const CallUse& use, bool passes_on, const Codebase& code, const Record& record) {
  const Symbol& callee = use.callee.symbols.front();
  if (!callee.definition || !callee.place || !code.view<WordIndex>().is_complete()) return;
  for (const Argument& argument : use.call.arguments) {
    if (auto verdict = judge_unlisted_keyword(argument.keyword, use, passes_on, code))
      record({use.place.file, argument.span}, fmt::format("{}({})", use.written, argument.keyword),
             std::move(*verdict));
  }
}

}  // namespace

bool is_exactly(const Symbol& type, Footing footing, const Codebase& code) {
  if (footing != Footing::declared) return footing < Footing::declared;
  return type.language == Language::cpp || !has_subclass(type, code);
}

void judge_own_call(const OwnCall& use, const Record& record) {
  const auto callee = use.place.text();
  for (const Misfit& misfit : misfits_of(use.call, use.parameters)) {
    const std::string subject = misfit.name.empty() ? std::string(callee) : fmt::format("{}({})", callee, misfit.name);
    const bool is_keyword = is_about_a_keyword(misfit);
    Verdict verdict = is_keyword ? drifted("`{}` passes a keyword that `{}` does not take", subject, callee)
                                       .fixed_by("Pass one of the keywords that it takes")
                                 : wrong_arguments(subject, misfit);
    const auto parameters = spell_parameters(use.parameters, Language::python);
    verdict.because(fmt::format("the example defines `{}({})`", callee, parameters), use.definition);
    record(is_keyword ? Place{use.place.file, misfit.span} : use.place, subject,
           std::move(verdict).with_severity(Severity::warning));
  }
}

void judge_call(const CallUse& use, const Codebase& code, const Record& record) {
  const auto attempts = attempts_at(use, code.view<Resolver>());
  const std::string whole = use.written + "(...)";
  const auto fits = [](const Attempt& attempt) { return attempt.misfits.empty(); };
  if (use.footing == Footing::namesake && (attempts.empty() || std::ranges::any_of(attempts, fits))) return;
  if (attempts.empty() || has_kind(nearest(attempts).signature.parameters, Parameter::Kind::double_star))
    judge_unlisted_keywords(use, !attempts.empty(), code, record);
  if (attempts.empty()) return record(use.place, whole, unknown("we cannot be sure of its parameters"));
  const Attempt& attempt = nearest(attempts);
  if (attempt.misfits.empty())
    return record(use.place, whole, verified(attempt.signature.place, "it takes these arguments"));

  for (const Misfit& misfit : attempt.misfits) {
    const bool names_one = !misfit.name.empty() && misfit.kind != Kind::wrong_type;
    const std::string subject = names_one ? fmt::format("{}({})", use.written, misfit.name) : use.written;
    Verdict verdict = judge_misfit(subject, misfit, use, attempts, code);
    const bool is_fault = verdict.outcome == Verdict::Outcome::drifted;
    record(is_fault && is_about_a_keyword(misfit) ? Place{use.place.file, misfit.span} : use.place,
           is_fault ? subject : whole, std::move(verdict));
  }
}

}  // namespace checkdocs::rules
