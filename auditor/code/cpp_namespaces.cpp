#include "code/cpp_namespaces.h"

#include "base/limits.h"
#include "base/strings.h"
#include "code/cpp_macros.h"
#include "code/lexemes.h"

namespace checkdocs {
namespace {

class Finder {
 public:
  Finder(std::string_view text, Lexemes tokens) : text_(text), tokens_(tokens) {
    layout_.namespaces.push_back({.body = {0, text.size()}});
  }

  NamespaceLayout run() {
    for (size_t at = 0; at < tokens_.size();) at = step(at);
    return std::move(layout_);
  }

 private:
  size_t offset_of(size_t at) const {
    return at < tokens_.size() ? span_in(text_, tokens_[at].text).begin : text_.size();
  }

  void open(NamespaceLayout::Namespace space) {
    if (++depth_ > limits::nesting) return;
    space.parent = current_;
    current_ = layout_.namespaces.size();
    layout_.namespaces.push_back(std::move(space));
  }

  void close(size_t at) {
    if (depth_ == 0 || depth_-- > limits::nesting) return;
    layout_.namespaces[current_].body.end = offset_of(at);
    current_ = layout_.namespaces[current_].parent;
  }

  // `extern "C" {` counts as an unnamed one.
  size_t read_keyword(size_t at) {
    NamespaceLayout::Namespace space{.name_span = span_in(text_, tokens_[at].text),
                                     .is_inline = tokens_[at - 1].is("inline")};
    size_t next = at + 1;
    for (bool wants_name = tokens_[at].is("namespace"); next < tokens_.size() && !tokens_[next].is("{");
         next = tokens_.past(next)) {
      const Lexeme& token = tokens_[next];
      if (token.is(";") || token.is("=") || (tokens_[at].is("extern") && !token.is_string())) return next;
      const bool is_attribute =
          is_macro_name(token.text) && tokens_[next + 1].is_word() && !is_macro_name(tokens_[next + 1].text);
      if (wants_name && token.is_word() && !token.is("inline") && !is_attribute) {
        space.name += (space.name.empty() ? "" : "::") + std::string(token.text);
        space.name_span = span_in(text_, token.text);
        wants_name = false;
      }
      wants_name |= token.is("::");
    }
    space.body = {offset_of(next), text_.size()};
    open(std::move(space));
    return next + 1;
  }

  size_t read_opening_macro(size_t at) {
    // Its argument is the name; without one, the resolver reads the macro's definition.
    const auto name = tokens_[tokens_[at + 1].is("(") && tokens_[at + 2].is_word() ? at + 2 : at].text;
    open({std::string(name), span_in(text_, name), {offset_of(at), text_.size()}});
    if (!tokens_[at + 1].is("{")) return at + 1;
    // With braces of its own, the one that closes it does the closing macro's work.
    closed_by_brace_.push_back(tokens_.past(at + 1));
    return at + 2;
  }

  size_t step(size_t at) {
    const Lexeme& token = tokens_[at];
    if (token.is("namespace") || token.is("extern")) return read_keyword(at);
    if (token.is_word() && opens_namespace(token.text)) return read_opening_macro(at);
    if (token.is("}") || (token.is_word() && closes_namespace(token.text) && !holds(closed_by_brace_, at))) close(at);
    if (token.is("{")) layout_.bodies.push_back({offset_of(at) + 1, offset_of(at + token.width)});
    return tokens_.past(at);
  }

  std::string_view text_;
  Lexemes tokens_;
  NamespaceLayout layout_;
  std::vector<size_t> closed_by_brace_;  // the tokens that follow such braces
  size_t current_ = 0;
  size_t depth_ = 0;
};

}  // namespace

size_t NamespaceLayout::namespace_at(size_t offset) const {
  const auto next = std::partition_point(namespaces.begin(), namespaces.end(),
                                         [&](const Namespace& space) { return space.body.begin <= offset; });
  auto index = static_cast<size_t>(next - namespaces.begin()) - 1;
  while (index != 0 && !namespaces[index].body.contains(offset)) index = namespaces[index].parent;
  return index;
}

bool NamespaceLayout::is_in_a_body(size_t offset) const {
  const auto next = std::partition_point(bodies.begin(), bodies.end(), [&](Span body) { return body.begin <= offset; });
  return next != bodies.begin() && std::prev(next)->contains(offset);
}

NamespaceLayout find_namespaces(std::string_view text) {
  const LexedFile file = lex_cpp(text);
  return Finder(text, Lexemes(file.code)).run();
}

}  // namespace checkdocs
