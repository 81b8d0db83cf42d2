#include "prose/snippets.h"

#include <optional>
#include <span>

#include "base/regex.h"
#include "base/strings.h"
#include "prose/stance.h"

namespace checkdocs {
namespace {

bool speaks_of_failure(std::string_view words) {
  static const Regex cue(
      R"((?i)\b(\w*errors?|fails?|failing|raises?|throws?|invalid|illegal|ill-formed|wrong|crash\w*|pseudo-?code|)"
      R"((not|cannot|\w+n('|’)t) (\w+ )?(work|compile|allowed|supported|exist|valid|ok)\w*)\b)");
  return cue.is_in(words);
}

bool is_error_output(std::string_view output) {
  static const Regex error(R"((?m)^\W*(Traceback \(most|[\w.]*(Error|Exception)(:|$))|\berror: )");
  return error.is_in(output);
}

void append_line(Excerpt& code, const Excerpt& text, std::string_view line) {
  const Span range = text.range_of(line);
  code.append(text.slice(range));
  code.append("\n", text.source(Span{range.end, range.end}));
}

// What follows a prompt, if the line has it.
std::optional<std::string_view> after_prompt(std::string_view line, const Regex& prompt) {
  const Match match = prompt.find(line);
  return match ? std::optional(line.substr(match[0].size())) : std::nullopt;
}

const Regex& first_prompt() {
  static const Regex prompt(R"((?m)^[ \t]*(>>>|In \[\d*\]:)( |$))");
  return prompt;
}

bool is_magic(std::string_view line) {
  static const Regex magic(R"(^\s*(\w+ = )?(%%?[a-z]|![\w./])|^[\w.]+\?\??$)");
  if (line.find_first_of("%!?") != npos && magic.is_in(line)) return true;
  // IPython also takes a magic without its sign, unless a variable has that name.
  static const Regex unsigned_magic(R"(^\w+ +(-\w|[\w"'~]))");
  return is_one_of(before(line, " "),
                   {"timeit", "time", "prun", "run", "cd", "ls", "matplotlib", "pylab", "load_ext"}) &&
         unsigned_magic.is_in(line);
}

// Without its common indentation, and with `pass` for each magic.
Excerpt plain_python(const Excerpt& text) {
  const auto lines = split_lines(text.view());
  size_t margin = npos;
  for (const auto line : lines) margin = std::min(margin, line.find_first_not_of(" \t"));
  Excerpt code;
  for (auto line : lines) {
    line.remove_prefix(std::min(margin, line.size()));
    if (is_magic(line)) {
      code.append(std::string(line.find_first_not_of(" \t"), ' ') + "pass\n", text.source(line));
    } else {
      append_line(code, text, line);
    }
  }
  return code;
}

Language likely_language(std::string_view code) {
  static const Regex cpp(R"((?m)^\s*#include\s*[<"]|[\w)>\]}];\s*(//.*)?$)");
  static const Regex python(
      R"((?m)^\s*((from [\w.]+ )?import [\w(*]|(async )?(def|class|with|for) \w|[\w.]+(, \w+)* = \S|)"
      R"((@|await |assert |if |print\()?\w+(\.\w+)+\())");
  if (cpp.is_in(code)) return Language::cpp;
  return python.is_in(code) ? Language::python : Language::other;
}

// The tools that run examples each have a mark for one that is expected to fail.
bool is_flagged_to_fail(const Document& document, const Block& block) {
  static const Regex flag(R"((?i)okexcept|raises|xfail|compile.fail|should.fail)");
  const auto is_flagged = [](const Block& one) {
    return std::ranges::any_of(one.options, [](const Option& option) {
      return flag.is_in(option.name) || (option.name == "tags" && flag.is_in(option.value.view()));
    });
  };
  const Block* parent = document.at(block.parent);
  return (!block.argument.empty() && flag.is_in(block.argument.view())) || is_flagged(block) ||
         (parent && is_flagged(*parent));
}

// By the sentence that leads to it, or by the error that is printed below it.
bool is_shown_to_fail(const Document& document, const Block& block) {
  const BlockId id = document.id_of(block);
  const Block* lead = document.at(id - (block.parent == id - 1 ? 2 : 1));
  if (lead && lead->kind == Block::Kind::paragraph && !lead->text.empty()) {
    static const Regex handling(
        R"((?i)\b(handl|catch|regist|custom|avoid|prevent|fix|retr[yi])\w*|\b(when(ever)?|if|time|unless)( \w+){1,2} (fail|error))");
    const auto sentence = lead->text.view(sentence_around(*lead, trim_right(lead->text.view()).size() - 1));
    static const Regex rejected(
        R"((?i)\b(instead of|rather than|as opposed to|and not|but not)( this| writing| doing)?:*\s*$)");
    if ((speaks_of_failure(sentence) && !handling.is_in(sentence)) || rejected.is_in(sentence)) return true;
  }
  for (const BlockId next : {id + 1, id + 2, id + 3}) {
    const Block* below = document.at(next);
    if (!below || below->kind == Block::Kind::heading) break;
    if (below->kind == Block::Kind::code) {
      return is_error_output(below->text.view()) && !first_prompt().is_in(below->text.view());
    }
    static const Regex verdict(R"(^(This|That|The above)\b[^.]*)");
    if (next == id + 1 && speaks_of_failure(verdict.find(below->text.view())[0])) return true;
  }
  return false;
}

bool is_left_open(std::string_view statement) {
  statement = trim_right(statement);
  return !statement.empty() && contains("([{,\\", statement.back());
}

std::vector<Snippet> session_in(const Excerpt& text) {
  static const Regex next_prompt(R"(^[ \t]*\.\.\.+:?( |$))");
  enum class Reading { nothing, statement, output };
  std::vector<Snippet> session;
  Reading reading = Reading::nothing;
  int depth = 0;  // of the brackets in the output
  for (const auto line : split_lines(text.view())) {
    if (const auto first = after_prompt(line, first_prompt())) {
      // Some write every line of a statement after `>>>`.
      const bool continues = reading == Reading::statement && !first->empty() &&
                             (contains(" \t)]}", first->front()) || is_left_open(session.back().code.view()) ||
                              after_last(trim_right(session.back().code.view()), "\n").starts_with('@'));
      if (!continues) session.push_back({.form = Snippet::Form::prompted});
      if (!is_magic(*first)) append_line(session.back().code, text, *first);
      reading = Reading::statement;
    } else if (reading == Reading::nothing || trim(line).empty()) {
      reading = Reading::nothing;
    } else if (const auto more = reading == Reading::statement ? after_prompt(line, next_prompt) : std::nullopt) {
      append_line(session.back().code, text, *more);
    } else {
      session.back().is_shown_to_fail |= is_error_output(line);
      if (reading == Reading::statement) depth = 0;
      for (const char c : line) depth += (contains("([{", c) ? 1 : 0) - (contains(")]}", c) ? 1 : 0);
      session.back().may_go_on |= depth < 0 || trim_right(line).ends_with(',');
      reading = Reading::output;
    }
  }
  return session;
}

// The lines of the block that `lines` follow the opening of.
std::span<const std::string_view> body_of_block(std::string_view opening, std::span<const std::string_view> lines) {
  const bool is_fence = contains(opening, "```");
  const auto ends = [&](std::string_view line) {
    return is_fence ? contains(line, "```") : !is_blank(line) && indent_of(line) <= indent_of(opening);
  };
  return {lines.begin(), std::ranges::find_if(lines, ends)};
}

}  // namespace

bool may_hold_snippets(std::string_view text) {
  static const Regex cue(R"(>>> |```|:: python|\w::\n|(Examples?|[Uu]sage):\n)");
  return cue.is_in(text);
}

std::vector<Snippet> snippets_in_docstring(const Excerpt& docstring) {
  static const Regex opening(
      R"(\s*(```(py(thon3?)?( .*)?)?|\.\. ((code-block|code|sourcecode)::( python3?)?|testcode::)|[^.\s].*::|)"
      R"(Examples?:|(Example u|U)sage:)\s*)");
  static const Regex section(R"(\s*[\w ]+:\s*)");
  const bool has_session = contains(docstring.view(), ">>> ");
  std::vector<Snippet> snippets = has_session ? session_in(docstring) : std::vector<Snippet>();
  const auto lines = split_lines(docstring.view());
  // The first line has lost its indentation to the quotes.
  for (size_t at = 1; at < lines.size(); ++at) {
    const bool is_fence = trim_left(lines[at]).starts_with("```") && !contains(after(lines[at], "```"), '`');
    if (!is_fence && !opening.is_all_of(lines[at])) continue;
    const auto body = body_of_block(lines[at], std::span(lines).subspan(at + 1));
    const size_t last = at + body.size() + (is_fence ? 1 : 0);
    // A section of examples is a block of its own only if it holds no others.
    const auto has_markup = [](std::string_view line) { return may_hold_snippets(line) || contains(line, "::"); };
    if (section.is_all_of(lines[at]) && std::ranges::any_of(body, has_markup)) continue;
    if (body.empty() || !opening.is_all_of(lines[at])) {
      at = last;
      continue;
    }
    const bool is_labelled =
        contains(lines[at], "```py") || contains(lines[at], ":: python") || contains(lines[at], "testcode::");
    const auto form = is_labelled ? Snippet::Form::labelled : Snippet::Form::unlabelled;
    const auto lead = std::string(lines[at - (at > 1 && is_blank(lines[at - 1]) ? 2 : 1)]).append(lines[at]);
    const Span range{docstring.range_of(body.front()).begin, docstring.range_of(body.back()).end};
    // A block may show its result behind a prompt.
    const auto code = trim_right(before(docstring.view(range), ">>> "));
    const bool is_python = is_labelled || (!has_session && likely_language(code) == Language::python);
    if (is_python && !code.empty())
      snippets.push_back({Language::python, form, plain_python(docstring.slice(code)), speaks_of_failure(lead)});
    at = last;
  }
  std::ranges::stable_sort(snippets, {}, [](const Snippet& snippet) { return snippet.code.source().begin; });
  return snippets;
}

std::vector<Snippet> snippets_in_doxygen(const Excerpt& text) {
  static const Regex opening(R"([@\\]code(?:\{\.?([\w+-]+)\})?[ \t]*\n)");
  static const Regex closing(R"([@\\]endcode\b)");
  static const Regex margin(R"(^[ \t]*(?://[/!]?|\*(?: |\t|$)|\d+:(?: |$)))");
  std::vector<Snippet> snippets;
  for (size_t from = 0; const Match open = opening.find(text.view(), from);) {
    const Span head = text.range_of(open[0]);
    const Match close = closing.find(text.view(), head.end);
    if (!close) break;
    const auto lead = after_last(trim_right(text.view({from, head.begin}), " \t\n*/!"), "\n");
    const bool is_in_line_comment = contains(after_last(text.view({from, head.begin}), "\n"), "//");
    from = text.range_of(close[0]).end;
    Excerpt code;
    for (auto line : split_lines(text.view({head.end, text.range_of(close[0]).begin}))) {
      if (const auto mark = margin.find(line)[0]; is_in_line_comment == contains(mark, "//"))
        line.remove_prefix(mark.size());
      append_line(code, text, line);
    }
    const bool is_labelled = !open[1].empty();
    if ((is_labelled ? language_of_fence(open[1]) : likely_language(code.view())) != Language::cpp) continue;
    snippets.push_back({Language::cpp, is_labelled ? Snippet::Form::labelled : Snippet::Form::unlabelled,
                        std::move(code), speaks_of_failure(lead)});
  }
  return snippets;
}

std::vector<Snippet> snippets_of(const Document& document, const Block& block) {
  if (block.kind != Block::Kind::code) return {};
  const auto text = block.text.view();
  // What is typed before the tab key is unfinished on purpose.
  static const Regex completion(R"((?i)[<\[]tab[>\]])");
  if (is_flagged_to_fail(document, block) || completion.is_in(text)) return {};
  const bool is_labelled = !is_one_of(block.name, {"", "default"});
  Language language = language_of_fence(block.name);
  const bool may_be_session = !is_labelled || language == Language::python || language == Language::shell;
  if (may_be_session && first_prompt().is_in(text)) return session_in(block.text);
  // No shell has such a line.
  static const Regex import(R"(^from [\w.]+ import \w)");
  const bool is_mislabelled = language == Language::shell && import.is_in(text);
  if (!is_labelled || is_mislabelled) language = likely_language(text);
  // Meson and its kin are fenced as Python for their colours.
  static const Regex closing(R"((?m)^\s*end(if|foreach|for)?\s*$)");
  if (language == Language::python && contains(text, "end") && closing.is_in(text)) return {};
  if (language != Language::python && language != Language::cpp && language != Language::toml && block.name != "json")
    return {};
  return {{language, is_labelled && !is_mislabelled ? Snippet::Form::labelled : Snippet::Form::unlabelled,
           language == Language::python ? plain_python(block.text) : block.text, is_shown_to_fail(document, block)}};
}

bool is_marked_as_failing(std::string_view code, size_t offset) {
  static const Regex comment(R"((?:#|//|/\*)(.*))");
  constexpr size_t reach = 400;
  const size_t cut = offset - std::min(offset, reach);
  code = code.substr(cut, 2 * reach);
  const size_t begin = code.substr(0, offset - cut).rfind('\n') + 1;
  if (speaks_of_failure(comment.find(before(code.substr(begin), "\n"))[1])) return true;
  // A comment of a few words is the caption of the lines below it.
  constexpr size_t most_lines = 3;
  constexpr size_t longest_caption = 24;
  auto lead = code.substr(0, begin);
  for (size_t distance = 0; distance < most_lines && !lead.empty(); ++distance) {
    lead.remove_suffix(1);
    const auto line = lead.substr(lead.rfind('\n') + 1);
    const auto above = trim(line);
    if (above.starts_with('#') || above.starts_with("//"))
      return (distance == 0 || above.size() <= longest_caption) && speaks_of_failure(above);
    if (above.empty()) break;
    lead.remove_suffix(line.size());
  }
  return false;
}

}  // namespace checkdocs
