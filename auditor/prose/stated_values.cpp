#include "prose/stated_values.h"

#include <span>

#include "base/regex.h"
#include "base/strings.h"

namespace checkdocs {
namespace {

using Kind = Block::Kind;

const std::string value_pattern =
    R"((``[^`]+``|`[^`]+`|"[^"\n]*"|'[^'\n]*'|\[[-\d"'][^\[\]\n]*\]|\([-\d"'][^()\n]*,[^()\n]*\)|-?(?:\d[\d_]*(?:,\d{3})*(?:\.\d+)?|\.\d+)(?:[eE][-+]?\d+)?\b|[A-Za-z_]\w*(?:(?:\.|::)\w+)*))";

bool is_literal(std::string_view value) {
  return !is_word_char(value.front()) || is_digit(value.front()) || contains(value, '.') || contains(value, "::") ||
         is_one_of(value, {"True", "False", "None", "true", "false", "ON", "OFF"});
}

// The part of its sentence that stands before a phrase, and the part after.
struct Surroundings {
  std::string_view head;
  std::string_view tail;

  Surroundings(std::string_view text, std::string_view phrase) {
    constexpr size_t reach = 300;
    static const Regex head_pattern(R"((?s)^.*[.!?]\s)");
    static const Regex tail_pattern(R"([.!?](\s|$)|\n\s*\n)");
    const auto begin = static_cast<size_t>(phrase.data() - text.data());
    head = text.substr(begin - std::min(begin, reach), std::min(begin, reach));
    head.remove_prefix(head_pattern.find(head)[0].size());
    tail = text.substr(begin + phrase.size(), reach);
    if (const auto end = tail_pattern.find(tail))
      tail = tail.substr(0, static_cast<size_t>(end[0].data() - tail.data()));
  }
};

bool ends_plainly(std::string_view tail) {
  static const Regex plain(R"(^[ \t]*($|\.?[)\]]|[,;](\s|$)|\n\s*([A-Z:@*-]|$)))");
  static const Regex condition(R"((?i)^[^);]*\b(if|when|unless|otherwise|else|except|but|or|for|on)\b)");
  // A list of values goes with a list of names.
  static const Regex list(R"(^, [-`\d]|\brespectively\b)");
  // A line that starts with a capital starts another sentence.
  static const Regex next_sentence(R"(^[ \t]*\n\s*[A-Z][a-z]+ )");
  static const Regex next_condition(R"(^\s*(If|When|Unless|Otherwise|Except|For|On)\b)");
  if (next_sentence.is_in(tail) && !next_condition.is_in(tail)) return true;
  // A gloss, as in "0 (no limit)". One word there may be a unit.
  static const Regex gloss(R"(^ \((i\.e|[a-z]+ [a-z][^()]*\)\s*$))");
  static const Regex doubt(R"((?i)\b(if|when|unless|otherwise|else|except|but|or|for|on|in|since|until|from)\b)");
  if (gloss.is_in(tail)) return !doubt.is_in(tail);
  // That is when any default holds.
  static const Regex unset(
      R"((?i)^\s+(if|when)\s+(\S+\s+is\s+)?((not\s+|un)(set|given|specified|provided|passed)|omitted)\W*$)");
  return unset.is_in(tail) || (plain.is_in(tail) && !condition.is_in(tail) && !list.is_in(tail));
}

// Finds whose default it is; false if that is neither a name right before it nor the thing described.
bool read_subject(std::string_view head, DefaultPhrase& phrase) {
  static const Regex named(
      R"(`([^`\s]+)`+(\s+(argument|parameter|option|flag|keyword|(environment\s+)?variable|field))?(\s*\(|,?\s+which\s|\s)\s*$)");
  static const Regex described(R"((?i)(^|[(\[,;:.—–-]|\n)\s*((the|it|its|this|and|by|optional|with|with a)\s+)*$)");
  static const Regex condition(R"((?i)\b(if|when|unless|on|for|in|with|under)\b[^()]*[,:]\s*(\w+\s+)?$)");
  static const Regex unset(R"((?i)\b(not|un)\s*(set|given|specified|provided|passed)|omitted)");
  phrase.is_exact &= !condition.is_in(head) || unset.is_in(head);
  phrase.subject = named.find(head)[1];
  return !phrase.subject.empty() || described.is_in(head);
}

// "True by default" counts only as a sentence of its own: in a longer one, it may be anything that is so by default.
void find_by_default(std::string_view text, std::vector<DefaultPhrase>& phrases) {
  static const std::string named = R"((?:[Tt]he\s+)?`+([^`\s]+)`+\s+(?:\w+\s+)?is\s+(?:set\s+to\s+)?)";
  static const Regex last(R"((?:^|[.(]\s*)(?:(?:It|This)\s+is\s+|)" + named + ")?" + value_pattern +
                          R"(\s+by\s+default(?:[.)]|$))");
  static const Regex first(R"(\bBy\s+default,?\s+)" + named + value_pattern + R"((?:\.\s|\.?$))");
  for (const Regex* pattern : {&last, &first}) {
    for (const auto& match : pattern->find_all(text)) {
      const bool is_switch = is_one_of(lower(match[2]), {"on", "off", "enabled", "disabled"});
      phrases.push_back({match[1], trim(match[2], "`"), is_switch || is_literal(match[2])});
    }
  }
}

// A block's text with its code in backticks again.
Excerpt marked_text(const Block& block) {
  Excerpt marked;
  size_t done = 0;
  for (const auto& mark : block.inlines) {
    if ((mark.kind != Inline::Kind::code && mark.kind != Inline::Kind::role) || mark.range.begin < done) continue;
    const Span place = block.text.source(mark.range);
    marked.append(block.text.slice(Span{done, mark.range.begin}));
    marked.append("`", Span{place.begin, place.begin});
    marked.append(block.text.slice(mark.range));
    marked.append("`", Span{place.end, place.end});
    done = mark.range.end;
  }
  marked.append(block.text.slice(Span{done, block.text.size()}));
  return marked;
}

// `--jobs` of "--jobs N", `DEBUG` of "-DDEBUG=ON" and of "$DEBUG".
std::string_view plain_name(std::string_view text) {
  static const Regex name(R"(^\s*(?:-\w, )?(?:-D|\$|~)?(-{0,2}[A-Za-z_][\w.:-]*\w))");
  return name.find(text)[1];
}

// The name that a cell, term or heading consists of, or that an item starts with.
std::string_view leading_name(const Block& block) {
  const auto text = block.text.view();
  if (!block.inlines.empty() && block.inlines.front().range.begin == 0) {
    static const Regex set_off(R"(^(\s*($|[-:(\[—–])|, -))");
    return set_off.is_in(text.substr(block.inlines.front().range.end))
               ? plain_name(block.text.view(block.inlines.front().range))
               : "";
  }
  const auto name = plain_name(text);
  return text == name || (text.starts_with(name) && text.substr(name.size()).starts_with(" (") && contains(name, '_'))
             ? name
             : "";
}

class Reader {
 public:
  explicit Reader(const Document& document) : document_(document) {}

  StatedValues read() {
    for (const auto& block : document_.blocks) {
      if (block.kind == Kind::table) read_table(block);
      if (block.kind == Kind::directive) read_option(block);
      if (block.kind != Kind::paragraph && block.kind != Kind::cell) continue;
      const bool has_default = contains(block.text.view(), "efault");
      if (!has_default && block.inlines.empty()) continue;
      const Excerpt marked = marked_text(block);
      if (has_default) {
        read_defaults(block, marked);
      } else {
        read_constants(block, marked);
      }
    }
    return std::move(found_);
  }

 private:
  // The name of the entry that a block describes.
  std::string_view entry_of(const Block& block) const {
    const Block* parent = document_.at(block.parent);
    if (block.kind == Kind::cell) return parent ? leading_name(parent[1]) : "";
    // An item that only gives the default belongs to whatever its list does.
    const bool is_detail =
        parent && parent->kind == Kind::item && &block == parent + 1 && block.text.view().starts_with("Default");
    if (is_detail && document_.at(parent->parent)) return entry_of(*document_.at(parent->parent));
    if (const auto name = leading_name(block); !name.empty()) return name;
    if (!parent) {
      const auto name = document_.at(block.section) ? leading_name(*document_.at(block.section)) : "";
      return name == upper(name) || name.starts_with("--") || contains(name, '_') ? name : "";
    }
    if (parent->kind == Kind::item)
      return parent->name.starts_with("param ") ? after_last(parent->name, " ") : leading_name(parent[1]);
    // A C++ declaration has its type before its name.
    if (is_one_of(after_last(parent->name, ":"), {"member", "var"}))
      return plain_name(after_last(trim(before(parent->argument.view(), "=")), " "));
    const bool is_entry = is_one_of(after_last(parent->name, ":"),
                                    {"envvar", "option", "cmdoption", "data", "attribute", "confval", "macro"});
    return is_entry ? plain_name(parent->argument.view()) : "";
  }

  void add(const Block& block, std::string_view name, Excerpt value, bool is_exact, bool is_default) {
    if (name.empty() || value.empty()) return;
    const size_t offset = std::min(block.text.view().find(value.view()), block.text.size());
    found_.all.push_back({std::string(name), std::move(value), document_.id_of(block), offset, is_exact, is_default});
  }

  void read_defaults(const Block& block, const Excerpt& marked) {
    for (const auto& phrase : find_defaults(marked.view())) {
      auto name = phrase.subject.empty() ? entry_of(block) : plain_name(phrase.subject);
      // A paragraph that starts from one name, and has no other so far, is about that.
      static const Regex topic(R"((?:The )?`([^`\s]+)` [^`]*`?)");
      if (name.empty())
        name = plain_name(topic.match(marked.view().substr(0, span_in(marked.view(), phrase.value).begin))[1]);
      add(block, name, marked.slice(phrase.value), phrase.is_exact, true);
    }
  }

  // .. confval:: name
  //    :default: value
  void read_option(const Block& directive) {
    static const Regex lone_value(R"(\s*)" + value_pattern + R"(\s*)");
    const Excerpt* option = directive.option("default");
    if (const Match match = option ? lone_value.match(option->view()) : Match())
      add(directive, plain_name(directive.argument.view()), option->slice(trim(match[1], "`")), is_literal(match[1]),
          true);
  }

  void read_constants(const Block& block, const Excerpt& marked) {
    static const Regex statement(
        R"(`((?:\w+(?:\.|::))*(?:[A-Z][A-Z0-9]*_\w+|k[A-Z]\w+))(?: = ([^`]+)`|`(?:\s+(?:is|equals|=)\s+(?:currently\s+|fixed\s+at\s+)?|\s+\((?:=\s*|currently\s+)?))" +
        value_pattern + ")");
    static const Regex supposing(
        R"((?i)\b(if|when|unless|example|e\.g|set|setting|with|for|suppose|assum\w+|use|using|try|chang\w+|add|where|say)\b)");
    for (const auto& match : statement.find_all(marked.view())) {
      const Surroundings around(marked.view(), match[0]);
      if (supposing.is_in(around.head)) continue;
      const auto value = match[2].empty() ? trim(match[3], "`") : match[2];
      add(block, match[1], marked.slice(value),
          !match[2].empty() || (is_literal(match[3]) && ends_plainly(around.tail)), false);
    }
  }

  void read_table(const Block& table) {
    static const Regex title(R"((?i)\s*(?:(defaults?(?: value)?)|value)\s*)");
    static const Regex lone_value(R"(\s*)" + value_pattern + R"(\s*(\(.*\))?\s*)");
    const auto rows = document_.children(table);
    if (rows.empty()) return;
    const auto titles = document_.children(*rows.front());
    for (size_t column = 1; column < titles.size(); ++column) {
      const auto heading = title.match(titles[column]->text.view());
      // A column of values may as well be one of recommended settings.
      const bool is_default = !heading[1].empty();
      if (!is_default && !(heading && contains(lower(titles.front()->text.view()), "constant"))) continue;
      for (const Block* row : std::span(rows).subspan(1)) {
        const auto cells = document_.children(*row);
        if (column >= cells.size()) continue;
        const Excerpt marked = marked_text(*cells[column]);
        if (const auto match = lone_value.match(marked.view())) {
          const bool is_exact =
              is_literal(match[1]) && (match[2].empty() || ends_plainly(", " + std::string(match[2])));
          add(*cells[column], leading_name(*cells.front()), marked.slice(trim(match[1], "`")), is_exact, is_default);
        }
      }
    }
  }

  const Document& document_;
  StatedValues found_;
};

}  // namespace

std::vector<DefaultPhrase> find_defaults(std::string_view text) {
  static const Regex value_after(
      R"(\b[Dd]efault(?:s|ing)?(?:\s+value)?(?:\s+(?:of|for)\s+`+([^`]+)`+)?)"
      R"((?:\s+(?:(?:is\s+)?set\s+to|is|to|of)(?::\s*|\s+)|\s*[:=]\s*|\s+)(?::(?:obj|data|const|py:\w+):)?)" +
      value_pattern);
  static const Regex value_before(
      R"((?:`+(?:(?:-D)?([\w.]+)\s*=\s*)?([^`\s]+)`+|(\bTrue|\bFalse|"\w+"|'\w+'))\s+\((?:the\s+)?default\))");
  std::vector<DefaultPhrase> phrases;
  for (const auto& match : value_after.find_all(text)) {
    const Surroundings around(text, match[0]);
    DefaultPhrase phrase{.value = trim(match[2], "`"), .is_exact = is_literal(match[2]) && ends_plainly(around.tail)};
    if (!read_subject(around.head, phrase) && match[1].empty()) continue;
    if (!match[1].empty()) phrase.subject = match[1];
    phrases.push_back(phrase);
  }
  for (const auto& match : value_before.find_all(text)) {
    const auto value = match[match[2].empty() ? 3 : 2];
    if (!value.starts_with("--")) phrases.push_back({match[1], value, true});
  }
  if (contains(text, "y default")) find_by_default(text, phrases);
  // Two defaults for one thing each hold in some case.
  const auto unnamed = std::ranges::count(phrases, "", &DefaultPhrase::subject);
  for (auto& phrase : phrases) phrase.is_exact &= !phrase.subject.empty() || unnamed == 1;
  return phrases;
}

StatedValues read_stated_values(const Document& document) { return Reader(document).read(); }

}  // namespace checkdocs
