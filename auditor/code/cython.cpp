#include "code/cython.h"

#include <utility>

#include "base/regex.h"
#include "base/strings.h"
#include "code/tokens.h"

namespace checkdocs {
namespace {

using Kind = Definition::Kind;

constexpr size_t longest_statement = 8192;
constexpr size_t deepest_class = 8;

// The list as Python would have it: comments and the C types around the names become spaces.
std::string without_c_types(std::string_view list) {
  static const Regex typed(R"((?s)^(\s*[A-Za-z_][^=:\[]*(?:\[[^=]*\][^=:\[]*)?[\s*&\]])[A-Za-z_]\w*\s*(?:=|$))");
  static const Regex ignored(R"(\s(?:not|or) None\b|(?m:\s#[^'"\n]*$))");
  std::string plain(list);
  const auto blank = [&](std::string_view part) {
    std::fill_n(plain.begin() + (part.data() - plain.data()), part.size(), ' ');
  };
  for (const Match& match : ignored.find_all(plain)) blank(match[0]);
  for (size_t begin = 0, at = 0; at <= plain.size(); ++at) {
    if (at < plain.size() && contains("([{", plain[at])) at = std::min(closing_bracket(plain, at), plain.size());
    if (at < plain.size() && plain[at] != ',') continue;
    if (const Match match = typed.find(std::string_view(plain).substr(begin, at - begin))) blank(match[1]);
    begin = at + 1;
  }
  return plain;
}

class Reader {
 public:
  explicit Reader(std::string_view text) : text_(text) {
    owners_.push_back({{.kind = Kind::module, .why_open = "it is Cython, of which we read only a part"}, 0});
  }

  Definition read() {
    Lexer lexer(Language::python, text_);
    int depth = 0;
    while (const Token token = lexer.next()) {
      if (token.starts_line && depth <= 0 && (token.kind == Token::Kind::word || token.is('@'))) {
        read_statement(text_.substr(span_in(text_, token.text).begin, longest_statement), token.indent);
      }
      if (token.kind == Token::Kind::string && depth <= 0) note_docstring(span_in(text_, token.text));
      if (token.kind != Token::Kind::mark) continue;
      depth += static_cast<int>(contains("([{", token.text[0])) - static_cast<int>(contains(")]}", token.text[0]));
    }
    close_classes(0);
    return std::move(owners_.front().definition);
  }

 private:
  struct Owner {
    Definition definition;
    size_t indent;
  };

  void close_classes(size_t indent) {
    while (owners_.size() > 1 && owners_.back().indent >= indent) {
      Definition type = std::move(owners_.back().definition);
      owners_.pop_back();
      // It receives the constructor's arguments, unless it takes none.
      for (Definition& method : type.members) {
        if (method.name == "__cinit__" && method.parameters.size() > 1 && !type.member("__init__"))
          method.name = "__init__";
      }
      owners_.back().definition.members.push_back(std::move(type));
    }
  }

  Definition named(Kind kind, std::string_view name) {
    return {.kind = kind,
            .name = std::string(name),
            .name_span = span_in(text_, name),
            .decorators = std::exchange(decorators_, {})};
  }

  void add(Definition definition) { owners_.back().definition.members.push_back(std::move(definition)); }

  // It is one if only a colon, and perhaps a prefix, stands between the last function's header and its quotes.
  void note_docstring(Span string) {
    auto& members = owners_.back().definition.members;
    if (!std::exchange(is_in_header_, false) || members.empty()) return;
    if (trim_right(text_.substr(0, string.begin), "\"'r \n").ends_with(':')) members.back().doc = string;
  }

  void read_statement(std::string_view statement, size_t indent) {
    static const Regex decorator(R"(^@([\w.]+))");
    static const Regex type(R"(^(?:cdef )?class (\w+)(?:\(([^()]*)\))?)");
    static const Regex function(R"(^(?:async def|def|cpdef) (?:\([^()\n]*\)|[^()\n:]|::)*?\b(\w+) *(\())");
    static const Regex variable(R"(^(?:cdef (?:public|readonly) [^=(\n]*?[ *])?(\w+) *(?:=[^=]|\n))");
    is_in_header_ &= statement.starts_with("r\"");
    if (indent > body_indent_) return;
    body_indent_ = npos;
    close_classes(indent);
    if (const Match match = decorator.find(statement)) {
      if (!match[1].starts_with("cython.")) decorators_.emplace_back(match[1]);
    } else if (const Match header = type.find(statement); header && owners_.size() < deepest_class) {
      open_class(header[1], header[2], indent);
    } else if (const Match head = function.find(statement)) {
      add_function(head[1], statement.substr(span_in(statement, head[2]).begin));
      body_indent_ = indent;
      is_in_header_ = true;
    } else if (const Match assigned = variable.find(statement); assigned && assigned[1] != "pass") {
      add(named(Kind::variable, assigned[1]));
    } else if (statement.starts_with("cdef") || statement.starts_with("ctypedef")) {
      decorators_.clear();
      body_indent_ = indent;
    }
  }

  void open_class(std::string_view name, std::string_view bases, size_t indent) {
    Definition type = named(Kind::type, name);
    type.why_open = owners_.front().definition.why_open;
    for (const auto base : split(bases, ",")) {
      if (!is_blank(base)) type.bases.emplace_back(trim(base));
    }
    owners_.push_back({std::move(type), indent});
  }

  void add_function(std::string_view name, std::string_view from_list) {
    Definition function = named(Kind::function, name);
    const size_t close = closing_bracket(from_list, 0);
    if (auto parameters =
            close == npos ? std::nullopt : parse_python_parameters(without_c_types(from_list.substr(1, close - 1)))) {
      for (Parameter& parameter : *parameters) parameter.span = function.name_span;
      function.parameters = std::move(*parameters);
      function.has_parameters = true;
    }
    add(std::move(function));
  }

  std::string_view text_;
  std::vector<Owner> owners_;  // the module, and the classes being read
  std::vector<std::string> decorators_;
  bool is_in_header_ = false;
  size_t body_indent_ = npos;  // lines deeper than this are inside a function, or are C's
};

}  // namespace

Definition read_cython_module(std::string_view text) { return Reader(text).read(); }

}  // namespace checkdocs
