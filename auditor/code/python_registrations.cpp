#include "base/strings.h"
#include "code/literals.h"
#include "code/registrations.h"

namespace checkdocs {
namespace {

using Kind = Registration::Kind;

struct Library {
  std::string name_space;
  std::string key;
};

Node argument(Node call, size_t index, std::string_view keyword) {
  const Node named = keyword_argument(call, keyword);
  return named ? named : positional_argument(call, index);
}

class RegistrationReader {
 public:
  explicit RegistrationReader(const Tree& tree) : tree_(tree) {}

  std::vector<Registration> read() {
    for (const Node node : tree_.root().descendants()) {
      if (node.is("import_from_statement")) note_import(node);
      if (node.is("assignment")) note_assignment(node.field("left").text(), node.field("right"));
      if (node.is("call")) read_use(node, node.field("function").text());
      if (node.is("attribute") && node.parent().is("decorator")) read_use(node, node.text());
    }
    return std::move(found_);
  }

 private:
  void note_import(Node statement) {
    if (statement.field("module_name").text() != "torch.library") return;
    for (const Node name : statement.children()) {
      const bool is_aliased = name.is("aliased_import");
      imported_[is_aliased ? name.field("alias").text() : name.text()] =
          (is_aliased ? name.field("name") : name).text();
    }
  }

  void note_assignment(std::string_view target, Node value) {
    if (function_of(value.field("function").text()) == "Library") {
      libraries_[target] = {text_of(argument(value, 0, "ns")), text_of(argument(value, 2, "dispatch_key"))};
    } else if (auto text = string_value(value)) {
      constants_[target] = std::move(*text);
    }
  }

  // The function of torch.library that a callee is, if any.
  std::string_view function_of(std::string_view callee) const {
    if (const auto* name = lookup(imported_, callee)) return *name;
    return is_one_of(before_last(callee, "."), {"torch.library", "library"}) ? last_name(callee) : "";
  }

  // A literal, or a constant of this file; an f-string as far as it is known, then "*".
  std::string text_of(Node node) const {
    if (auto text = string_value(node)) return std::move(*text);
    if (const auto* constant = lookup(constants_, node.text())) return *constant;
    if (node.is("concatenated_string")) return text_of(node.child(0));
    if (!node.is("string")) return {};
    std::string text;
    for (const Node part : node.children()) {
      if (part.is("string_content")) text += part.text();
      if (!part.is("interpolation")) continue;
      const auto* constant = lookup(constants_, part.field("expression").text());
      text += constant ? *constant : "*";
    }
    return text;
  }

  std::vector<std::string> keys_of(Node node) const {
    if (!node || node.is("none")) return {};
    if (!node.is("tuple") && !node.is("list")) return {text_of(node)};
    std::vector<std::string> keys;
    for (const Node item : node.children()) keys.push_back(text_of(item));
    return keys;
  }

  void read_use(Node call, std::string_view callee) {
    if (const auto function = function_of(callee); !function.empty()) return read_function(call, function);
    const auto owner = before_last(callee, ".");
    const auto method = last_name(callee);
    // A project hands these on under their own names, and then only an op's full name shows what they are.
    const bool names_op = contains(text_of(positional_argument(call, 0)), "::");
    if (names_op && is_one_of(method, {"register_kernel", "register_autograd", "register_fake"}))
      return read_function(call, method);
    if (owner.empty() || call.field("function").field("object").is("call")) return;
    if (method == "define" || method == "impl") return read_library_method(call, owner, method);
    if (!is_one_of(method, {"register_kernel", "register_autograd", "register_fake"})) return;
    Registration& registration = add(call, method == "register_fake" ? Kind::fake : Kind::autograd, {});
    registration.handle = last_name(owner);
    if (method != "register_kernel") return;
    registration.kind = Kind::implementation;
    registration.keys = keys_of(argument(call, 0, "device_types"));
  }

  void read_function(Node call, std::string_view function) {
    const Node first = positional_argument(call, 0);
    if (function == "custom_op" || function == "triton_op") {
      Registration& registration = add(call, Kind::custom_op, argument(call, 0, "name"));
      registration.keys = keys_of(keyword_argument(call, "device_types"));
      const Node target = call.parent().field("left");
      const Span handle = target ? target.span() : registration.function;
      registration.handle = tree_.text().substr(handle.begin, handle.size());
    } else if (function == "define" || function == "impl") {
      // The older form takes a Library first.
      const auto* library = lookup(libraries_, first.text());
      const size_t shift = library || (first.is("identifier") && text_of(first).empty()) ? 1 : 0;
      const Kind kind = function == "impl" ? Kind::implementation : Kind::schema;
      Registration& registration = add(call, kind, argument(call, shift, "qualname"), library);
      if (kind == Kind::implementation) registration.keys = keys_of(argument(call, shift + 1, "types"));
    } else if (function == "register_kernel") {
      add(call, Kind::implementation, argument(call, 0, "op")).keys = keys_of(argument(call, 1, "device_types"));
    } else if (is_one_of(function, {"register_autograd", "register_fake", "impl_abstract"})) {
      add(call, function == "register_autograd" ? Kind::autograd : Kind::fake, argument(call, 0, "op"));
    }
  }

  void read_library_method(Node call, std::string_view owner, std::string_view method) {
    const auto* library = lookup(libraries_, owner);
    if (!library && !contains(lower(owner), "lib")) return;
    if (method == "define") {
      add(call, Kind::schema, argument(call, 0, "schema"), library);
      return;
    }
    Registration& registration = add(call, Kind::implementation, argument(call, 0, "op_name"), library);
    registration.keys = keys_of(argument(call, 2, "dispatch_key"));
    if (registration.keys.empty() && library && !library->key.empty()) registration.keys = {library->key};
  }

  Registration& add(Node call, Kind kind, Node name, const Library* library = nullptr) {
    Registration registration{.kind = kind, .span = name ? content_span(name) : call.span()};
    if (library) registration.name_space = library->name_space;
    read_name(registration, name);
    // `register(...)(function)` is the decorator written out.
    const Node whole = call.field_name() == "function" ? call.parent() : call;
    registration.extent = whole.span();
    if (call.parent().is("decorator")) {
      registration.function = call.parent().parent().field("definition").field("name").span();
    }
    for (const Node node : whole.descendants()) {
      const bool is_name = node.is("identifier") || node.is("attribute");
      if (is_name && !node.parent().is("attribute") && node != name) registration.uses.push_back(node.text());
    }
    return found_.emplace_back(std::move(registration));
  }

  void read_name(Registration& registration, Node name) const {
    const std::string spelling = text_of(name);
    if (name.is("attribute") && contains(name.text(), "ops.")) {
      const auto parts = split(after(name.text(), "ops."), ".");
      if (parts.size() > 1) set_op_name(registration, std::string(parts[0]) + "::" + std::string(parts[1]));
    } else if (spelling.empty() && name.is("identifier")) {
      registration.handle = name.text();
    } else {
      set_op_name(registration, spelling);
    }
    if (name.is("string")) {
      const size_t length = before(tree_.text().substr(registration.span.begin, registration.span.size()), "(").size();
      registration.span.end = registration.span.begin + length;
    }
    if (!is_identifier(registration.name_space)) registration.name_space.clear();
  }

  const Tree& tree_;
  std::unordered_map<std::string_view, std::string_view> imported_;
  std::unordered_map<std::string_view, Library> libraries_;
  std::unordered_map<std::string_view, std::string> constants_;
  std::vector<Registration> found_;
};

}  // namespace

bool may_register_ops(std::string_view python) {
  const auto signs = {"library.", "library import", "register_kernel", "register_autograd", ".impl(", ".define("};
  return std::any_of(signs.begin(), signs.end(), [&](const char* sign) { return contains(python, sign); });
}

PythonRegistrations read_python_registrations(const Tree& tree) { return {RegistrationReader(tree).read()}; }

}  // namespace checkdocs
