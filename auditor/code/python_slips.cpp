#include "base/regex.h"
#include "base/strings.h"
#include "code/slips.h"
#include "code/tokens.h"

namespace checkdocs {
namespace {

// Each attempt parses the whole text again.
constexpr size_t most_attempts = 12;
constexpr size_t most_repeats = 4;
constexpr size_t longest_text = 32768;

std::vector<Slip> print_statements(const Tree& tree) {
  std::vector<Slip> slips;
  if (!contains(tree.text(), "print ")) return slips;
  for (const Node node : tree.root().descendants()) {
    if (!node.is("print_statement")) continue;
    const auto rest = trim(after(node.text(), "print"));
    if (rest.empty() || contains("([.-+*", rest.front())) continue;  // Python 3 reads these as expressions
    Slip slip{.word = {node.span().begin, node.span().end - after(node.text(), "print").size()}};
    if (!rest.starts_with(">>") && !rest.ends_with(',')) {
      slip.wrong = node.span();
      slip.right = "print(" + std::string(rest) + ")";
    }
    slips.push_back(std::move(slip));
  }
  return slips;
}

struct Line {
  std::string_view code;  // without its comment and indentation
  size_t indent = 0;
  size_t end = 0;  // of `code`, in the text
};

// The repairs that are worth trying on code that does not parse.
class Suspects {
 public:
  explicit Suspects(std::string_view text) : text_(text) {
    std::vector<size_t> comments;
    Lexer lexer(Language::python, text);
    while (const Token token = lexer.next()) {
      if (token.kind == Token::Kind::comment) comments.push_back(span_in(text, token.text).begin - 1);
      if (token.kind == Token::Kind::mark && contains("([{}])", token.text.front())) brackets_.push_back(token.text);
      if (token.kind == Token::Kind::word) suspect_keyword(token.text, lexer.rest());
    }
    read_lines(comments);
  }

  std::vector<Slip> all() && {
    suspect_brackets();
    for (size_t index = 0; index < lines_.size() && slips_.size() < most_attempts; ++index) {
      suspect_line(lines_[index], index + 1 < lines_.size() ? lines_[index + 1] : Line());
      suspect_marks(lines_[index].code);
      suspect_operators(lines_[index].code);
    }
    return std::move(slips_);
  }

 private:
  void read_lines(const std::vector<size_t>& comments) {
    auto comment = comments.begin();
    for (auto line : split_lines(text_)) {
      const size_t begin = span_in(text_, line).begin;
      while (comment != comments.end() && *comment < begin) ++comment;
      if (comment != comments.end()) line = line.substr(0, *comment - begin);
      line = trim_right(line);
      if (!line.empty()) lines_.push_back({trim_left(line), indent_of(line), begin + line.size()});
    }
  }

  void add(Slip::Kind kind, const Line& line, Span wrong, std::string right) {
    slips_.push_back({kind, telling_word(text_, line.code), wrong, std::move(right)});
  }

  // Pseudo-code inflects them: "returns x".
  void suspect_keyword(std::string_view word, std::string_view rest) {
    const bool leads = !rest.empty() && is_letter(rest.front()) && rest.data() != word.data() + word.size();
    if (!leads || word.size() < 4 || slips_.size() >= most_attempts / 2) return;
    for (const std::string_view keyword :
         {"lambda", "import", "from", "return", "yield", "class", "async", "await", "assert", "except", "raise"}) {
      if (word.starts_with(keyword) || word[0] != keyword[0] || edit_distance(word, keyword, 1) != 1) continue;
      slips_.push_back(
          {Slip::Kind::misspelt_keyword, span_in(text_, word), span_in(text_, word), std::string(keyword)});
    }
  }

  std::vector<Line>::const_iterator line_of(std::string_view part) const {
    return std::ranges::lower_bound(lines_, span_in(text_, part).end, {}, &Line::end);
  }

  static char closer_of(std::string_view opener) { return opener == "(" ? ')' : opener == "[" ? ']' : '}'; }

  // A block that merely stops inside its brackets is a fragment, and so is one that starts there.
  void suspect_unclosed(std::string_view opener) {
    const auto first = line_of(opener);
    if (first == lines_.end()) return;
    auto last = first;
    while (last + 1 != lines_.end() && (last[1].indent > first->indent || contains(")]}", last[1].code.front())))
      ++last;
    const bool is_cut_short =
        last + 1 == lines_.end() && (last->indent > first->indent || !contains(")]}\"'", last->code.back()));
    if (is_cut_short || contains(",([{.", last->code.back())) return;
    const size_t end = last->end - (last->code.ends_with(':') ? 1 : 0);
    add(Slip::Kind::missing_bracket, *last, {end, end}, {closer_of(opener)});
  }

  void suspect_brackets() {
    std::vector<std::string_view> open;
    for (const auto bracket : brackets_) {
      if (contains("([{", bracket.front())) {
        open.push_back(bracket);
      } else if (!open.empty() && closer_of(open.back()) == bracket.front()) {
        open.pop_back();
      } else {
        const auto line = line_of(bracket);
        if (line == lines_.end()) return;
        if (!open.empty()) add(Slip::Kind::missing_bracket, *line, span_in(text_, bracket), {closer_of(open.back())});
        if (!open.empty()) add(Slip::Kind::missing_bracket, *line_of(open.back()), span_in(text_, open.back()), "");
        if (!open.empty() || line->code.find_first_of("([{") != npos)
          add(Slip::Kind::spare_bracket, *line, span_in(text_, bracket), "");
        return;
      }
    }
    if (open.size() == 1) suspect_unclosed(open.front());
  }

  void suspect_line(const Line& line, const Line& next) {
    static const Regex header(
        R"(^((async )?(def|class|if|elif|for|while|with|except) .*[^:,(\[{\\]|else|try|except|finally)$)");
    static const Regex item(R"(^(\w+=[^=]|["'][^"']*["']: |[\w.]+\(.*\),$))");
    static const Regex run_on(R"((\w+=(?:[\w.]+|"[^"]*"|'[^']*')) \w+=[^=])");
    static const Regex bare_callee(R"(^[\w.]+ = [A-Za-z_][\w.]*$)");
    static const Regex called_with_colon(R"(^(@[\w.]+(\(.*\))?|[\w.]+\.\w+\(.*\)):$)");
    static const Regex without_as(R"(^(?:async )?with .*\) (\w+):$)");
    const Span end{line.end, line.end};
    if (next.indent > line.indent && header.is_in(line.code)) {
      add(Slip::Kind::missing_colon, line, end, ":");
    } else if (next.indent <= line.indent && called_with_colon.is_in(line.code)) {
      slips_.push_back(
          {Slip::Kind::spare_colon, span_in(text_, trim(before(line.code, "("), "@:")), {line.end - 1, line.end}, ""});
    } else if (const Match name = without_as.find(line.code)) {
      const Span word = span_in(text_, name[1]);
      slips_.push_back({Slip::Kind::missing_as, word, word, "as " + std::string(name[1])});
    } else if (next.indent > line.indent && bare_callee.is_in(line.code)) {
      add(Slip::Kind::missing_opener, line, end, "(");
    } else if (auto slip = string_left_open(text_, line.code)) {
      slips_.push_back(std::move(*slip));
    } else if (const Match pair = run_on.find(line.code); pair && (line.indent > 0 || contains(line.code, '('))) {
      const size_t at = span_in(text_, pair[1]).end;
      add(Slip::Kind::missing_comma, {pair[1]}, {at, at}, ",");
    } else if (line.indent > 0 && item.is_in(next.code) && !contains(",([{:", line.code.back()) &&
               !line.code.ends_with("...")) {
      add(Slip::Kind::missing_comma, line, end, ",");
    }
  }

  bool is_in_call(std::string_view word) const {
    std::vector<char> open;
    for (const auto bracket : brackets_) {
      if (bracket.data() > word.data()) break;
      if (contains("([{", bracket.front())) {
        open.push_back(bracket.front());
      } else if (!open.empty()) {
        open.pop_back();
      }
    }
    return !open.empty() && open.back() == '(';
  }

  // A wrong or missing mark inside a line.
  void suspect_marks(std::string_view line) {
    static const Regex entry(R"((?:^|[{,])\s*["']([\w.-]+)["'] ?(=)[^=])");
    static const Regex import(R"(^(?:from|import) (\w+(?:-\w+)+))");
    static const Regex list(R"(^(?:(?:\w+, )+(\w+) \w+(?:, \w+)* = |from \S+ import (?:\w+, )+(\w+) \w+(?:, \w+)*$))");
    static const Regex keyword(R"((?:^|[(,] ?)([a-z_]\w*)(: ?)(?:["'{\[\d]|True\b|False\b))");
    static const Regex run_together(
        R"re(^(?:[^"']|"[^"]*"|'[^']*')*?(["'])[^"']*?(\w+)[,:] ?["']\w[^"']*["'][^"']*$)re");
    static const Regex pair(R"(\(["']([\w.-]+)["'](:) )");
    static const Regex field(R"re(\bf["'][^"']*\{([\w.]+)["'])re");
    if (const Match key = entry.find(line)) {
      slips_.push_back({Slip::Kind::equals_for_colon, span_in(text_, key[1]), span_in(text_, key[2]), ":"});
    } else if (const Match module = import.find(line)) {
      const Span name = span_in(text_, module[1]);
      slips_.push_back({Slip::Kind::hyphen_in_module, name, name, replace_all(module[1], "-", "_")});
    } else if (const Match names = list.find(line)) {
      const Span name = span_in(text_, names[names[1].empty() ? 2 : 1]);
      slips_.push_back({Slip::Kind::missing_comma, name, {name.end, name.end}, ","});
    } else if (const Match string = run_together.find(line);
               string && std::ranges::count(line, string[1][0]) % 2 == 1) {
      const Span word = span_in(text_, string[2]);
      slips_.push_back({Slip::Kind::missing_quote, word, {word.end, word.end}, std::string(string[1])});
    } else if (const Match item = pair.find(line)) {
      slips_.push_back({Slip::Kind::missing_comma, span_in(text_, item[1]), span_in(text_, item[2]), ","});
    } else if (const Match value = field.find(line)) {
      const Span word = span_in(text_, value[1]);
      slips_.push_back({Slip::Kind::missing_bracket, word, {word.end, word.end}, "}"});
    } else if (const Match argument = keyword.find(line); argument && is_in_call(argument[1])) {
      slips_.push_back({Slip::Kind::colon_for_keyword, span_in(text_, argument[1]), span_in(text_, argument[2]), "="});
    }
  }

  // One that is missing, halved or doubled.
  void suspect_operators(std::string_view line) {
    static const Regex comparison(R"(^(?:assert|if|elif|while) ([\w.]+)(?:\(\))? (=) \S)");
    static const Regex assignment(R"(^([a-z_]\w*) \w+\.[\w.]+\()");
    static const Regex spare(
        R"(^from \S+ import .*?(\w+)(\.)$|(\w+)["']?,(,) |^(?:with|if|for|def) .*?(\w+)\W*\):(:)$)");
    static const Regex unopened(R"((?:^|[(\[,] ?)([\w.-]+)(["'])[,)\]])");
    if (const Match test = comparison.find(line)) {
      slips_.push_back({Slip::Kind::equals_for_comparison, span_in(text_, test[1]), span_in(text_, test[2]), "=="});
    } else if (const Match target = assignment.find(line)) {
      const Span name = span_in(text_, target[1]);
      slips_.push_back({Slip::Kind::missing_equals, name, {name.end, name.end}, " ="});
    } else if (const Match mark = spare.find(line)) {
      const size_t group = !mark[2].empty() ? 2 : !mark[4].empty() ? 4 : 6;
      slips_.push_back({Slip::Kind::spare_mark, span_in(text_, mark[group - 1]), span_in(text_, mark[group]), ""});
    } else if (const Match string = unopened.find(line); string && std::ranges::count(line, string[2][0]) % 2 == 1) {
      const Span word = span_in(text_, string[1]);
      slips_.push_back({Slip::Kind::missing_quote, word, word, std::string(string[2]).append(string[1])});
    }
  }

  std::string_view text_;
  std::vector<std::string_view> brackets_;
  std::vector<Line> lines_;
  std::vector<Slip> slips_;
};

bool parses(const std::string& python) {
  const Tree tree(Language::python, python);
  return tree.root() && !tree.root().has_error();
}

// A stray bracket, or a wrong mark in a dict, is often copied along with its line.
bool is_repaired_by(const Slip& slip, std::string_view text, size_t repeats_left) {
  const std::string repaired = slip.applied_to(text);
  if (parses(repaired)) return true;
  const bool may_repeat = slip.kind == Slip::Kind::spare_bracket || slip.kind == Slip::Kind::equals_for_colon;
  if (repeats_left == 0 || !may_repeat) return false;
  const auto more = Suspects(repaired).all();
  const auto next = std::ranges::find(more, slip.kind, &Slip::kind);
  return next != more.end() && is_repaired_by(*next, repaired, repeats_left - 1);
}

// A few slips on separate lines, which together repair the code and of which none can be spared.
std::vector<Slip> repairs_together(std::vector<Slip> slips, std::string_view text) {
  std::erase_if(slips, [&](const Slip& slip) {
    // A dict with no commas at all is a sketch of one.
    const bool ends_entry = slip.kind == Slip::Kind::missing_comma &&
                            contains("\"'", trim_left(after_last(text.substr(0, slip.wrong.begin), "\n")).front());
    return ends_entry || slip.kind >= Slip::Kind::missing_bracket;
  });
  std::ranges::stable_sort(slips, {}, [](const Slip& slip) { return slip.wrong.begin; });
  const auto overlaps = [](const Slip& a, const Slip& b) { return a.wrong.end >= b.wrong.begin; };
  if (slips.size() < 2 || slips.size() > most_repeats || std::ranges::adjacent_find(slips, overlaps) != slips.end())
    return {};
  const auto parses_without = [&](const Slip* spared) {
    std::string repaired(text);
    for (auto slip = slips.rbegin(); slip != slips.rend(); ++slip) {
      if (&*slip != spared) repaired = slip->applied_to(repaired);
    }
    return parses(repaired);
  };
  const bool is_repair =
      parses_without(nullptr) && std::ranges::none_of(slips, [&](const Slip& slip) { return parses_without(&slip); });
  return is_repair ? slips : std::vector<Slip>();
}

}  // namespace

std::vector<Slip> find_python_slips(const Tree& python) {
  if (!python.root().has_error()) return print_statements(python);
  if (python.text().size() > longest_text) return {};
  auto suspects = Suspects(python.text()).all();
  for (Slip& slip : suspects) {
    if (is_repaired_by(slip, python.text(), most_repeats)) return {std::move(slip)};
  }
  return repairs_together(std::move(suspects), python.text());
}

}  // namespace checkdocs
