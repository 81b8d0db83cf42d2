#include "code/variable_uses.h"

#include "base/strings.h"
#include "code/literals.h"
#include "code/words.h"

namespace checkdocs {
namespace {

using Form = VariableUses::Form;
using Use = VariableUses::Use;

Node innermost_declarator(Node node) {
  for (;;) {
    const Node inner = node.is("reference_declarator") ? node.child(0) : node.field("declarator");
    if (!inner) return node;
    node = inner;
  }
}

std::string_view parameter_name(Node parameter) {
  if (parameter.field("declarator")) return innermost_declarator(parameter).text();
  return parameter.is("identifier") ? parameter.text() : parameter.child_of_kind("identifier").text();
}

// Fills in the function and position if `name` is a parameter of the function around it.
bool read_parameter(Node name, Use& use) {
  Node function = name.enclosing("function_definition");
  while (function && !function.field("parameters")) {
    function = function.is("reference_declarator") ? function.child(0) : function.field("declarator");
  }
  use.parameter = 0;
  for (const Node parameter : function.field("parameters").children()) {
    if (parameter_name(parameter) == name.text()) {
      use.text =
          last_name(function.field("name") ? function.field("name").text() : innermost_declarator(function).text());
      return true;
    }
    if (!is_one_of(parameter.text(), {"self", "cls"})) ++use.parameter;
  }
  return false;
}

// The literal start of `"A_" + x`, `f"A_{x}"`, `"A_%s" % x` or `std::string("A_") + x`.
std::string_view literal_start(Node node) {
  const auto text = node.text();
  const size_t quote = text.find_first_of("\"'");
  if (quote == npos || contains(text.substr(0, quote), ',')) return {};
  const auto rest = text.substr(quote + 1);
  return rest.substr(0, std::find_if_not(rest.begin(), rest.end(), is_word_char) - rest.begin());
}

std::optional<Use> read_name(Node node) {
  if (node.is("call_expression") && node.text().ends_with(".c_str()"))
    return read_name(node.field("function").field("argument"));
  Use use{.span = content_span(node)};
  if (auto literal = string_value(node)) {
    use.text = std::move(*literal);
    return is_identifier(use.text) ? std::optional(use) : std::nullopt;
  }
  if (is_one_of(node.kind(), {"identifier", "attribute", "qualified_identifier"})) {
    use.form = read_parameter(node, use) ? Form::parameter : Form::constant;
    if (use.form == Form::constant) use.text = last_name(node.text());
    return use;
  }
  use.form = Form::prefix;
  use.text = literal_start(node);
  return is_variable_name(use.text) && use.text.ends_with('_') ? std::optional(use) : std::nullopt;
}

// The default follows the name, or else the type that a wrapper converts the value to.
Node fallback_of(Node call, size_t name_position) {
  if (const Node keyword = keyword_argument(call, "default")) return keyword;
  const Node next = positional_argument(call, name_position + 1);
  return is_one_of(next.text(), {"bool", "int", "float", "str"}) ? positional_argument(call, name_position + 2) : next;
}

bool is_mapping_method(std::string_view name) { return is_one_of(name, {"get", "setdefault", "pop"}); }

class Reader {
 public:
  std::vector<Use> read(Node root) {
    for (const Node node : root.descendants()) {
      const auto kind = node.kind();
      if (kind == "call" || kind == "call_expression") {
        read_call(node);
      } else if (kind == "subscript" && is_mapping(node.field("value").text())) {
        if (node.field_name() != "left") add(node.field("subscript"), "", 0, {});
      } else if (kind == "comparison_operator" && is_mapping(node.child(node.child_count() - 1).text())) {
        add(node.child(0), "", 0, {});
      } else if (kind == "import_from_statement") {
        imports_mapping_ |= node.field("module_name").text() == "os" && contains(node.text(), "environ");
      } else if (kind == "aliased_import") {
        aliases_[std::string(node.field("alias").text())] = node.field("name").text();
      }
    }
    return std::move(uses_);
  }

 private:
  std::string_view real_name(std::string_view name) const {
    const auto* real = lookup(aliases_, name);
    return real ? *real : last_name(name);
  }

  // A WSGI `environ` is another thing, so a bare one counts only if it was imported.
  bool is_mapping(std::string_view text) const {
    if (real_name(text) != "environ") return false;
    const auto owner = before_last(text, ".");
    return owner.empty() ? imports_mapping_ : real_name(owner) == "os";
  }

  bool reads_directly(std::string_view callee) const {
    const auto name = real_name(callee);
    if (is_mapping_method(name)) return is_mapping(before_last(callee, "."));
    return is_one_of(name, {"getenv", "secure_getenv", "get_env", "check_env", "has_env", "GetEnvironmentVariableA"});
  }

  void read_call(Node call) {
    const auto callee = before(call.field("function").text(), "<");
    const bool is_direct = reads_directly(callee);
    // Every mapping has these methods, so that a wrapper of ours shares the name says nothing.
    const auto owner = before_last(callee, ".");
    if (!is_direct && is_mapping_method(last_name(callee)) && !owner.empty() && !contains(lower(owner), "env")) return;
    size_t position = 0;
    for (const Node argument : call.field("arguments").children()) {
      if (argument.is("keyword_argument")) {
        const auto keyword = argument.field("name").text();
        const bool names_variable = is_one_of(keyword, {"envvar", "env_var", "env_name_default", "env_name_force"});
        if (names_variable) add(argument.field("value"), "", 0, keyword_argument(call, "default"));
      } else if (position < (is_direct ? 1 : 2)) {
        add(argument, is_direct ? "" : last_name(callee), position, fallback_of(call, position));
        ++position;
      }
    }
  }

  void add(Node name, std::string_view callee, size_t position, Node fallback) {
    auto use = read_name(name);
    if (!use || (use->form == Form::literal && !callee.empty() && !is_variable_name(use->text))) return;
    use->callee = callee;
    use->position = position;
    if (fallback) use->fallback = fallback.text();
    uses_.push_back(std::move(*use));
  }

  std::vector<Use> uses_;
  StringMap<std::string_view> aliases_;
  bool imports_mapping_ = false;
};

// A script reads from its environment what it expands before it has assigned it.
std::vector<Use> read_shell(Node root) {
  std::vector<Use> uses;
  StringMap<size_t> assigned_from;
  for (const Node node : root.descendants()) {
    if (!node.is("variable_name") || !is_variable_name(node.text())) continue;
    const Node parent = node.parent();
    if (!parent.is("expansion") && !parent.is("simple_expansion")) {
      assigned_from.emplace(node.text(), parent.is("variable_assignment") ? parent.span().end : node.span().end);
    } else if (const size_t* from = lookup(assigned_from, node.text()); !from || node.span().begin < *from) {
      Use& use = uses.emplace_back(Use{.text = std::string(node.text()), .span = node.span()});
      const auto rest = without_suffix(after(parent.text(), node.text()), "}");
      if (rest.starts_with(":-") || rest.starts_with(":=")) use.fallback = rest.substr(2);
    }
  }
  return uses;
}

}  // namespace

VariableUses read_variable_uses(const Tree& tree) {
  return {tree.language() == Language::shell ? read_shell(tree.root()) : Reader().read(tree.root())};
}

}  // namespace checkdocs
