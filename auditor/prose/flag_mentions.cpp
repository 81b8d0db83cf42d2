#include "prose/flag_mentions.h"

#include <utility>

#include "base/regex.h"
#include "base/strings.h"

namespace checkdocs {
namespace {

using Kind = Block::Kind;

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
      found_.all.push_back({std::string(match[1]), text.source(match[1]), document_.id_of(block), offset, is_entry});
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
      if ((mark.kind != Inline::Kind::code && mark.role != "option") || !text.starts_with('-')) continue;
      const bool is_entry = may_head && mark.range.begin <= headed + (headed == 0 ? 0 : 3);
      if (is_entry) headed = mark.range.end;
      add_all(block, block.text, text, is_entry);
    }
  }

  const Document& document_;
  FlagMentions found_;
};

}  // namespace

FlagMentions read_flag_mentions(const Document& document) { return Reader(document).read(); }

}  // namespace checkdocs
