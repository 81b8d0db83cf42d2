// Commands that fail by how they are typed, whatever the project has.
#include "base/regex.h"
#include "code/syntax.h"
#include "rules/api/command_check.h"

namespace checkdocs::rules {
namespace {

// The program of `python -c`.
void check_inline_program(const Command& command, const File& page, Ledger& ledger) {
  const auto& words = command.words;
  if (words.size() < 3 || !words[0].view().starts_with("python") || words[1].view() != "-c" || !words[2].is_literal)
    return;
  const Excerpt& program = words[2].text;
  const auto text = program.view();
  const auto opened = std::ranges::count(text, '(') - std::ranges::count(text, ')');
  const Span source = program.source();
  const bool is_quoted = source.begin > 0 && contains("\"'", page.text().view()[source.begin - 1]);
  if (opened == 0 || !is_quoted || contains(text, '\n') || !Tree(Language::python, text).root().has_error()) return;
  static const Regex call(R"((\w+)\()");
  const auto calls = call.find_all(text);
  if (calls.empty()) return;
  const auto name = calls.back()[1];
  ledger.record({&page, program.source(name)}, name,
                drifted("the program does not parse near `{}`", name)
                    .because("its round brackets do not match")
                    .fixed_by(opened > 0 ? "Add a `)`" : "Remove a `)`"));
}

std::string_view line_at(const File& page, size_t offset) {
  return trim(page.text().line(page.text().line_of(offset)));
}

// A line of flags that is run as a command of its own, between lines that do go on.
void check_continuation(const Command& above, const Command& command, const File& page, Ledger& ledger) {
  static const Regex flag(R"(--[a-z][\w-]+|-D\w+)");
  const ShellWord& word = command.words.front();
  const auto name = before(word.view(), "=");
  if (above.block != command.block || above.words.empty() || !name.starts_with('-') || !flag.is_all_of(name)) return;
  const Text& text = page.text();
  const size_t first = text.line_of(above.words.front().text.source().begin);
  const size_t number = text.line_of(word.text.source().begin);
  const auto previous = trim(text.line(number - 1));
  if (above.words.front().view().starts_with('-') || text.line_of(above.words.back().text.source().end) + 1 != number ||
      !trim(text.line(number)).starts_with(name) || previous.find_first_of("#\\^`[<") != npos ||
      previous.ends_with("...") || (first + 1 == number && !trim(text.line(number)).ends_with('\\')))
    return;
  ledger.record({&page, word.text.source(name)}, name,
                drifted("`{}` is cut off from its command", name)
                    .because("the line above does not end in a backslash")
                    .fixed_by("Add ` \\` to the line above")
                    .with_severity(Severity::warning));
}

bool is_well_known(const Command& command) {
  static const Regex program(R"(python[\d.]*|pip3?|uv|conda|cmake|pytest|git|poetry|torchrun)");
  return command.words.size() > 1 && program.is_all_of(command.words.front().view());
}

void check_quotes(const Command& command, const Block& block, const File& page, Ledger& ledger) {
  const auto line = line_at(page, command.words.front().text.source().begin);
  const size_t at = line.find_first_of("\"'");
  if (at == npos || at != line.find_last_of("\"'") || line.find_first_of("#\\") != npos) return;
  const size_t end = page.text().span_of(line).end;
  const auto rest = page.text().slice({end, std::max(end, block.span.end)});
  const bool is_apostrophe = at > 0 && at + 1 < line.size() && is_letter(line[at - 1]) && is_letter(line[at + 1]);
  // A quote at the end of a line opens a text of many lines, which may run past a badly indented fence.
  const bool opens_text = at + 1 == line.size() && line[at - 1] == ' ';
  if (is_apostrophe || opens_text || std::ranges::count(rest, line[at]) % 2 != 0) return;
  const auto word = before(line.substr(line.rfind(' ', at) + 1), " ");
  ledger.record({&page, page.text().span_of(word)}, word,
                drifted("the quote in `{}` has no partner", word)
                    .because("the shell waits for the rest of the string")
                    .fixed_by("Add the other quote, or remove this one")
                    .with_severity(Severity::warning));
}

// Word processors make one long dash of two.
void check_dashes(const Command& command, const File& page, Ledger& ledger) {
  static const Regex miswritten(R"((?:-?[–—]-?|---+)[a-zA-Z][\w-]*)");
  for (const ShellWord& word : command.words) {
    const auto name = before(word.view(), "=");
    if (name.size() < 4 || is_word_char(name[0]) || is_word_char(name[2]) || !miswritten.is_all_of(name)) continue;
    ledger.record({&page, word.text.source(name)}, name,
                  drifted("`{}` is no flag", name)
                      .because("a flag starts with one or two plain hyphens")
                      .fixed_by("Type its hyphens again")
                      .with_severity(Severity::warning));
  }
}

// The shell reads `>` as a redirection, and a space as the end of a word.
void check_requirements(const Command& command, const File& page, Ledger& ledger) {
  const auto& words = command.words;
  const auto is_pip = [](const ShellWord& word) { return is_one_of(word.view(), {"pip", "pip3"}); };
  const auto pip = std::ranges::find_if(words, is_pip);
  if (words.end() - pip < 3 || pip[1].view() != "install") return;
  static const Regex bare(R"(\s([A-Za-z.][\w.-]*(?:(?:\[[\w,-]+\])?>=\d[\w.]*|\[[\w,-]+, [\w, -]+\])))");
  const auto line = before(line_at(page, pip->text.source().begin), " #");
  const Match match = line.find_first_of("\"'`") == npos ? bare.find(line) : Match();
  if (!match) return;
  ledger.record({&page, page.text().span_of(match[1])}, match[1],
                drifted("`{}` does not reach pip as one word", match[1])
                    .because(contains(match[1], '>') ? "the shell takes `>` to send the output to a file"
                                                     : "the shell parts it at the space")
                    .fixed_by("Put it in quotes")
                    .with_severity(Severity::warning));
}

// A clone is named after its repository, whatever the project is called now.
void check_clone(const Command& above, const Command& command, const File& page, Ledger& ledger) {
  static const Regex plain(R"([A-Za-z][\w.-]*)");
  if (above.block != command.block || command.words.size() != 2 || command.words[0].view() != "cd" ||
      above.words.size() < 3 || above.words[0].view() != "git" || above.words[1].view() != "clone")
    return;
  const auto is_address = [](const ShellWord& word) {
    return contains(word.view(), "://") || word.view().starts_with("git@");
  };
  const ShellWord& address = above.words.back();
  const ShellWord& path = command.words[1];
  const auto clone = without_suffix(after_last(trim_right(address.view(), "/"), "/"), ".git");
  const auto folder = before(without_prefix(path.view(), "./"), "/");
  if (!is_address(address) || !path.is_literal || !plain.is_all_of(clone) || !plain.is_all_of(folder) ||
      clone == folder || is_generic(clone) || is_generic(folder) || contains(path.view(), "path/to"))
    return;
  // The page may have made that folder before.
  const auto lead =
      page.text().slice({page.document().blocks[command.block].span.begin, above.words[0].text.source().begin});
  if (find_word(lead, folder) != npos) return;
  ledger.record({&page, path.text.source(folder)}, folder,
                drifted("there is no folder `{}` to enter", folder)
                    .because(fmt::format("the clone is named `{}`", clone))
                    .fixed_by(fmt::format("Enter `{}`", clone))
                    .with_severity(Severity::warning));
}

}  // namespace

void check_typing(const File& page, Ledger& ledger) {
  constexpr size_t longest_block = 20'000;  // a quote's partner is sought in the rest of it
  const Command* above = nullptr;
  for (const Command& command : page.facts(read_commands).all) {
    check_inline_program(command, page, ledger);
    const Block& block = page.document().blocks[command.block];
    if (command.words.empty() || block.is_prose() || block.span.size() > longest_block) continue;
    const bool is_shell = language_of_fence(block.name) == Language::shell && page.language() != Language::notebook;
    if (above && page.language() != Language::notebook && (is_shell || is_well_known(*above)))
      check_continuation(*above, command, page, ledger);
    if (is_well_known(command)) {
      if (page.language() != Language::notebook && (is_shell || contains(block.text.view(), "$ ")))
        check_quotes(command, block, page, ledger);
      check_dashes(command, page, ledger);
      if (page.language() != Language::notebook) check_requirements(command, page, ledger);
    }
    if (above) check_clone(*above, command, page, ledger);
    above = &command;
  }
}

}  // namespace checkdocs::rules
