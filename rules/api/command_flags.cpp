// The subcommands and flags on a command line of one of our Python programs.
#include "base/regex.h"
#include "graph/word_index.h"
#include "rules/api/command_check.h"

namespace checkdocs::rules {
namespace {

class FlagCheck {
 public:
  FlagCheck(const CommandCheck& check, const Program& program)
      : check_(check),
        program_(program),
        all_(program.lines->all),
        current_(program.roots),
        title_(check.invocation.target->view()) {}

  void run() {
    const auto words = check_.invocation.arguments;
    const auto separator = std::ranges::find(words, "--", &ShellWord::view);
    ends_own_flags_ = separator != words.end();
    for (auto word = words.begin(); word < separator; ++word) {
      const auto text = word->view();
      if (text.size() > 1 && text.starts_with('-') && !is_digit(text[1]) && text[1] != '.') {
        const auto values = judge_flag(*word, word + 1 < separator ? &word[1] : nullptr);
        is_in_step_ &= values != Flag::Values::unknown;
        if (values == Flag::Values::one) ++word;
      } else if (any(&CommandLine::is_group) && !enter_subcommand(*word)) {
        return;
      } else if (contains(text, '=')) {
        judge_lost_dashes(*word);
      }
    }
  }

 private:
  bool any(bool CommandLine::*property) const {
    return std::ranges::any_of(current_, [&](size_t index) { return all_[index].*property; });
  }

  Place place(Span span) const { return {program_.file, span}; }

  std::vector<const Flag*> flags() const {
    std::vector<const Flag*> found;
    for (const size_t index : current_) {
      for (const auto& flag : all_[index].flags) found.push_back(&flag);
    }
    for (const auto& flag : program_.lines->loose) found.push_back(&flag);
    return found;
  }

  // In full; else cut short, or as the first of several letters behind one dash.
  const Flag* find_flag(std::string_view name) const {
    const auto known = flags();
    auto found = std::ranges::find(known, name, &Flag::name);
    if (found != known.end()) return *found;
    found = std::ranges::find_if(known, [&](const Flag* flag) {
      return (any(&CommandLine::abbreviates) && flag->name.starts_with(name)) || flag->name == name.substr(0, 2);
    });
    return found == known.end() ? nullptr : *found;
  }

  // Behind a letter that takes no value, the next must be a flag too.
  bool has_unknown_letter(std::string_view name, const Flag& first) const {
    return name.size() == 3 && first.name == name.substr(0, 2) && first.values == Flag::Values::none &&
           !find_flag(fmt::format("-{}", name[2]));
  }

  // Returns what the flag takes of the words after it.
  Flag::Values judge_flag(const ShellWord& word, const ShellWord* next) {
    static const Regex plain(R"(--?[A-Za-z][\w-]*)");
    const auto name = before(word.view(), "=");
    if (!plain.is_all_of(name)) return Flag::Values::unknown;
    const Flag* flag = find_flag(name);
    if (flag && has_unknown_letter(name, *flag)) flag = nullptr;
    check_.record(word, name, flag ? verified(place(flag->span)) : judge_missing_flag(name));
    if (!flag || (flag->name != name && !name.starts_with("--"))) return Flag::Values::unknown;
    const bool is_joined = name.size() < word.view().size();
    const ShellWord* holder = is_joined ? &word : next;
    if (holder && flag->values == Flag::Values::one)
      judge_choice(*flag, *holder, is_joined ? after(word.view(), "=") : holder->view());
    if (!holder && flag->values == Flag::Values::one) judge_lost_value(*flag, word);
    return is_joined ? Flag::Values::none : flag->values;
  }

  // A sentence may name a flag without its value, but a command in a block is there to be run.
  void judge_lost_value(const Flag& flag, const ShellWord& word) const {
    const Block* block = check_.page.document().at(check_.invocation.command->block);
    const Text& text = check_.page.text();
    const auto line = trim(text.line(text.line_of(word.text.source().begin)));
    if (!block || block->is_prose() || !is_in_step_ || current_.size() > 1 || !line.ends_with(flag.name) ||
        contains(line, '[') || check_.invocation.arguments.size() < 3 ||
        std::ranges::count(flags(), flag.name, &Flag::name) > 1)
      return;
    check_.record(word, word.view(),
                  drifted("`{}` lacks its value", flag.name)
                      .because("it is declared to take one", place(flag.span))
                      .fixed_by("Give it a value, or remove it")
                      .with_severity(Severity::warning));
  }

  // `name=value` for `--name=value`, unless the program takes any number of words, which may be such settings.
  void judge_lost_dashes(const ShellWord& word) const {
    static const Regex takes_many(R"(nargs|argv|\*args|parse_known|List\[|list\[)");
    const auto name = before(word.view(), "=");
    const auto known = flags();
    const auto flag = std::ranges::find(known, fmt::format("--{}", name), &Flag::name);
    if (flag == known.end() || !is_in_step_ || any(&CommandLine::passes_on_the_rest) ||
        any(&CommandLine::has_hidden_flags) || takes_many.is_in(program_.file->text().view()))
      return;
    check_.record(word, name,
                  drifted("`{}` lacks its dashes", name)
                      .because(fmt::format("`{}` has the flag `--{}`", title_, name), place((*flag)->span))
                      .replace_with((*flag)->name)
                      .with_severity(Severity::warning));
  }

  Verdict judge_missing_flag(std::string_view name) const {
    // What stands before a `--` is meant for the program itself, even if it passes the rest on.
    if (any(&CommandLine::passes_on_the_rest) && !ends_own_flags_)
      return unknown("the program passes on what it does not know");
    if (any(&CommandLine::has_hidden_flags) || is_extended_elsewhere()) {
      const auto removal = removal_of_flag(check_.code, *program_.file, name);
      if (!removal) return unknown("the program may declare flags elsewhere");
      // Another project's parser could have taken it over, so this is less sure.
      return drifted("`{}` no longer has the flag `{}`", title_, name)
          .because(*removal)
          .fixed_by("Correct or remove it")
          .with_severity(Severity::warning);
    }
    std::vector<std::string> names;
    for (const Flag* flag : flags()) {
      if (flag->name.starts_with("--") == name.starts_with("--") && !holds(names, flag->name))
        names.push_back(flag->name);
    }
    return trace_choice(check_,
                        drifted("`{}` has no flag `{}`", title_, name)
                            .because("its flags are declared here", place(all_[current_.front()].span)),
                        name, names, program_.file);
  }

  void judge_choice(const Flag& flag, const ShellWord& word, std::string_view value) const {
    static const Regex plain(R"([a-z0-9][a-z0-9_.-]*)");
    if (flag.choices.empty() || current_.size() > 1 || !word.is_literal || !plain.is_all_of(value) ||
        holds(flag.choices, value))
      return;
    if (std::ranges::count(flags(), flag.name, &Flag::name) > 1 || contains(flag.name, replace_all(value, "_", "-")))
      return;
    check_.record(word, value,
                  trace_choice(check_,
                               drifted("`{}` is not a choice for `{}`", value, flag.name)
                                   .because("it takes " + join(flag.choices, ", "), place(flag.span)),
                               value, flag.choices, program_.file));
  }

  // click and typer let any file that imports a group add commands to it.
  bool is_extended_elsewhere() const {
    const CommandLine& command = all_[current_.front()];
    if (command.identifier.empty() || !command.is_group) return false;
    const Regex extension(R"(\b)" + Regex::escape(command.identifier) + R"(\.(command|group|callback|add_\w+)\b|\()" +
                          Regex::escape(command.identifier) + R"([,)])");
    return std::ranges::any_of(
        check_.code.view<WordIndex>().files_with(command.identifier, use::token), [&](const File* file) {
          return file != program_.file && file->role() != Role::test && extension.is_in(file->text().view());
        });
  }

  // False if we no longer know whose flags follow.
  bool enter_subcommand(const ShellWord& word) {
    static const Regex plain(R"([a-z][a-z0-9_-]*)");
    std::vector<std::string> names;
    for (size_t index = 0; index < all_.size(); ++index) {
      if (!holds(current_, all_[index].parent) || all_[index].names.empty()) continue;
      names.push_back(all_[index].names.front());
      if (!holds(all_[index].names, word.view())) continue;
      check_.record(word, word.view(), verified(place(all_[index].span)));
      current_ = {index};
      title_ += " " + word.text.text();
      return true;
    }
    const bool is_closed = current_.size() == 1 && !names.empty() && !any(&CommandLine::has_hidden_subcommands) &&
                           !any(&CommandLine::has_positionals) && !is_extended_elsewhere();
    const bool is_placeholder = !plain.is_all_of(word.view()) || contains(word.view(), "command");
    if (!is_in_step_ || is_placeholder || !is_typed_at_a_prompt(check_)) return false;
    if (!is_closed) {
      check_unlisted_subcommand(check_, word, title_, program_.file);
    } else {
      check_.record(
          word, word.view(),
          trace_choice(check_,
                       drifted("`{}` has no subcommand `{}`", title_, word.view())
                           .because("its subcommands are " + join(names, ", "), place(all_[current_.front()].span)),
                       word.view(), names, program_.file));
    }
    return false;
  }

  const CommandCheck& check_;
  const Program& program_;
  const std::vector<CommandLine>& all_;
  std::vector<size_t> current_;
  std::string title_;
  bool ends_own_flags_ = false;
  bool is_in_step_ = true;  // we know which words so far were the values of flags
};

}  // namespace

void check_flags(const CommandCheck& check, const Program& program) { FlagCheck(check, program).run(); }

}  // namespace checkdocs::rules
