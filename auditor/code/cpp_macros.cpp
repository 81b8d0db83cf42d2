#include "code/cpp_macros.h"

#include "base/span.h"
#include "base/strings.h"

namespace checkdocs {
namespace {

// A word that may be a macro, and what stands around it.
struct Use {
  std::string_view word;
  std::string_view previous;  // the word or character before it
  Span span;                  // with its arguments
  bool has_arguments = false;
  bool is_alone = false;  // on its lines
  std::string_view rest;  // from the next token on
};

enum class Meaning { other, decoration, statement };

bool has_part(std::string_view word, std::initializer_list<std::string_view> choices) {
  const auto parts = split(word, "_");
  return parts.size() > 1 &&
         std::any_of(parts.begin(), parts.end(), [&](std::string_view part) { return is_one_of(part, choices); });
}

bool starts_name(std::string_view text) { return !text.empty() && (is_letter(text.front()) || text.front() == '_'); }

bool names_attribute(const Use& use) {
  if (use.word.starts_with("__CUDA")) return false;
  if (!is_macro_name(use.word)) return true;
  const auto last = trim_right(after_last(trim_right(use.word, "_"), "_"), "0123456789");
  if (use.has_arguments) {
    return has_part(use.word, {"DEPRECATED", "VISIBILITY", "ALIGNAS", "PRAGMA"}) ||
           is_one_of(last, {"ALIGN", "ALIGNED", "ATTRIBUTE", "NOEXCEPT"});
  }
  return contains(use.word, '_') &&
         (has_part(use.word, {"CONSTEXPR", "INLINE", "NOINLINE", "FORCEINLINE", "NODISCARD", "NORETURN"}) ||
          is_one_of(last, {"API", "EXPORT", "IMPORT", "DEVICE", "HOST", "GLOBAL", "CONSTEXPR", "CONSTEVAL", "NOEXCEPT",
                           "DEPRECATED", "UNUSED", "RESTRICT", "HIDDEN", "FUNC", "EXPLICIT", "EXTERN", "OVERRIDE"}));
}

// As in `void f() const LIB_NOEXCEPT;`.
bool trails_parameters(const Use& use) {
  return is_one_of(use.previous, {")", "const"}) && has_part(use.word, {"NOEXCEPT", "OVERRIDE", "FINAL", "NOTHROW"});
}

// As in `class ANYTHING Name {`.
bool precedes_class_name(const Use& use) {
  if (!is_one_of(use.previous, {"class", "struct"}) || !starts_name(use.rest)) return false;
  const auto name_end = std::find_if_not(use.rest.begin(), use.rest.end(), is_word_char) - use.rest.begin();
  const auto next = trim_left(use.rest.substr(name_end));
  return use.rest.substr(0, name_end) != "final" &&
         (next.starts_with('{') || next.starts_with(':') || next.starts_with("final"));
}

Meaning meaning_of(const Use& use) {
  const bool begins_statement = is_one_of(use.previous, {"", ";", "{", "}", ")", ">", ":"});
  if (opens_namespace(use.word) || closes_namespace(use.word)) return Meaning::decoration;
  if (use.is_alone && begins_statement && has_part(use.word, {"WARNING", "WARNINGS", "DIAGNOSTIC", "PRAGMA"}) &&
      !use.rest.starts_with(',') && (use.previous != "{" || starts_name(use.rest))) {
    return Meaning::decoration;
  }
  const bool precedes_declaration = starts_name(use.rest) || use.rest.starts_with('~') || use.rest.starts_with("[[");
  const bool is_bare_line = use.is_alone && begins_statement && !use.has_arguments && contains(use.word, '_');
  const bool decorates = precedes_declaration && (is_bare_line || names_attribute(use));
  if (decorates || trails_parameters(use) || precedes_class_name(use)) return Meaning::decoration;
  // After a `{` it may be the last item of a list.
  const bool ends_scope = use.rest.empty() || (use.rest.starts_with('}') && use.previous != "{");
  const bool is_statement = use.is_alone && use.has_arguments && is_one_of(use.previous, {"", ";", "{", "}", ":"});
  return is_statement && (precedes_declaration || ends_scope) ? Meaning::statement : Meaning::other;
}

size_t end_of_line(std::string_view text, size_t at) { return std::min(text.find('\n', at), text.size()); }

// Past a comment, literal or directive that starts here; `at` itself if none does.
size_t skip_opaque(std::string_view text, size_t at) {
  const char c = text[at];
  if (c == '#') {
    size_t end = end_of_line(text, at);
    while (end < text.size() && text[end - 1] == '\\') end = end_of_line(text, end + 1);
    return end;
  }
  if (c == '"' || c == '\'') {
    size_t end = at + 1;
    while (end < text.size() && text[end] != c && text[end] != '\n') end += text[end] == '\\' ? 2 : 1;
    return std::min(end + 1, text.size());
  }
  if (c != '/') return at;
  if (text.substr(at).starts_with("//")) return end_of_line(text, at);
  return text.substr(at).starts_with("/*") ? std::min(text.find("*/", at + 2), text.size() - 2) + 2 : at;
}

size_t next_token(std::string_view text, size_t at) {
  while (at < text.size()) {
    const size_t next = is_space(text[at]) ? at + 1 : text[at] == '/' || text[at] == '#' ? skip_opaque(text, at) : at;
    if (next == at) break;
    at = next;
  }
  return at;
}

// Past the arguments that follow a word, if they are short.
size_t end_of_arguments(std::string_view text, size_t open) {
  constexpr size_t longest = 400;
  if (open >= text.size() || text[open] != '(') return open;
  size_t depth = 0;
  for (size_t at = open; at < std::min(text.size(), open + longest); ++at) {
    if (text[at] == '(') ++depth;
    if (text[at] == ')' && --depth == 0) return at + 1;
  }
  return open;
}

Use read_use(std::string_view text, Span word, std::string_view previous) {
  Use use{text.substr(word.begin, word.size()), previous, {word.begin, end_of_arguments(text, word.end)}};
  use.has_arguments = use.span.end != word.end;
  const auto head = trim_right(text.substr(0, word.begin), " \t");
  const auto tail = trim_left(text.substr(use.span.end), " \t");
  use.is_alone = (head.empty() || head.back() == '\n') && (tail.empty() || tail.front() == '\n' || tail.front() == '/');
  use.rest = text.substr(next_token(text, use.span.end));
  return use;
}

void blank(std::string& text, Span span) {
  std::replace_if(
      text.begin() + span.begin, text.begin() + span.end, [](char c) { return c != '\n'; }, ' ');
}

bool may_be_macro(std::string_view word) {
  return is_macro_name(word) || is_one_of(word, {"__grid_constant__", "__align__", "__cluster_dims__"});
}

}  // namespace

bool is_macro_name(std::string_view word) {
  return word.size() > 2 && is_identifier(word) && std::none_of(word.begin(), word.end(), is_lower) &&
         std::any_of(word.begin(), word.end(), is_upper);
}

bool opens_namespace(std::string_view word) {
  return contains(word, "NAMESPACE") && is_macro_name(word) && has_part(word, {"BEGIN", "OPEN", "START"});
}

bool closes_namespace(std::string_view word) {
  return contains(word, "NAMESPACE") && is_macro_name(word) && has_part(word, {"END", "CLOSE"});
}

std::string blank_attribute_macros(std::string_view text) {
  std::string blanked(text);

  std::string_view previous;
  for (size_t at = next_token(text, 0); at < text.size(); at = next_token(text, at)) {
    const size_t begin = at;
    while (at < text.size() && is_word_char(text[at])) ++at;
    if (at == begin) at = std::max(skip_opaque(text, at), at + 1);
    const auto token = text.substr(begin, at - begin);
    const Use use = may_be_macro(token) ? read_use(text, {begin, at}, previous) : Use();
    const Meaning meaning = use.word.empty() ? Meaning::other : meaning_of(use);
    if (meaning == Meaning::other) {
      previous = token;
      continue;
    }
    at = use.span.end;
    if (meaning == Meaning::decoration) blank(blanked, use.span);
    if (meaning == Meaning::statement && at < text.size() && is_space(text[at])) blanked[at] = ';';
    if (meaning == Meaning::statement) previous = ";";
  }
  return blanked;
}

}  // namespace checkdocs
