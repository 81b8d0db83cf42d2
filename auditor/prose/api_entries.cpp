#include "prose/api_entries.h"

#include "base/regex.h"
#include "base/strings.h"

namespace checkdocs {
namespace {

using Form = ApiEntry::Form;

bool is_python_object(std::string_view kind) {
  return is_one_of(kind, {"function", "class", "method", "classmethod", "staticmethod", "abstractmethod", "attribute",
                          "property", "data", "exception", "decorator", "decoratormethod", "module"});
}

bool is_cpp_object(std::string_view kind) {
  return is_one_of(kind, {"function", "class", "struct", "union", "enum", "enum-class", "enum-struct", "enumerator",
                          "enumvalue", "type", "typedef", "member", "var", "variable", "macro", "define", "concept"});
}

// What a directive's entries have in common; nothing if it has none.
std::optional<ApiEntry> pattern_of(std::string_view directive) {
  const auto plain = without_prefix(directive, "py:");
  const auto entry = [](Form form, Language language, std::string_view kind) {
    return ApiEntry{.form = form, .language = language, .kind = std::string(kind)};
  };
  if (is_python_object(plain)) return entry(Form::directive, Language::python, plain);
  if (plain == "currentmodule") return entry(Form::directive, Language::python, "module");
  if (plain == "autosummary") return entry(Form::generated, Language::python, "");
  if (plain == "mkdocstrings") return entry(Form::generated, Language::other, "");
  if (const auto kind = without_prefix(without_prefix(plain, "auto"), "api");
      plain.starts_with("auto") && is_python_object(kind)) {
    return entry(Form::generated, Language::python, kind);
  }
  if (is_one_of(before(plain, ":"), {"cpp", "c"}) && is_cpp_object(after(plain, ":"))) {
    return entry(Form::directive, Language::cpp, after(plain, ":"));
  }
  const auto kind = without_prefix(plain, "doxygen");
  if (kind != plain && (is_cpp_object(kind) || is_one_of(kind, {"group", "file", "namespace"}))) {
    return entry(Form::generated, Language::cpp, kind);
  }
  return std::nullopt;
}

size_t closing(std::string_view text, size_t open, char opener, char closer) {
  size_t depth = 0;
  for (size_t at = open; at < text.size(); ++at) {
    if (text[at] == opener) ++depth;
    if (text[at] == closer && --depth == 0) return at;
  }
  return npos;
}

void find_arguments(ApiEntry& entry, size_t open) {
  const auto text = entry.text.view();
  const size_t close = open < text.size() && text[open] == '(' ? closing(text, open, '(', ')') : npos;
  if (close != npos) entry.argument_range = {open + 1, close};
}

bool read_python_entry(ApiEntry& entry) {
  static const Regex pattern(
      R"(^\s*(?:(?:async|await|def|class) +)*[~@]?(\.?)([A-Za-z_]\w*(?:\.[A-Za-z_]\w*)*) ?(.?))");
  const Match match = pattern.find(entry.text.view());
  if (!match || !is_one_of(match[3], {"", "(", "["})) return false;
  entry.name_range = entry.text.range_of(match[2]);
  entry.is_member = !match[1].empty() || match[2] == "__init__";
  if (match[3] == "(") find_arguments(entry, entry.text.range_of(match[3]).begin);
  return true;
}

// The name is the last one before the parameters, the bases or the initialiser, outside template arguments.
bool read_cpp_entry(ApiEntry& entry) {
  const auto text = entry.text.view();
  if (find_word(text, "operator") != npos || find_word(text, "decltype") != npos) return false;
  size_t at = 0;
  for (; at < text.size() && !contains("(={[", text[at]); ++at) {
    const bool is_scope = text.substr(at).starts_with("::");
    if (text[at] == ':' && !is_scope) break;
    if (text[at] == '<') at = closing(text, at, '<', '>');
    if (at == npos) return false;
    if (!is_word_char(text[at]) && !is_scope && text[at] != '~') continue;
    if (at != entry.name_range.end && !is_scope) entry.name_range.begin = at;
    at += is_scope ? 1 : 0;
    entry.name_range.end = at + 1;
  }
  if (entry.kind == "function" || entry.kind.empty() || entry.kind == "macro") {
    find_arguments(entry, at);
  } else if (at < text.size() && text[at] == '(') {
    return false;  // a pointer to a function
  }
  return !entry.name_range.empty();
}

// Each signature has a line of its own, but may run on inside brackets or after a backslash.
std::vector<std::string_view> signatures_in(std::string_view text, Language language) {
  std::vector<std::string_view> signatures;
  size_t begin = 0;
  int depth = 0;
  for (size_t at = 0; at <= text.size(); ++at) {
    const char c = at < text.size() ? text[at] : '\n';
    depth += static_cast<int>(c == '(') - static_cast<int>(c == ')');
    const auto line = trim(text.substr(begin, at - begin));
    const bool runs_on = depth > 0 || line.ends_with('\\') ||
                         (language == Language::cpp && line.starts_with("template") && line.ends_with('>'));
    if (c != '\n' || (runs_on && at < text.size())) continue;
    if (!line.empty()) signatures.push_back(line);
    begin = at + 1;
  }
  return signatures;
}

void add_directive(const Block& block, BlockId id, std::vector<ApiEntry>& entries) {
  const auto pattern = pattern_of(block.name);
  if (!pattern) return;
  const Excerpt& source = block.name == "autosummary" ? block.text : block.argument;
  for (const auto line : signatures_in(source.view(), pattern->language)) {
    ApiEntry entry = *pattern;
    entry.block = id;
    entry.text = source.slice(line);
    if (entry.language == Language::other && (contains(line, '(') || contains(line, "::")))
      entry.language = Language::cpp;
    const bool is_whole = is_one_of(entry.kind, {"group", "file"});
    if (is_whole) entry.name_range = {0, line.size()};
    if (is_whole || (entry.language == Language::cpp ? read_cpp_entry(entry) : read_python_entry(entry))) {
      if (entry.name() != "None") entries.push_back(std::move(entry));
    }
  }
}

// Hugging Face's doc-builder writes `[[autodoc]] name` as a paragraph.
void add_autodoc_lines(const Block& block, BlockId id, std::vector<ApiEntry>& entries) {
  constexpr std::string_view marker = "[[autodoc]]";
  for (const auto line : split_lines(block.text.view())) {
    if (!line.starts_with(marker)) continue;
    ApiEntry entry{.form = Form::generated, .language = Language::python, .kind = "object", .block = id};
    entry.text = block.text.slice(line.substr(marker.size()));
    if (read_python_entry(entry)) entries.push_back(std::move(entry));
  }
}

bool starts_item(const Document& document, BlockId id) {
  const Block& block = document.blocks[id];
  const Block* parent = document.at(block.parent);
  return parent && block.parent + 1 == id && (parent->kind == Block::Kind::item || parent->kind == Block::Kind::row);
}

void add_informal(const Block& block, BlockId id, std::vector<ApiEntry>& entries) {
  const bool is_heading = block.kind == Block::Kind::heading;
  const auto code = std::find_if(block.inlines.begin(), block.inlines.end(),
                                 [](const Inline& mark) { return mark.kind == Inline::Kind::code; });
  const bool leads = code != block.inlines.end() && code->range.begin == 0;
  if (!leads && !is_heading) return;
  ApiEntry entry{.form = is_heading ? Form::heading : Form::item, .block = id};
  entry.text = leads ? block.text.slice(code->range) : block.text;
  if (!read_python_entry(entry)) {
    // C++ declares a result before the name.
    entry.language = Language::cpp;
    const bool is_declaration = leads && read_cpp_entry(entry) && entry.argument_range && entry.name_range.begin > 0;
    if (is_declaration) entries.push_back(std::move(entry));
    return;
  }
  // After a space, parentheses hold a remark.
  const bool has_arguments = entry.argument_range && entry.argument_range->begin == entry.name_range.end + 1;
  if (has_arguments || (entry.is_member && !entry.argument_range)) entries.push_back(std::move(entry));
}

}  // namespace

ApiEntries read_api_entries(const Document& document) {
  ApiEntries entries;
  for (BlockId id = 0; id < document.blocks.size(); ++id) {
    const Block& block = document.blocks[id];
    if (block.kind == Block::Kind::directive) add_directive(block, id, entries.all);
    if (block.kind == Block::Kind::paragraph && block.text.view().starts_with("[["))
      add_autodoc_lines(block, id, entries.all);
    if (block.kind == Block::Kind::heading || (block.is_prose() && starts_item(document, id))) {
      add_informal(block, id, entries.all);
    }
  }
  return entries;
}

}  // namespace checkdocs
