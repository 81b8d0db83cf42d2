#include "prose/flag_mentions.h"

#include <algorithm>
#include <utility>

#include "base/regex.h"
#include "base/strings.h"

namespace checkdocs {
namespace {

using Kind = Block::Kind;

// Only where the two make up a line or a list by themselves. In a longer list, they are two flags.
Span short_form_of(const Excerpt& text, std::string_view flag) {
  static const Regex lead(R"((?:^|\n|: |\() *(-[a-zA-Z])(?: [A-Z_]+| <\w+>)? ?[,/|] ?$)");
  static const Regex more(R"(^ ?(?:[,/|]|and |or ) ?(?:and |or )?-)");
  constexpr size_t reach = 40;
  const Span range = text.range_of(flag);
  const auto head = text.view().substr(0, range.begin);
  const Match match = lead.find(head.substr(head.size() - std::min(reach, head.size())));
  return match && !more.is_in(text.view().substr(range.end)) ? text.source(match[1]) : Span();
}

bool may_be_in_code(const Block& block, size_t offset) {
  constexpr size_t most_searched = 256;
  return block.inlines.size() > most_searched || std::ranges::any_of(block.inlines, [&](const Inline& mark) {
           return mark.kind == Inline::Kind::code && mark.range.contains(offset);
         });
}

// Manual pages set their flags in bold.
bool sets_off_flags(const Block& block, const Inline& mark) {
  return mark.kind == Inline::Kind::code || mark.role == "option" ||
         (mark.kind == Inline::Kind::strong && !may_be_in_code(block, mark.range.begin));
}

class Reader {
 public:
  explicit Reader(const Document& document) : document_(document) {}

  FlagMentions read() {
    for (const auto& block : document_.blocks) {
      if (block.kind == Kind::directive && is_one_of(after_last(block.name, ":"), {"option", "cmdoption"}))
        add_all(block, block.argument, block.argument.view(), true);
      if (block.kind == Kind::code && contains(block.text.view(), " --")) read_help(block);
      if (block.is_prose()) read_prose(block);
    }
    return std::move(found_);
  }

 private:
  // Of "-j N, --jobs N" and the like.
  void add_all(const Block& block, const Excerpt& text, std::string_view part, bool is_entry) {
    static const Regex flag(R"((?:^|[,|/] ?)(--[a-zA-Z][\w-]*[a-zA-Z\d]|-[a-z]{2,}(?:-[a-z]+)+))");
    for (const Match& match : flag.find_all(part)) {
      // Otherwise it is the start of a family, such as `--with-<name>`.
      const auto rest = part.substr(span_in(part, match[1]).end);
      if (!rest.empty() && !contains(",=|/[ \n", rest.front())) continue;
      const size_t offset = &text == &block.text ? text.range_of(match[1]).begin : 0;
      found_.all.push_back({std::string(match[1]), text.source(match[1]), document_.id_of(block), offset, is_entry,
                            short_form_of(text, match[1])});
    }
  }

  void read_help(const Block& code) {
    static const Regex help(R"((?im)^\s*(usage:|(optional arguments|options):$))");
    if (!help.is_in(code.text.view())) return;
    std::string_view above;
    for (const auto line : split_lines(code.text.view())) {
      const bool continues = trim(std::exchange(above, line)).ends_with('\\');
      constexpr size_t deepest_entry = 8;
      if (!continues && indent_of(line) <= deepest_entry && trim_left(line).starts_with('-'))
        add_all(code, code.text, before(trim_left(line), "  "), true);
    }
  }

  void read_prose(const Block& block) {
    const Block* parent = document_.at(block.parent);
    const bool opens_parent = parent && block.parent + 1 == document_.id_of(block);
    const bool may_head =
        block.kind == Kind::heading || (opens_parent && (parent->kind == Kind::item || parent->kind == Kind::row));
    size_t headed = 0;  // the end of the flags that the block starts with
    for (const auto& mark : block.inlines) {
      const auto text = block.text.view(mark.range);
      if (!text.starts_with('-') || !sets_off_flags(block, mark)) continue;
      const bool is_entry = may_head && mark.range.begin <= headed + (headed == 0 ? 0 : 3);
      if (is_entry) headed = mark.range.end;
      add_all(block, block.text, text, is_entry);
    }
    if (contains(block.text.view(), "--")) read_quoted(block);
  }

  void read_quoted(const Block& block) {
    static const Regex quoted(R"(['"](--[a-z]+(?:-[a-z]+)+)['"])");
    for (const Match& match : quoted.find_all(block.text.view())) {
      if (!may_be_in_code(block, block.text.range_of(match[1]).begin)) add_all(block, block.text, match[1], false);
    }
  }

  const Document& document_;
  FlagMentions found_;
};

}  // namespace

FlagMentions read_flag_mentions(const Document& document) { return Reader(document).read(); }

}  // namespace checkdocs
