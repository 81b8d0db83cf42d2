#include "code/python_slips.h"

#include "base/regex.h"
#include "base/strings.h"

namespace checkdocs {
namespace {

// Each attempt parses the whole text again.
constexpr size_t most_attempts = 8;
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

std::vector<Line> lines_of(const Tree& tree) {
  std::vector<Line> lines;
  auto comment = tree.comments().begin();
  for (auto line : split_lines(tree.text())) {
    const auto begin = static_cast<size_t>(line.data() - tree.text().data());
    while (comment != tree.comments().end() && comment->begin < begin) ++comment;
    if (comment != tree.comments().end()) line = line.substr(0, comment->begin - begin);
    line = trim_right(line);
    if (!line.empty()) lines.push_back({trim_left(line), line.size() - trim_left(line).size(), begin + line.size()});
  }
  return lines;
}

Span telling_word(const Line& line) {
  static const Regex defined(R"(^(?:async )?(?:def|class) +(\w+))");
  static const Regex last(R"((\w+)\W*$)");
  const Match name = defined.find(line.code);
  const auto word = name ? name[1] : last.find(line.code)[1];
  if (word.empty()) return {line.end - line.code.size(), line.end};
  const size_t begin = line.end - line.code.size() + static_cast<size_t>(word.data() - line.code.data());
  return {begin, begin + word.size()};
}

std::vector<Slip> likely_slips(const Tree& tree) {
  static const Regex header(
      R"(^((async )?(def|class|if|elif|for|while|with|except) .*[^:,(\[{\\]|else|try|except|finally)$)");
  static const Regex item(R"(^(\w+=[^=]|["'][^"']*["']: ))");
  static const Regex open_string(R"(^[^"'#]*(["'])[\w./-]+([,)]+)$)");
  const auto text = tree.text();
  const auto unclosed = std::count(text.begin(), text.end(), '(') - std::count(text.begin(), text.end(), ')');
  const auto lines = lines_of(tree);
  std::vector<Slip> slips;
  for (size_t index = 0; index < lines.size() && slips.size() < most_attempts; ++index) {
    const Line& line = lines[index];
    const Line next = index + 1 < lines.size() ? lines[index + 1] : Line();
    const Span end{line.end, line.end};
    const auto opens = std::count(line.code.begin(), line.code.end(), '(');
    const auto closes = std::count(line.code.begin(), line.code.end(), ')');
    if (next.indent > line.indent && header.is_in(line.code)) {
      slips.push_back({Slip::Kind::missing_colon, telling_word(line), end, ":"});
    } else if (const Match string = open_string.find(line.code)) {
      const size_t at = line.end - string[2].size();
      slips.push_back({Slip::Kind::missing_quote, telling_word(line), {at, at}, std::string(string[1])});
    } else if (unclosed == 1 && opens == closes + 1 && next.indent <= line.indent &&
               contains(")]\"'", line.code.back())) {
      slips.push_back({Slip::Kind::missing_bracket, telling_word(line), end, ")"});
    } else if (unclosed == -1 && opens > 0 && closes == opens + 1 && line.code.ends_with("))")) {
      slips.push_back({Slip::Kind::spare_bracket, telling_word(line), {line.end - 1, line.end}, ""});
    } else if (line.indent > 0 && item.is_in(next.code) && !contains(",([{:", line.code.back()) &&
               !line.code.ends_with("...")) {
      slips.push_back({Slip::Kind::missing_comma, telling_word(line), end, ","});
    }
  }
  return slips;
}

}  // namespace

std::vector<Slip> find_slips(const Tree& python) {
  if (!python.root().has_error()) return print_statements(python);
  if (python.text().size() > longest_text) return {};
  for (Slip& slip : likely_slips(python)) {
    std::string repaired(python.text());
    repaired.replace(slip.wrong.begin, slip.wrong.size(), slip.right);
    if (const Tree tree(Language::python, repaired); tree.root() && !tree.root().has_error()) return {std::move(slip)};
  }
  return {};
}

}  // namespace checkdocs
