// No parser can tell a slip in C++ from a macro or a sketch, so these go by marks that no valid code has.
#include "base/regex.h"
#include "base/strings.h"
#include "code/slips.h"
#include "code/tokens.h"

namespace checkdocs {
namespace {

std::vector<Slip> misspelt_directives(std::string_view cpp) {
  static const Regex directive(R"((?m)^[ \t]*#([a-z]{5,8})(?: *[<"]| [A-Z_]| once))");
  std::vector<Slip> slips;
  for (const Match& match : directive.find_all(cpp)) {
    for (const std::string_view real : {"include", "define", "pragma"}) {
      if (edit_distance(match[1], real, 1) != 1) continue;
      const Span name = span_in(cpp, match[1]);
      slips.push_back({Slip::Kind::misspelt_directive, {name.begin - 1, name.end}, name, std::string(real)});
    }
  }
  return slips;
}

void add_half_scopes(std::string_view cpp, std::vector<Slip>& slips) {
  static const Regex half(R"(\bstd:[a-z_]\w*)");
  if (!half.is_in(cpp)) return;
  Lexer lexer(Language::cpp, cpp);
  while (const Token token = lexer.next()) {
    if (token.kind != Token::Kind::word || token.text != "std") continue;
    const Span name = span_in(cpp, token.text);
    const auto rest = cpp.substr(name.end);
    if (rest.size() < 2 || rest[0] != ':' || !is_lower(rest[1])) continue;
    const Span word = span_in(cpp, half.find(cpp.substr(name.begin))[0]);
    slips.push_back({Slip::Kind::half_a_scope, word, {name.end, name.end + 1}, "::"});
  }
}

// How many more round brackets are opened than closed.
std::ptrdiff_t open_brackets(std::string_view cpp) {
  std::ptrdiff_t open = 0;
  Lexer lexer(Language::cpp, cpp);
  while (const Token token = lexer.next()) open += (token.is('(') ? 1 : 0) - (token.is(')') ? 1 : 0);
  return open;
}

// In a whole statement on one line.
std::optional<Slip> slip_in_statement(std::string_view cpp, std::string_view line, std::ptrdiff_t open_in_all) {
  static const Regex callee(R"(([A-Za-z_]\w*)\()");
  static const Regex unsure(R"([{}'\\]|\.\.\.|/\*|^(for|if|switch)\b)");
  const Match name = callee.find(line);
  if (!name || unsure.is_in(line)) return std::nullopt;
  if (std::ranges::count(line, '"') % 2 == 1) return string_left_open(cpp, line);
  const auto open = open_brackets(line);
  if (std::abs(open) != 1 || open != open_in_all) return std::nullopt;
  return Slip{open > 0 ? Slip::Kind::missing_bracket : Slip::Kind::spare_bracket, span_in(cpp, name[1])};
}

void add_slips_in_lines(std::string_view cpp, std::vector<Slip>& slips) {
  if (contains(cpp, "R\"") || contains(cpp, "\\\n")) return;
  static const Regex chained(R"(^\.([a-z_]\w*)\()");
  const auto open_in_all = open_brackets(cpp);
  std::string_view above = ";";
  bool is_in_comment = false;
  for (const auto written : split_lines(cpp)) {
    const auto line = trim(contains(written, "://") ? written : before(written, "//"));
    is_in_comment = (is_in_comment || contains(line, "/*")) && !contains(line, "*/");
    if (line.empty() || is_in_comment || line.starts_with('#')) continue;
    if (const Match call = above.ends_with(");") && line.starts_with('.') ? chained.find(line) : Match()) {
      const size_t end = span_in(cpp, above).end;
      slips.push_back({Slip::Kind::spare_semicolon, span_in(cpp, call[1]), {end - 1, end}});
    } else if (line.ends_with(';') && contains(";{}", above.back())) {
      if (auto slip = slip_in_statement(cpp, line, open_in_all)) {
        slips.push_back(std::move(*slip));
        return;
      }
    }
    above = line;
  }
}

}  // namespace

std::vector<Slip> find_cpp_slips(std::string_view cpp) {
  std::vector<Slip> slips = misspelt_directives(cpp);
  add_half_scopes(cpp, slips);
  add_slips_in_lines(cpp, slips);
  return slips;
}

}  // namespace checkdocs
