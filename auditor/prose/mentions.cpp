#include "prose/mentions.h"

#include <array>

#include "base/path.h"
#include "base/regex.h"
#include "base/strings.h"
#include "prose/file_trees.h"

namespace checkdocs {
namespace {

using Form = Mention::Form;
using Kind = Mention::Kind;

constexpr size_t longest_token = 240;

// Placeholders and globs belong to the token, so that what is left of them is not taken for a name.
bool is_token_char(char c) {
  static constexpr auto table = [] {
    std::array<bool, 256> bytes{};
    for (size_t byte = 0; byte < 128; ++byte) bytes[byte] = is_word_char(static_cast<char>(byte));
    for (const char mark : std::string_view("./:-~$*{}@+%\\")) bytes[mark] = true;
    return bytes;
  }();
  return table[static_cast<unsigned char>(c)];
}

bool is_qualified_name(std::string_view text) {
  for (const auto scoped : split(text, "::")) {
    const auto parts = split(scoped, ".");
    if (!std::all_of(parts.begin(), parts.end(), is_identifier)) return false;
  }
  return true;
}

// `snake_case` or `CamelCase`: no word of any language.
bool has_several_words(std::string_view name) {
  if (contains(trim(name, "_"), '_')) return true;
  return std::adjacent_find(name.begin(), name.end(), [](char a, char b) { return is_lower(a) && is_upper(b); }) !=
         name.end();
}

// `package.module.Class`
bool is_path_of_class(std::string_view name) {
  const size_t dot = name.rfind('.');
  return dot != npos && dot + 2 < name.size() && is_upper(name[dot + 1]) && is_lower(name[dot + 2]) &&
         name.find('.') < dot;
}

bool names_an_object(std::string_view role) {
  if (role.starts_with("external")) return false;
  if (role.starts_with("cpp:") || role.starts_with("c:")) return !role.ends_with("expr");
  return is_one_of(without_prefix(role, "py:"),
                   {"func", "meth", "class", "attr", "data", "exc", "obj", "mod", "const", "deco", "type"});
}

class Finder {
 public:
  explicit Finder(const Document& document) : document_(document) {}

  std::vector<Mention> find() {
    for (const auto& block : document_.blocks) {
      block_ = &block;
      const size_t first = mentions_.size();
      if (block.is_prose()) read_prose();
      if (block.kind == Block::Kind::code) read_code();
      if (block.kind == Block::Kind::directive && block.name == "envvar") read_variable();
      if (block.kind == Block::Kind::front_matter) read_tokens({0, block.text.size()}, Form::word);
      std::stable_sort(mentions_.begin() + first, mentions_.end(),
                       [](const Mention& a, const Mention& b) { return a.offset < b.offset; });
    }
    return std::move(mentions_);
  }

 private:
  std::string_view text() const { return block_->text.view(); }

  void read_prose() {
    size_t plain_from = 0;
    for (const auto& mark : block_->inlines) {
      if (mark.kind == Inline::Kind::link && mark.range.begin >= plain_from && repeats_its_target(mark))
        read_linked_name(mark);
      const bool is_transparent = mark.kind == Inline::Kind::strong || mark.kind == Inline::Kind::emphasis ||
                                  mark.kind == Inline::Kind::image ||
                                  (mark.kind == Inline::Kind::link && !repeats_its_target(mark));
      if (is_transparent || mark.range.begin < plain_from) continue;
      read_tokens({plain_from, mark.range.begin}, Form::word);
      plain_from = mark.range.end;
      const bool is_role = mark.kind == Inline::Kind::role;
      if (is_role && names_an_object(mark.role)) {
        read_role(mark);
      } else if (mark.kind == Inline::Kind::code || (is_role && is_code_role(mark.role))) {
        read_span(mark.range);
      }
    }
    read_tokens({plain_from, text().size()}, Form::word);
  }

  // Whether a link's words name what is at its other end, which is for the link rules to judge. A line number is not.
  bool repeats_its_target(const Inline& link) const {
    const auto target = link.target.view();
    const auto words = name_of(trim_right(block_->text.view(link.range), "/"));
    if (lower(words) == lower(name_of(trim_right(before(target, "#"), "/")))) return true;
    const bool follows_a_branch = contains(target, "/blob/main/") || contains(target, "/blob/master/");
    return contains(target, "://") && !(follows_a_branch && contains(target, "#L"));
  }

  // A name that links to its source. Whose source that is, the rules can tell.
  void read_linked_name(const Inline& link) {
    const auto words = without_suffix(block_->text.view(link.range), "()");
    const auto target = link.target.view();
    if (!is_identifier(words) || !has_several_words(words) || !has_file_suffix(before(target, "#"))) return;
    if (contains(target, "/blob/") || contains(target, "/tree/")) add(Kind::name, Form::span, words).link = target;
  }

  void read_role(const Inline& role) {
    auto target = trim_left(trim(role.target.view()), "~");
    const bool is_suffix = target.starts_with('.');
    target = before(without_prefix(trim_left(target, ".~"), "::"), "(");
    if (!is_qualified_name(target)) return;
    mentions_.push_back({.form = Form::role,
                         .text = std::string(target),
                         .span = role.target.source(target),
                         .block = document_.id_of(*block_),
                         .offset = role.range.begin,
                         .role = role.role,
                         .is_suffix = is_suffix});
  }

  void read_variable() {
    const auto name = trim(before(block_->argument.view(), "="));
    if (!is_identifier(name)) return;
    mentions_.push_back({.form = Form::role,
                         .text = std::string(name),
                         .span = block_->argument.source(name),
                         .block = document_.id_of(*block_),
                         .role = "envvar"});
  }

  void read_span(Span range) {
    const size_t first = mentions_.size();
    auto span = trim(block_->text.view(range));
    if (std::ranges::count(span, '.') > 1 && is_qualified_name(trim(span, "'\""))) span = trim(span, "'\"");
    if (contains(span, " .") && is_one_of(before(span, " ."), {"def", "async def", "await"}))
      span = trim_left(span.substr(span.find(" .")));
    const size_t length = std::find_if_not(span.begin(), span.end(), is_token_char) - span.begin();
    const auto rest = trim_left(span.substr(length));
    const bool has_arguments = span.substr(length).starts_with('<') && (span.ends_with('>') || span.ends_with(')'));
    if (length > 0 && (rest.empty() || contains("(=[", rest[0]) || has_arguments || span[length - 1] == ':')) {
      read_token(span.substr(0, length), Form::span);
    }
    read_tokens(mentions_.size() > first ? block_->text.range_of(span.substr(length)) : range, Form::code);
  }

  void read_code() {
    const Language language = language_of_fence(block_->name);
    size_t from = 0;
    if (language == Language::other || language == Language::shell) {
      for (auto& entry : read_file_tree(text())) {
        const Span range = block_->text.range_of(entry.name);
        add(Kind::path, Form::tree, entry.name).path = std::move(entry.path);
        read_tokens({from, range.begin}, Form::word);
        from = range.end;
      }
    }
    read_tokens({from, text().size()}, from == 0 ? Form::code : Form::word);
  }

  void read_tokens(Span range, Form form) {
    const auto all = text();
    for (size_t at = range.begin; at < range.end; ++at) {
      const size_t begin = at;
      while (at < range.end && is_token_char(all[at])) ++at;
      if (at > begin + 2) read_token(all.substr(begin, at - begin), form);
    }
  }

  // Whether a placeholder in angle brackets, or a letter that is not ASCII, touches the token.
  bool is_part_of_more(std::string_view token) const {
    const Span range = block_->text.range_of(token);
    const auto rest = text().substr(range.end);
    const bool follows = text().substr(0, range.begin).ends_with('>') && contains("/_.", token.front());
    return follows || (contains("/_-.", token.back()) && (rest.starts_with('<') || rest.starts_with("…")));
  }

  void read_token(std::string_view whole, Form form) {
    static const Regex line(R"(([\w./-]+)(?::|:L)(\d{1,6})(?:-L?(\d{1,6})|:\d+)?)");
    if (whole.size() > longest_token || contains(whole, "://") || is_part_of_more(whole)) return;
    auto token = trim_right(whole, whole.ends_with("...") ? "" : ".:");
    if (form == Form::word) token = trim(token, "*");
    if (token.empty()) return;
    if (const auto found = contains(token, ':') ? line.match(token) : Match(); found && has_file_suffix(found[1])) {
      Mention& mention = add(Kind::line, form, token);
      mention.path = found[1];
      mention.lines = {std::stoul(std::string(found[2])), std::stoul(std::string(found[found[3].empty() ? 2 : 3]))};
      // An en dash is no part of a token.
      static const Regex range_end(R"(^–(\d{1,6}))");
      if (const auto end = range_end.find(text().substr(block_->text.range_of(token).end))) {
        mention.lines.end = std::stoul(std::string(end[1]));
      }
    } else if (const auto path = before(token, "::"); is_path(path, form) || is_called_a_folder(token, form)) {
      add(Kind::path, form, path);
    } else {
      read_name(token, form);
    }
  }

  // "the `extras` folder"
  bool is_called_a_folder(std::string_view token, Form form) const {
    const auto rest = without_prefix(trim_left(text().substr(block_->text.range_of(token).end)), "sub");
    return form == Form::span && (rest.starts_with("folder") || rest.starts_with("directory"));
  }

  static bool is_path(std::string_view token, Form form) {
    // Without markup, `Name.js` is how a library is called.
    if (has_file_suffix(token)) return form != Form::word || !token.ends_with(".js") || contains(token, '/');
    if (form == Form::span && token.starts_with('.') && token.ends_with("rc")) return true;
    // In prose one slash is as likely "and/or".
    const auto slashes = std::count(token.begin(), token.end(), '/');
    return form == Form::word ? slashes > 1 || (slashes == 1 && token.ends_with('/')) : slashes > 0;
  }

  void read_name(std::string_view token, Form form) {
    token = trim_left(without_prefix(token, "-D"), "$@{~");
    if (token.ends_with('}') && !contains(token, '{')) token.remove_suffix(1);
    const bool is_suffix = token.starts_with('.');
    if (is_suffix) token.remove_prefix(1);
    if (token.empty()) return;
    const auto rest = trim_left(text().substr(block_->text.range_of(token).end), " ");
    const bool is_code =
        form == Form::span || has_several_words(token) || (is_path_of_class(token) && !rest.starts_with('('));
    if (!is_code || !is_qualified_name(token)) return;
    Mention& mention = add(Kind::name, form, token);
    mention.is_called = rest.starts_with('(') && rest.data() == token.data() + token.size();
    mention.is_assigned = rest.starts_with('=') && !rest.starts_with("==");
    mention.is_suffix = is_suffix;
  }

  Mention& add(Kind kind, Form form, std::string_view part) {
    return mentions_.emplace_back(Mention{kind, form, std::string(part), block_->text.source(part),
                                          document_.id_of(*block_), block_->text.range_of(part).begin});
  }

  const Document& document_;
  const Block* block_ = nullptr;
  std::vector<Mention> mentions_;
};

}  // namespace

bool is_code_role(std::string_view role) {
  return is_one_of(role, {"", "code", "file", "envvar", "literal"}) || names_an_object(role);
}

bool is_made_up(std::string_view name) {
  static const Regex made_up(
      R"((?i)(^|[^a-z])(my|your|foo|bar|baz|some|something|xxx|xyz)([^a-z]|$)|(?-i)\bMy[A-Z]|[a-z](XXX|Xxx|Foo)|\bXX+[a-z])");
  return made_up.is_in(name);
}

bool has_file_suffix(std::string_view name) {
  const auto suffix = suffix_of(name);
  if (suffix.size() > 2 && is_upper(suffix[1]) && is_lower(suffix[2])) return false;
  if (suffix.size() < 2 || (suffix.size() == 2 && suffix != ".h" && suffix != ".c")) return false;
  return language_of_path(name) != Language::other ||
         is_one_of(suffix, {".txt", ".csv", ".png", ".jpg", ".gif", ".pdf", ".xml", ".lock", ".patch", ".jsonl", ".so",
                            ".dll", ".exe", ".whl", ".gz"});
}

std::vector<Mention> find_mentions(const Document& document) { return Finder(document).find(); }

}  // namespace checkdocs
