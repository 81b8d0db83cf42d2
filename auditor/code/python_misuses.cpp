// What the grammar accepts, and Python 3 refuses to compile.
#include "base/regex.h"
#include "base/strings.h"
#include "code/slips.h"

namespace checkdocs {
namespace {

using Kind = Slip::Kind;

Span first_word(Node node) {
  static const Regex word(R"(\w+(?:\.\w+)*)");
  const Match match = word.find(node.text());
  if (!match) return node.span();
  const Span inside = span_in(node.text(), match[0]);
  return {node.span().begin + inside.begin, node.span().begin + inside.end};
}

void check_print(Node statement, std::vector<Slip>& slips) {
  const auto rest = trim(after(statement.text(), "print"));
  if (rest.empty() || contains("([.-+*", rest.front())) return;  // Python 3 reads these as expressions
  Slip slip{Kind::print_statement, first_word(statement)};
  if (!rest.starts_with(">>") && !rest.ends_with(',')) {
    slip.wrong = statement.span();
    slip.right = "print(" + std::string(rest) + ")";
  }
  slips.push_back(std::move(slip));
}

void check_handler(Node clause, std::vector<Slip>& slips) {
  static const Regex comma(R"(^except (?:[\w.]+|\([^()]*\))(, ?)([a-z]\w*):)");
  const Match match = comma.find(clause.text());
  if (!match) return;
  Slip slip{Kind::comma_in_except, first_word(clause.child(0)), span_in(clause.text(), match[1]), " as "};
  slip.wrong = {clause.span().begin + slip.wrong.begin, clause.span().begin + slip.wrong.end};
  slips.push_back(std::move(slip));
}

// Such as `[options]` or `other_args`.
bool stands_for_more(Node argument) {
  static const Regex more(R"((?is)\[\D*\]|x+|etc|_|\w*(other|more|rest|arg|opt|param|config|setting)\w*)");
  return more.is_all_of(argument.text());
}

// A call that stands alone and passes only names may show a signature.
bool may_be_signature(Node arguments) {
  for (const Node argument : arguments.children()) {
    if (!argument.is("identifier") && !argument.is("keyword_argument") && !argument.kind().ends_with("splat"))
      return false;
  }
  return arguments.parent().parent().parent().is("module") && arguments.parent().parent().is("expression_statement");
}

void check_arguments(Node arguments, std::vector<Slip>& slips) {
  if (arguments.child_of_kind("ellipsis")) return;
  StringSet keywords;
  for (const Node argument : arguments.children()) {
    if (stands_for_more(argument) && !keywords.empty()) return;
    if (argument.is("keyword_argument")) {
      if (keywords.emplace(argument.field("name").text()).second) continue;
      // With comments, they are alternatives.
      if (contains(arguments.text(), '#')) return;
      return slips.push_back({Kind::repeated_keyword, argument.field("name").span()});
    }
    if (keywords.empty() || argument.kind().ends_with("splat") || argument.is("line_continuation")) continue;
    if (!may_be_signature(arguments)) slips.push_back({Kind::positional_after_keyword, first_word(argument)});
    return;
  }
}

void check_parameters(Node parameters, std::vector<Slip>& slips) {
  bool has_default = false;
  for (const Node parameter : parameters.children()) {
    if (parameter.text().starts_with('*')) return;
    if (has_default && (parameter.is("identifier") || parameter.is("typed_parameter")) && !stands_for_more(parameter))
      return slips.push_back({Kind::required_after_default, first_word(parameter)});
    has_default |= parameter.kind().ends_with("default_parameter");
  }
}

void check_unpacking(Node pattern, std::vector<Slip>& slips) {
  const Node list = pattern.parent();
  if (!is_one_of(list.kind(), {"parameters", "lambda_parameters"}) || !contains(pattern.text(), ',')) return;
  const Node name = list.parent().field("name");
  slips.push_back({Kind::tuple_parameter, name ? name.span() : first_word(list.parent())});
}

// Among the arguments of a call, where it is no part of a date or a time that is printed.
void check_number(Node number, std::vector<Slip>& slips) {
  const auto text = number.text();
  if (!text.starts_with('0') || trim_left(text, "0").empty() || !std::ranges::all_of(text, is_digit)) return;
  const Node list = number.parent().is("keyword_argument") ? number.parent().parent() : number.parent();
  if (!list.is("argument_list")) return;
  const Span callee = first_word(list.parent());
  if (std::ranges::find(slips, callee, &Slip::word) == slips.end()) slips.push_back({Kind::leading_zero, callee});
}

void check_waiting(Node node, std::vector<Slip>& slips) {
  const Node function = node.enclosing("function_definition");
  if (!function || function.text().starts_with("async") || function.has_error() ||
      node.enclosing("generator_expression"))
    return;
  const Span keyword{function.span().begin, function.span().begin + std::string_view("def").size()};
  if (std::ranges::find(slips, keyword, &Slip::wrong) == slips.end())
    slips.push_back({Kind::await_in_plain_function, first_word(node), keyword, "async def"});
}

// Fragments of a body are common, but not those that are the one function's own last line.
void check_return(Node statement, std::vector<Slip>& slips) {
  const Node last = statement.next();
  const Node function = statement.is("decorated_definition") ? statement.field("definition") : statement;
  if (!function.is("function_definition") || !last.is("return_statement") || last.next()) return;
  if (contains(function.text(), "return") || find_word(last.text(), function.field("name").text()) != npos) return;
  if (last.child(0).is("identifier") && find_word(function.field("body").text(), last.child(0).text()) != npos)
    slips.push_back({Kind::return_outside_function, first_word(last)});
}

}  // namespace

std::vector<Slip> find_python_misuses(const Tree& python) {
  std::vector<Slip> slips;
  if (python.root().has_error()) return slips;
  for (const Node node : python.root().descendants()) {
    const auto kind = node.kind();
    if (kind == "argument_list" && contains(node.text(), '=')) check_arguments(node, slips);
    if (kind == "parameters") check_parameters(node, slips);
    if (kind == "tuple_pattern") check_unpacking(node, slips);
    if (kind == "integer") check_number(node, slips);
    if (kind == "print_statement") check_print(node, slips);
    if (kind == "except_clause") check_handler(node, slips);
    if (kind == "await" || (is_one_of(kind, {"with_statement", "for_statement"}) && node.text().starts_with("async")))
      check_waiting(node, slips);
  }
  for (const Node statement : python.root().children()) check_return(statement, slips);
  return slips;
}

}  // namespace checkdocs
