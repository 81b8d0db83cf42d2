#include "base/strings.h"
#include "code/registrations.h"

namespace checkdocs {
namespace {

using Kind = Registration::Kind;

bool is_library_macro(std::string_view macro) {
  return is_one_of(without_prefix(macro, "STABLE_"), {"TORCH_LIBRARY", "TORCH_LIBRARY_FRAGMENT", "TORCH_LIBRARY_IMPL",
                                                      "TORCH_LIBRARY_EXPAND", "TORCH_LIBRARY_IMPL_EXPAND"});
}

std::vector<std::string_view> words_of(Lexemes tokens) {
  std::vector<std::string_view> words;
  for (const Lexeme& token : tokens) {
    if (token.is_word()) words.push_back(token.text);
  }
  return words;
}

// The adjacent literals that an argument is, perhaps inside wrappers such as TORCH_SELECTIVE_NAME. None if it is more.
Lexemes literals_of(Lexemes argument) {
  const Lexeme* first = std::find_if(argument.begin(), argument.end(), [](const Lexeme& t) { return t.is_string(); });
  const Lexeme* last = std::find_if(first, argument.end(), [](const Lexeme& t) { return !t.is_string(); });
  const size_t from = first - argument.begin();
  const size_t to = last - argument.begin();
  const bool is_whole = from == 0 ? to == argument.size() : argument[from - 1].is("(") && argument[to].is(")");
  const bool has_name = from == 0 && contains(argument[0].text, '(');
  return is_whole || has_name ? argument.slice(from, to) : Lexemes();
}

void read_name(Registration& registration, std::string_view text, Lexemes argument) {
  const Lexemes literals = literals_of(argument);
  std::string spelling;
  for (const Lexeme& literal : literals) spelling += literal.text;
  set_op_name(registration, spelling);
  const auto written = literals.empty() ? argument[0].text : before(literals[0].text, "(");
  registration.span = span_in(text, written);
}

// `torch::kCUDA` or `DispatchKey::CUDA` among the arguments of `impl`.
std::string key_among(Lexemes arguments) {
  for (size_t at = 2; at < arguments.size(); ++at) {
    const auto word = arguments[at].text;
    if (!arguments[at - 1].is("::")) continue;
    if (is_one_of(arguments[at - 2].text, {"DispatchKey", "DeviceType"})) return std::string(word);
    const bool is_constant = word.size() > 2 && word[0] == 'k' && is_upper(word[1]);
    if (is_constant && is_one_of(arguments[at - 2].text, {"torch", "at", "c10"})) return std::string(word.substr(1));
  }
  return {};
}

class LibraryReader {
 public:
  LibraryReader(std::string_view text, std::string_view macro, Lexemes arguments) : text_(text) {
    const auto parts = arguments.split(",");
    // In capitals, the namespace is a macro that the build sets.
    const auto name = arguments[0].text;
    if (std::any_of(name.begin(), name.end(), is_lower)) name_space_ = name;
    if (contains(macro, "IMPL") && parts.size() > 1) key_ = parts[1][parts[1].size() - 1].text;
    library_ = arguments[arguments.size() - 1].text;
  }

  std::vector<Registration> read(Lexemes body) {
    for (const Lexemes statement : body.split(";")) {
      if (statement.find("class_") < statement.size()) {
        // The methods of a custom class are bound, and are no ops.
        found_.push_back({.kind = Kind::binding, .uses = words_of(statement)});
      } else if (!statement.empty() && !read_calls(statement)) {
        add_computed(statement);
      }
    }
    return std::move(found_);
  }

 private:
  bool read_calls(Lexemes statement) {
    const size_t before = found_.size();
    for (size_t at = 1; at < statement.size(); ++at) {
      if (!statement[at - 1].is(".") || !is_one_of(statement[at].text, {"def", "impl"})) continue;
      const size_t opening = statement.find("(", at);
      add_call(statement[at].text, statement.inside(opening));
      at = opening + statement[opening].width;
    }
    return found_.size() > before || (statement[0].is(library_) && !statement[2].is("fallback"));
  }

  void add_call(std::string_view method, Lexemes arguments) {
    const size_t comma = arguments.find(",");
    if (comma == 0) return;
    Registration registration{.name_space = name_space_};
    read_name(registration, text_, arguments.slice(0, comma));
    if (method == "def") found_.push_back(registration);

    const Lexemes rest = arguments.slice(comma + 1);
    const bool has_only_tags = rest[0].is("{") || rest[2].is("Tag");
    if (rest.empty() || has_only_tags) return;
    registration.kind = Kind::implementation;
    registration.uses = words_of(rest);
    const std::string key = key_.empty() ? key_among(rest) : key_;
    if (!key.empty()) registration.keys = {key};
    found_.push_back(std::move(registration));
  }

  // A macro, a helper or a fallback: it may register any op.
  void add_computed(Lexemes statement) {
    const Span span = span_in(text_, statement[0].text);
    if (key_.empty()) found_.push_back({.name_space = name_space_, .span = span});
    found_.push_back({.kind = Kind::implementation,
                      .name_space = name_space_,
                      .keys = {key_},
                      .span = span,
                      .uses = words_of(statement)});
  }

  std::string_view text_;
  std::string name_space_;
  std::string key_;
  std::string_view library_;
  std::vector<Registration> found_;
};

// What is not a plain `def` becomes one binding with no name, so that what it uses is not taken for unreachable.
std::vector<Registration> read_bindings(std::string_view text, Lexemes body) {
  std::vector<Registration> found;
  Registration rest{.kind = Kind::binding};
  for (size_t at = 0; at < body.size(); ++at) {
    const bool is_def = body[at].is("def") || body[at].is("def_static");
    if (is_def && body[at + 1].is("(") && body[at + 2].is_string() && body[at + 3].is(",")) {
      const auto name = body[at + 2].text;
      found.push_back({.kind = Kind::binding,
                       .name = name.starts_with("__") ? "" : std::string(name),
                       .span = span_in(text, name),
                       .uses = words_of(body.inside(at + 1))});
      at += body[at + 1].width;
    } else if (body[at].is_word()) {
      rest.uses.push_back(body[at].text);
    }
  }
  found.push_back(std::move(rest));
  return found;
}

}  // namespace

void set_op_name(Registration& registration, std::string_view spelling) {
  const auto qualified = trim(before(spelling, "("));
  if (contains(qualified, "::")) registration.name_space = before(qualified, "::");
  const auto name = before(after_last(qualified, "::"), ".");
  if (is_identifier(name)) registration.name = name;
}

bool is_registration_macro(std::string_view macro) {
  return is_library_macro(macro) || is_one_of(macro, {"PYBIND11_MODULE", "NB_MODULE", "TVM_FFI_DLL_EXPORT_TYPED_FUNC"});
}

std::vector<Registration> read_cpp_registrations(std::string_view text, std::string_view macro, Lexemes arguments,
                                                 Lexemes body) {
  if (arguments.empty()) return {};
  if (is_library_macro(macro)) return LibraryReader(text, macro, arguments).read(body);
  if (macro.ends_with("_MODULE")) return read_bindings(text, body);
  return {{.kind = Kind::binding,
           .name = std::string(arguments[0].text),
           .span = span_in(text, arguments[0].text),
           .uses = words_of(arguments.slice(1))}};
}

}  // namespace checkdocs
