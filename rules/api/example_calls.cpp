#include "rules/api/example_calls.h"

#include "base/path.h"
#include "base/regex.h"
#include "base/spelling.h"
#include "code/definitions.h"
#include "code/literals.h"
#include "graph/history/history.h"
#include "graph/names/name_claims.h"
#include "graph/word_index.h"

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
  if (callee.language == Language::cpp && callee.kind == Symbol::Kind::type && use.call.arguments.size() == 1) {
    return "it may be a copy or a conversion";
  }
  if (!is_about_a_keyword(misfit) && (use.is_prose || use.footing >= Footing::guessed)) {
    return "it may be abridged, or call another project's function";
  }
  if (misfit.kind == Kind::missing && use.call.arguments.empty() && use.is_statement)
    return "it may only name the function";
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

}  // namespace

bool is_exactly(const Symbol& type, Footing footing, const Codebase& code) {
  if (footing != Footing::declared) return footing == Footing::shown;
  if (type.language == Language::cpp) return true;
  const auto name = last_name(type.name);
  const Regex subclass(fmt::format(R"(\bclass \w+(\[[^\]]*\])?\([^)]*\b{}\b)", Regex::escape(name)));
  const auto files = code.view<WordIndex>().files_with(name, use::token);
  return std::none_of(files.begin(), files.end(), [&](const File* file) {
    return file->role() == Role::product && subclass.is_in(file->text().view());
  });
}

void judge_call(const CallUse& use, const Codebase& code,
                const std::function<void(Place, std::string, Verdict)>& record) {
  constexpr size_t most_overloads_shown = 4;
  const auto attempts = attempts_at(use, code.view<Resolver>());
  const std::string whole = use.written + "(...)";
  const auto fits = [](const Attempt& attempt) { return attempt.misfits.empty(); };
  if (use.footing == Footing::namesake && (attempts.empty() || std::ranges::any_of(attempts, fits))) return;
  if (attempts.empty()) return record(use.place, whole, unknown("we cannot be sure of its parameters"));
  const Attempt& attempt = nearest(attempts);
  if (attempt.misfits.empty())
    return record(use.place, whole, verified(attempt.signature.place, "it takes these arguments"));

  const Symbol& callee = use.callee.symbols.front();
  for (const Misfit& misfit : attempt.misfits) {
    if (const auto doubt = doubt_about(misfit, use, code); !doubt.empty()) {
      record(use.place, whole, unknown(std::string(doubt)));
      continue;
    }
    const bool names_one = !misfit.name.empty() && misfit.kind != Kind::wrong_type;
    const std::string subject = names_one ? fmt::format("{}({})", use.written, misfit.name) : use.written;
    const bool is_keyword = is_about_a_keyword(misfit);
    Verdict verdict =
        is_keyword ? wrong_keyword(subject, misfit, use, attempt.signature, code) : wrong_arguments(subject, misfit);
    const bool has_trace = !verdict.evidence.empty() || !verdict.replacements.empty();
    if (use.footing >= Footing::guessed && !has_trace && !is_surely_meant(use, attempt)) {
      record(use.place, whole, unknown("it may call a namesake, or only describe an object"));
      continue;
    }
    for (const auto& [signature, misfits] :
         std::span(attempts).first(std::min(attempts.size(), most_overloads_shown))) {
      const auto parameters = spell_parameters(signature.parameters, callee.language);
      verdict.because(fmt::format("the code has `{}({})`", last_name(callee.name), parameters), signature.place);
    }
    if (use.is_prose || use.footing >= Footing::guessed) verdict.severity = Severity::warning;
    record(is_keyword ? Place{use.place.file, misfit.span} : use.place, subject, std::move(verdict));
  }
}

}  // namespace checkdocs::rules
