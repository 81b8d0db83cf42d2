// Docs name the flags of many programs. One is ours by its company: the page's other flags, or the command that has it.
#include <map>

#include "base/path.h"
#include "base/regex.h"
#include "base/spelling.h"
#include "base/typos.h"
#include "graph/names/lookalikes.h"
#include "graph/project/flags.h"
#include "graph/project/packaging.h"
#include "prose/flag_mentions.h"
#include "prose/mentions.h"
#include "prose/stance.h"
#include "rules/api/command_check.h"

namespace checkdocs::rules {
namespace {

// How far the distinct flags of a page are ours.
struct Company {
  size_t all = 0;
  size_t ours = 0;
  const File* home = nullptr;  // that declares the most, or stands beside the page

  bool is_mostly_ours() const { return ours >= 2 && ours * 2 >= all; }
  bool is_our_reference() const { return ours >= 5 && ours * 10 >= all * 9; }
};

Company company_of(const std::vector<FlagMention>& mentions, const Flags& flags, std::string_view folder,
                   bool only_entries) {
  constexpr size_t weight_of_a_neighbour = 4;
  Company company;
  StringSet seen;
  std::map<std::string_view, size_t> counts;
  size_t most = 0;
  for (const auto& mention : mentions) {
    if ((only_entries && !mention.is_entry) || mention.name == "--help" || !seen.insert(mention.name).second) continue;
    const auto places = flags.places_of(mention.name);
    if (places.empty() && flags.may_be_spelled(mention.name)) continue;
    ++company.all;
    company.ours += places.empty() ? 0 : 1;
    for (const Place place : places) {
      const std::string& path = place.file->path();
      const size_t count = counts[path] += folder_of(path) == folder ? weight_of_a_neighbour : 1;
      if (count > most) company.home = place.file;
      most = std::max(most, count);
    }
  }
  return company;
}

// Parsers make these of other flags, or of nothing.
bool may_be_derived(std::string_view name, const Flags& flags) {
  for (const std::string_view prefix : {"--no-", "--no_", "--no", "--with-", "--without-", "--enable-", "--disable-"}) {
    if (name.starts_with(prefix) && flags.may_be_spelled(name.substr(prefix.size()))) return true;
  }
  const auto longer = flags.all().lower_bound(name);
  const bool is_abbreviation = longer != flags.all().end() && longer->first.starts_with(name) &&
                               longer->second.front().file->language() == Language::python;
  return is_abbreviation || name.ends_with("-completion") || name.starts_with("--help");
}

bool is_close(std::string_view written, std::string_view real) {
  constexpr size_t shortest = 6;
  if (written.size() < shortest || real.size() < shortest || digits_of(written) != digits_of(real)) return false;
  // A long flag that has lost its first word.
  const bool is_tail = name_parts(written).size() >= 3 &&
                       written.substr(1) == real.substr(std::min(real.find('-', 2), real.size())) &&
                       !real.starts_with("--no-");
  // Or one whose middle word is another.
  const auto [theirs, ours] = std::pair(name_parts(written), name_parts(real));
  constexpr size_t telling_word = 7;
  const bool is_reworded = theirs.size() == 3 && ours.size() == 3 && theirs[0] == ours[0] && theirs[2] == ours[2] &&
                           theirs[0].size() >= telling_word;
  return is_tail || is_reworded || edit_distance(written, real, 1) == 1 || is_slip_of(written, real);
}

std::optional<Verdict> judge_slip(std::string_view name, const Flags& flags) {
  for (const auto& [real, places] : flags.all()) {
    if (!is_close(name, real)) continue;
    return drifted("no program here has the flag `{}`", name)
        .because(fmt::format("the code has `{}`", real), places.front())
        .fixed_by(fmt::format("Write `{}`, if that is what was meant", real))
        .with_severity(Severity::warning);
  }
  return std::nullopt;
}

// A letter amiss inside a long word gives no other program's flag. Some libraries make flags of the names of variables.
std::optional<Verdict> judge_typing_error(std::string_view name, const Codebase& code) {
  constexpr size_t shortest = 12;
  if (!name.starts_with("--") || name.size() < shortest || name_parts(name).size() < 2) return std::nullopt;
  const Flags& flags = code.view<Flags>();
  const auto mistyped = [&](std::string_view real, Place place) -> std::optional<Verdict> {
    if (flags.may_be_spelled(name)) return std::nullopt;
    return drifted("no program here has the flag `{}`", name)
        .because(fmt::format("the code has `{}`", real), place)
        .fixed_by(fmt::format("Write `--{}`", trim_left(real, "-")))
        .with_severity(Severity::warning);
  };
  for (const auto& [real, places] : flags.all()) {
    if (is_typo_of(name, real)) return mistyped(real, places.front());
  }
  for (const Word* real : code.view<Lookalikes>().of(name.substr(2))) {
    if ((real->uses & use::token) != 0 && is_typo_of(name.substr(2), real->text))
      return mistyped(real->text, code.view<WordIndex>().place_of(real->text));
  }
  return std::nullopt;
}

// `--dry_run` or `-dry-run` for `--dry-run`. Some parsers take either separator, but argparse and click do not.
std::optional<Verdict> judge_separators(const FlagMention& mention, const Flags& flags, const File* home) {
  const std::string name = "--" + replace_all(trim_left(mention.name, "-"), "_", "-");
  if (flags.is_variable(mention.name)) return std::nullopt;
  for (const Place place : flags.places_of(name)) {
    if (place.file != home || name == mention.name) continue;
    const auto text = place.file->text().view();
    const bool is_strict = !mention.name.starts_with("--") || contains(text, "argparse.Argu") ||
                           contains(text, "argparse._Sub") || contains(text, "@click.");
    if (home->language() != Language::python || !is_strict || contains(text, '"' + mention.name + '"') ||
        contains(text, "'" + mention.name + "'")) {
      continue;
    }
    return drifted("the flag `{}` is spelled otherwise", mention.name)
        .because(fmt::format("the code has `{}`", name), place)
        .replace_with(name)
        .with_severity(Severity::warning);
  }
  return std::nullopt;
}

// The words of a flag may well be in the code, as a variable's name. That makes no flag where all are written out.
std::optional<Verdict> judge_unwritten(std::string_view name, const File& home, const Codebase& code) {
  const Flags& flags = code.view<Flags>();
  if (!writes_out_flags(home) || flags.is_written(name)) return std::nullopt;
  if (const auto removal = removal_of_flag(code, home, name)) {
    return drifted("no program here has the flag `{}` any more", name)
        .because(*removal)
        .fixed_by("Correct or remove it")
        .with_severity(Severity::warning);
  }
  constexpr size_t longest_ending = 4;
  for (size_t cut = 1; cut <= longest_ending && cut + longest_ending < name.size() && is_lower(name[name.size() - cut]);
       ++cut) {
    const auto real = name.substr(0, name.size() - cut);
    for (const Place place : flags.places_of(real)) {
      if (place.file != &home) continue;
      return drifted("no program here has the flag `{}`", name)
          .because(fmt::format("the code has `{}`", real), place)
          .fixed_by(fmt::format("Write `{}`, if that is what was meant", real))
          .with_severity(Severity::warning);
    }
  }
  return std::nullopt;
}

Verdict judge(const FlagMention& mention, const Company& page, const Company& entries, const Codebase& code) {
  const Flags& flags = code.view<Flags>();
  const std::string& name = mention.name;
  // Another of our programs may spell it so, but an entry is about one.
  const bool is_about_home = page.is_mostly_ours() && (mention.is_entry || !flags.all().contains(name));
  if (auto misspelt = is_about_home ? judge_separators(mention, flags, page.home) : std::nullopt) return *misspelt;
  if (const auto places = flags.places_of(name); !places.empty()) return verified(places.front());
  if (auto mistyped = judge_typing_error(name, code)) return *mistyped;
  if (!page.home || is_made_up(name)) return unknown("it may be another program's");
  if (!name.starts_with("--") || may_be_derived(name, flags)) return unknown("the code may make this flag");
  if (auto unwritten = page.is_mostly_ours() ? judge_unwritten(name, *page.home, code) : std::nullopt)
    return *unwritten;
  if (flags.may_be_spelled(name)) return unknown("the code may make this flag");
  const bool is_distinctive = name_parts(name).size() >= 3;
  if (auto slip = page.is_mostly_ours() || is_distinctive ? judge_slip(name, flags) : std::nullopt) return *slip;

  const bool is_listed = mention.is_entry && entries.is_our_reference();
  const auto removal = removal_of_flag(code, *page.home, name);
  if (!removal && !is_listed) return unknown("it may be another program's");
  Verdict verdict = drifted("no program here has the flag `{}`{}", name, removal ? " any more" : "");
  if (removal) verdict.because(*removal);
  if (!removal) verdict.because("the other flags that the page lists are declared here", {entries.home, {}});
  return std::move(verdict).fixed_by("Correct or remove it").with_severity(Severity::warning);
}

void check_short_form(const File& page, const FlagMention& mention, const Flags& flags, Ledger& ledger) {
  const Place written{&page, mention.short_form};
  const auto forms = flags.short_forms_of(mention.name);
  if (forms.empty() || std::ranges::any_of(forms, [&](Place form) { return form.text() == written.text(); })) return;
  ledger.record(written, written.text(),
                drifted("`{}` is not short for `{}`", written.text(), mention.name)
                    .because(fmt::format("the code has `{}`", forms.front().text()), forms.front())
                    .fixed_by(fmt::format("Write `{}`", forms.front().text()))
                    .with_severity(Severity::warning));
}

// The one file that declares all the flags of a command that any file does.
const File* home_of(const Command& command, const Flags& flags) {
  std::vector<Place> homes;
  for (const ShellWord& word : command.words) {
    const auto places = flags.places_of(before(word.view(), "="));
    if (places.empty()) continue;
    if (homes.empty()) homes = places;
    std::erase_if(homes,
                  [&](Place home) { return std::ranges::find(places, home.file, &Place::file) == places.end(); });
    if (homes.empty()) return nullptr;
  }
  return homes.size() == 1 ? homes.front().file : nullptr;
}

// A subcommand's flags are often declared in a file of its name.
const File* file_of_subcommand(const Command& command, const Files& files) {
  constexpr size_t deepest = 6;
  const File* found = nullptr;
  for (const ShellWord& word : std::span(command.words).first(std::min(deepest, command.words.size())).subspan(1)) {
    if (word.view().starts_with("--")) break;
    for (const File* file : files.named(replace_all(word.view(), "-", "_") + ".py")) {
      if (file->role() == Role::product && writes_out_flags(*file)) found = file;
    }
  }
  return found;
}

// argparse does not take an argument's name as a flag.
std::optional<Verdict> judge_positional(std::string_view name, const File& home) {
  const std::string word = replace_all(Regex::escape(replace_all(name.substr(2), "-", "_")), "_", "[-_]");
  const Match match = Regex(R"(add_argument\(\s*["']()" + word + R"()["'])").find(home.text().view());
  if (!match) return std::nullopt;
  return drifted("no program here has the flag `{}`", name)
      .because(fmt::format("`{}` is passed by position", match[1]), {&home, home.text().span_of(match[1])})
      .fixed_by("Remove the flag, and keep its value")
      .with_severity(Severity::warning);
}

std::optional<Verdict> judge_own_flag(std::string_view name, const Command& command, const Company& company,
                                      const Codebase& code) {
  const Flags& flags = code.view<Flags>();
  if (flags.all().contains(name) || may_be_derived(name, flags) || is_made_up(name)) return std::nullopt;
  const File* home = home_of(command, flags);
  if (home) {
    if (auto misspelt = judge_separators({.name = std::string(name)}, flags, home)) return misspelt;
    if (auto positional = judge_positional(name, *home)) return positional;
  }
  if (!home) home = file_of_subcommand(command, code.files());
  if (!home) home = company.home;
  if (auto unwritten = home ? judge_unwritten(name, *home, code) : std::nullopt) return unwritten;
  if (flags.may_be_spelled(name)) return std::nullopt;
  if (auto slip = judge_slip(name, flags)) return slip;
  constexpr size_t fewest_known = 4;
  if (company.ours < fewest_known || company.all > company.ours + 1) return std::nullopt;
  return drifted("no program here has the flag `{}`", name)
      .because("the other flags that the page gives to this program are declared here", {company.home, {}})
      .fixed_by("Correct or remove it")
      .with_severity(Severity::warning);
}

// The long flags of a program of ours, up to the first word that may start another program's command line.
std::vector<FlagMention> own_flags_of(const Codebase& code, const Invocation& invocation) {
  const auto name = invocation.target->view();
  const bool is_ours = invocation.kind == Invocation::Kind::program ? code.view<Packaging>().script(name) != nullptr
                       : invocation.kind == Invocation::Kind::module
                           ? module_file(code, invocation.where, name) != nullptr
                           : contains(trim(name, "./"), '/') && invocation.where.find(code.files(), name);
  std::vector<FlagMention> found;
  for (const ShellWord& word : is_ours ? invocation.arguments : std::span<const ShellWord>()) {
    const bool is_script = word.view().ends_with(".py") && !word.view().starts_with("--");
    if (is_script || is_one_of(word.view(), {"--", "run", "exec"})) break;
    const auto flag = before(word.view(), "=");
    if (flag.starts_with("--") && is_identifier(replace_all(flag.substr(2), "-", "_")))
      found.push_back({std::string(flag), word.text.source(flag)});
  }
  return found;
}

void check_commands(const Codebase& code, const File& page, const std::vector<const Invocation*>& invocations,
                    Ledger& ledger) {
  std::map<std::string_view, std::vector<FlagMention>> by_program;
  std::vector<std::pair<const Invocation*, std::vector<FlagMention>>> with_own_flags;
  for (const Invocation* invocation : invocations) {
    const auto& flags = with_own_flags.emplace_back(invocation, own_flags_of(code, *invocation)).second;
    std::ranges::copy(flags, std::back_inserter(by_program[invocation->target->view()]));
  }
  std::map<std::string_view, Company> companies;
  for (const auto& [program, flags] : by_program) {
    if (!flags.empty()) companies[program] = company_of(flags, code.view<Flags>(), folder_of(page.path()), false);
  }
  for (const auto& [invocation, flags] : with_own_flags) {
    const Command& command = *invocation->command;
    for (const FlagMention& flag : flags) {
      if (auto verdict = judge_own_flag(flag.name, command, companies[invocation->target->view()], code))
        ledger.record({&page, flag.span}, flag.name, std::move(*verdict));
    }
    for (const ShellWord& word : command.words) {
      const auto name = before(word.view(), "=");
      if (auto verdict = word.is_literal ? judge_typing_error(name, code) : std::nullopt)
        ledger.record({&page, word.text.source(name)}, name, std::move(*verdict));
    }
  }
}

}  // namespace

void check_documented_flags(const Context& context, const File& page, const Invocations& invocations, Ledger& ledger) {
  constexpr size_t most_mentions = 4096;
  const Document& document = page.document();
  const auto is_present = [&](BlockId block, size_t offset) {
    return stance_at(page.facts(read_stances), document, document.blocks[block], offset) == Stance::present;
  };
  std::vector<const Invocation*> with_flags;
  for (const auto& invocation : invocations.all) {
    const Command& command = *invocation.command;
    const auto is_flag = [](const ShellWord& word) { return word.view().starts_with("--"); };
    if (command.words.size() > 1 && std::ranges::any_of(command.words, is_flag) &&
        is_present(command.block, command.offset))
      with_flags.push_back(&invocation);
  }
  check_commands(context.code, page, with_flags, ledger);
  const auto& mentions = page.facts(read_flag_mentions).all;
  if (mentions.empty() || mentions.size() > most_mentions) return;
  const Flags& flags = context.code.view<Flags>();
  if (std::ranges::none_of(mentions, [&](const FlagMention& one) { return flags.all().contains(one.name); })) return;
  const Company all = company_of(mentions, flags, folder_of(page.path()), false);
  const Company entries = company_of(mentions, flags, folder_of(page.path()), true);
  for (const auto& mention : mentions) {
    if (!is_present(mention.block, mention.offset)) continue;
    ledger.record({&page, mention.span}, mention.name, judge(mention, all, entries, context.code));
    if (!mention.short_form.empty() && all.is_mostly_ours()) check_short_form(page, mention, flags, ledger);
  }
}

}  // namespace checkdocs::rules
