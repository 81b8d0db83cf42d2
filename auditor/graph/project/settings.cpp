#include "graph/project/settings.h"

#include <algorithm>

#include "base/strings.h"
#include "code/literals.h"
#include "graph/word_index.h"

namespace checkdocs {
namespace {

// `value` of `Field(value)` and of `field(default=value)`.
Node unwrapped(Node value) {
  if (!value.is("call")) return value;
  if (const Node given = keyword_argument(value, "default")) return given;
  const Node first = last_name(value.field("function").text()) == "Field" ? positional_argument(value, 0) : Node();
  return first ? first : value;
}

// Of a parameter, a field or a module's variable.
Node default_after_name(Node name) {
  const Node holder = name.parent();
  if (name.field_name() == "name" && holder.kind().ends_with("default_parameter")) return holder.field("value");
  const bool is_declared = name.field_name() == "left" && holder.is("assignment");
  return is_declared && !holder.enclosing("function_definition") ? holder.field("right") : Node();
}

// Of a key that is looked up with a fallback, declared with a `default`, or listed in a table of defaults.
Node default_after_key(Node key) {
  const Node holder = key.parent();
  if (holder.is("pair") && key.field_name() == "key") {
    const Node value = holder.field("value");
    const bool is_default = contains(lower(holder.enclosing("assignment").field("left").text()), "default");
    return is_default || (value.is("call") && keyword_argument(value, "default")) ? value : Node();
  }
  if (!holder.is("argument_list")) return {};
  const Node call = holder.parent();
  if (const Node given = keyword_argument(call, "default")) return given;
  const auto callee = last_name(call.field("function").text());
  const bool takes_a_fallback = is_one_of(callee, {"get", "getattr", "pop", "setdefault", "add_config_value"});
  return takes_a_fallback && !key.next().is("keyword_argument") ? key.next() : Node();
}

// A flag that is declared with no default, or a key with a literal in some other table, may be the one that is meant.
bool may_have_another_default(Node key) {
  const Node holder = key.parent();
  if (holder.is("pair"))
    return is_one_of(holder.field("value").kind(), {"string", "integer", "float", "true", "false", "none", "list"});
  return holder.is("argument_list") && contains(key.text(), "--");
}

bool has_beside(std::string_view text, std::string_view word, std::string_view value) {
  constexpr size_t longest_line = 200;
  const std::string wanted = lower(trim(value, "\"'"));
  for (size_t at = find_word(text, word); at != npos; at = find_word(text, word, at + 1)) {
    if (find_word(lower(before(text.substr(at + word.size(), longest_line), "\n")), wanted) != npos) return true;
  }
  return false;
}

// The product's files that spell it. A flag or a dotted key is indexed by its parts, and may be any script's.
std::vector<const File*> files_of(const Codebase& code, std::string_view name) {
  const bool is_quoted = !is_identifier(name);
  const auto parts = split(trim(last_name(name), "-"), "-");
  if (parts.empty()) return {};
  const auto longest = *std::ranges::max_element(parts, {}, &std::string_view::size);
  auto files = code.view<WordIndex>().files_with(longest, is_quoted ? use::string : use::alive);
  std::erase_if(files, [&](const File* file) {
    if (!is_quoted) return file->role() != Role::product;
    return file->role() == Role::test || file->role() == Role::vendored || !contains(file->text().view(), name);
  });
  return files;
}

}  // namespace

KnownValues rival_defaults_of_setting(const Codebase& code, std::string_view name, std::string_view stated) {
  constexpr size_t most_files = 8;
  if (!name.starts_with("--") && name.find_first_of("_.-", 1) == npos) return {};
  const auto files = files_of(code, name);
  const auto settles_it = [&](const File* file) {
    return file->language() != Language::python || has_beside(file->text().view(), name, stated);
  };
  if (files.size() > most_files || std::ranges::any_of(files, settles_it)) return {};
  KnownValues values;
  for (const File* file : files) {
    for (const Node node : file->tree().root().descendants()) {
      const bool is_key = node.is("string") && trim(node.text(), "\"'") == name;
      if (!is_key && (node.text() != name || !node.is("identifier"))) continue;
      const Node given = unwrapped(is_key ? default_after_key(node) : default_after_name(node));
      if (!given && is_key && may_have_another_default(node)) return {};
      if (!given) continue;
      values.push_back({fold_in_file(code, *file, given.text()), {file, node.span()}, given.text() == "-1"});
    }
  }
  return values;
}

}  // namespace checkdocs
