#include "prose/link_slips.h"

#include <fmt/format.h>

#include "base/regex.h"
#include "base/strings.h"
#include "base/url.h"
#include "prose/directives.h"
#include "prose/role_slips.h"

namespace checkdocs {
namespace {

using Kind = LinkSlip::Kind;

constexpr size_t longest_block = 20'000;  // each candidate looks through the block's marks

class SlipReader {
 public:
  SlipReader(const Block& block, std::string_view source, std::vector<LinkSlip>& slips)
      : block_(block), text_(block.text.view()), source_(source), slips_(slips) {}

  void read_markdown() {
    if (contains(text_, "] (") || contains(text_, "]\n(")) {
      static const Regex spaced(
          R"(\[([^\[\]]*[^\[\]\d\s,.-]{2}[^\[\]]*|#\d+)\]\s\((https?://[^\s()]+|#[^\d\s()][^\s()]*|[\w./-]+\.md(?:#[^\s()]*)?)\))");
      read(spaced, "a space parts its words from its target", "[{}]({})");
    }
    if (contains(text_, "[http")) {
      static const Regex swapped(R"(\(([^()]+)\)\[(https?://[^\s\[\]]+)\])");
      static const Regex squared(R"(\[([^\[\]]+)\]\[(https?://[^\s\[\]]+)[\])])");
      read(swapped, "its round and square brackets have changed places", "[{}]({})");
      read(squared, "an address needs round brackets", "[{}]({})");
      read_reversed();
    }
    if (contains(text_, "](")) {
      static const Regex unclosed(R"(\[([^\[\]]+)\]\(\(?(https?://[^\s()]+)(?:\s[^()]*$|$))");
      static const Regex doubled(R"(\[([^\[\]]+)\]\(\((https?://[^\s()]+)\)(?:[^)]|$))");
      static const Regex with_space(R"re(\[([^\[\]]+)\]\((#[^\s()"']+ [^\n()"']*[^\s()"'])\))re");
      static const Regex spaced_name(R"(\[([^\[\]]+)\]\(([\w./-]+(?: [\w./-]+)+\.(?:md|ipynb|pdf|png|jpg|svg|gif))\))");
      read(spaced_name, "its target holds a space", "[{}](<{}>)", Kind::spaced_path);
      read(unclosed, "its round brackets do not match", "[{}]({})");
      read(doubled, "its round brackets do not match", "[{}]({})");
      read(with_space, "its target holds a space", "[{}]({})");
    }
    if (contains(text_, "][")) {
      static const Regex squared(R"(\[([^\[\]]+)\]\[(#[a-z][\w-]+|[\w./-]+\.md(?:#[\w-]+)?)\])");
      read(squared, "a path or a fragment needs round brackets", "[{}]({})");
      read_undefined();
    }
  }

  void read_rst_in_markdown() {
    static const Regex link(R"((?s)(.+?)\s+<(https?://[^\s<>]+)>)");
    for (const Inline& mark : block_.inlines) {
      if (mark.kind != Inline::Kind::code || !text_.substr(mark.range.end).starts_with('_')) continue;
      if (const Match match = link.match(block_.text.view(mark.range))) {
        add(Kind::rst_in_markdown, match[2], "it is written in RST, on a Markdown page",
            fmt::format("[{}]({})", match[1], match[2]));
      }
    }
  }

  void read_rst() {
    static const Regex markdown(
        R"(\[([^\[\]]+)\]\((https?://[^\s()]+|[\w.-]+/[\w./-]+\.[a-z]+|[\w./-]+\.(?:md|rst|html)(?:#[\w.-]+)?)\))");
    static const Regex unread(R"(([^`<>]*[^`<>\s])\s+<(https?://[^\s<>]+)>(?:`_|_`))");
    if (contains(text_, "](")) read(markdown, "it is written in Markdown, on an RST page", "`{} <{}>`_");
    if (contains(text_, '`')) read(unread, "its backquotes are misplaced, or touch other text", "`{} <{}>`_");
    add_role_slips(block_, source_, slips_);
  }

 private:
  // Whether a part of the text is bare in the source: not in code, and not escaped on purpose.
  bool is_bare(std::string_view part) const {
    const Span range = block_.text.range_of(part);
    const auto hides = [&](const Inline& mark) {
      const bool is_style = mark.kind >= Inline::Kind::strong && mark.kind <= Inline::Kind::struck;
      return !is_style && mark.range.contains(range.begin) && mark.target.view() != block_.text.view(mark.range);
    };
    const auto is_quoted = [&](const Inline& mark) {
      return mark.kind == Inline::Kind::role && mark.range.contains(range.begin);
    };
    const size_t at = block_.text.source(part).begin;
    return std::ranges::none_of(block_.inlines, hides) && std::ranges::none_of(block_.inlines, is_quoted) &&
           at < source_.size() && source_[at] == part[0] && (at == 0 || source_[at - 1] != '\\');
  }

  void add(Kind kind, std::string_view target, std::string_view cause, const std::string& meant) {
    if (!has_placeholder(target))
      slips_.push_back({kind, block_.text.slice(target), cause, join(split_words(meant), " ")});
  }

  // The pattern's groups are the words and the target.
  void read(const Regex& pattern, std::string_view cause, std::string_view form, Kind kind = Kind::markup) {
    for (const Match& match : pattern.find_all(text_)) {
      const auto words = match[1];
      const auto target = match[2];
      const auto after_words = text_.substr(block_.text.range_of(words).end);
      if (!is_bare(match[0]) || !is_bare(after_words)) continue;
      const std::string meant = kind == Kind::spaced_path ? std::string(target) : replace_all(target, " ", "-");
      add(kind, target, cause, fmt::format(fmt::runtime(form), words, meant));
    }
  }

  void read_reversed() {
    static const Regex reversed(R"(\[(https?://[^\s\[\]]+)\]\(([^()/#"]+ [^()/#"]+)\))");
    for (const Match& match : reversed.find_all(text_)) {
      if (is_bare(match[0]))
        add(Kind::markup, match[2], "its words and its address have changed places",
            fmt::format("[{}]({})", match[2], match[1]));
    }
  }

  // `table[i][j]` follows a name, and `[Fix][GPU] ...` starts the subject of a commit.
  void read_undefined() {
    static const Regex reference(R"((?:^|[\s(])(\[([^\[\]^][^\[\]]*|)\]\[([^\[\]^\n][^\[\]\n]+)\])(?:[\s.,;:!?)]|$))");

    for (const Match& match : reference.find_all(text_)) {
      if (!is_bare(match[1]) || contains(match[3], "://")) continue;
      add(Kind::no_definition, match[3], "the page has no definition of that label",
          fmt::format("[{}]: <address>", match[3]));
    }
    static const Regex collapsed(R"((?:^|[\s(])(\[([^\[\]^\n]{4,})\]\[\])(?:[\s.,;:!?)]|$))");
    for (const Match& match : collapsed.find_all(text_)) {
      if (is_bare(match[1]))
        add(Kind::no_definition, match[2], "the page has no definition of that label",
            fmt::format("[{}]: <address>", match[2]));
    }
  }

  const Block& block_;
  std::string_view text_;
  std::string_view source_;
  std::vector<LinkSlip>& slips_;
};

// MyST holds RST in `eval-rst`, and RST converters may hold Markdown in directives of their own.
bool is_rst(const Document& document, const Block& block) {
  for (const Block* outer = &block; outer; outer = document.at(outer->parent)) {
    if (outer->kind == Block::Kind::directive && outer->name == "eval-rst") return true;
  }
  return document.language == Language::rst;
}

}  // namespace

std::vector<LinkSlip> read_link_slips(const Document& document, std::string_view source) {
  std::vector<LinkSlip> slips;
  for (const Block& block : document.blocks) {
    const auto text = block.text.view();
    if (block.kind > Block::Kind::cell || text.size() > longest_block || !is_known_prose(document, block)) continue;
    SlipReader reader(block, source, slips);
    if (is_rst(document, block)) {
      reader.read_rst();
      continue;
    }
    if (contains(text, ']')) reader.read_markdown();
    if (contains(text, ">_")) reader.read_rst_in_markdown();
    add_roles_in_markdown(block, slips);
  }
  return slips;
}

}  // namespace checkdocs
