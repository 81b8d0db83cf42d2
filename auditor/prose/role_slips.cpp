#include "prose/role_slips.h"

#include <fmt/format.h>

#include <algorithm>
#include <string>

#include "base/regex.h"
#include "base/strings.h"
#include "base/url.h"

namespace checkdocs {
namespace {

using Kind = LinkSlip::Kind;

const std::string role_name =
    "((?:py:|cpp:|c:|std:)?(?:ref|numref|doc|term|class|func|meth|mod|attr|exc|data|obj|const|member|macro|any))";

// The end of the text that stands before a mark.
std::string_view lead_of(const Block& block, const Inline& mark) {
  constexpr size_t longest = 16;
  return block.text.view({mark.range.begin - std::min(mark.range.begin, longest), mark.range.begin});
}

// The role whose name, between its colons, ends a mark's lead.
Match role_ending(std::string_view lead) {
  static const Regex role(R"((?:^|[\s(]):)" + role_name + ":$");
  return lead.ends_with(':') ? role.find(lead) : Match();
}

class RoleReader {
 public:
  RoleReader(const Block& block, std::string_view source, std::vector<LinkSlip>& slips)
      : block_(block), source_(source), slips_(slips) {}

  void read() {
    for (const Inline& mark : block_.inlines) {
      if (mark.kind == Inline::Kind::code) read_literal(mark);
      if (mark.kind == Inline::Kind::link) read_link(mark);
      if (mark.kind == Inline::Kind::role && !read_content(mark) && mark.role.empty()) read_colons(mark);
    }
    if (contains(block_.text.view(), '`')) read_unparsed();
  }

 private:
  void add(const Excerpt& target, std::string_view cause, std::string_view role, std::string_view content) {
    if (target.empty() || has_placeholder(target.view())) return;
    const std::string prefix = role.empty() ? "" : fmt::format(":{}:", role);
    slips_.push_back({Kind::markup, target, cause, fmt::format("{}`{}`", prefix, join(split_words(content), " "))});
  }

  void read_literal(const Inline& mark) {
    if (const Match match = role_ending(lead_of(block_, mark)))
      add(block_.text.slice(mark.range), "a role takes single backquotes", match[1], block_.text.view(mark.range));
  }

  // The parser takes a role with an underscore after it for a link, and leaves out the role's name.
  void read_link(const Inline& mark) {
    static const Regex role(":" + role_name + ":`$");
    constexpr size_t longest = 16;
    const size_t at = mark.range.empty() ? 0 : block_.text.source(mark.range).begin;
    const auto lead = source_.substr(0, at).substr(at - std::min(at, longest));
    const Match match = lead.ends_with(":`") ? role.find(lead) : Match();
    if (!match || !split_url(mark.target.view()).is_web()) return;
    slips_.push_back({Kind::markup, mark.target, "it is written as a role and as a link at once",
                      fmt::format("`{} <{}>`_", block_.text.view(mark.range), mark.target.view())});
  }

  // True if what stands between the backquotes is at fault.
  bool read_content(const Inline& mark) {
    static const Regex reference(role_name);
    static const Regex unclosed(R"([^<>`]*[^<>`\s]\s+<(~?[A-Za-z_][\w/-]*[._/-][\w./-]+))");
    static const Regex runs_on(R"(^([\w.]*\w)(?:\(\))?[:,.']?\s[^`]*\s:[\w:]+:(?:`|$))");
    const auto target = mark.target.view();
    const bool is_suspect = target.find_first_of("`<") != npos || target.starts_with("http") || target.ends_with(':');
    if (!is_suspect || (!mark.role.empty() && !reference.is_all_of(mark.role))) return false;
    const auto words = block_.text.view(mark.range);
    const auto name = before(target, "`");
    if (const Match match = unclosed.match(target)) {
      add(mark.target.slice(match[1]), "no `>` closes its target", mark.role, std::string(target) + ">");
    } else if (split_url(target).is_web() && (words != target || !mark.role.empty())) {
      slips_.push_back({Kind::markup, mark.target,
                        mark.role.empty() ? "no underscore follows its last backquote" : "this role takes no address",
                        fmt::format("`{} <{}>`_", join(split_words(words), " "), target)});
    } else if (!mark.role.empty() && target.size() == name.size() + 1 && !block_.text.source(mark.range).empty() &&
               source_[block_.text.source(mark.range).end - 2] != '\\') {
      add(mark.target.slice(name), "two backquotes close its role", mark.role, name);
    } else if (const Match open = mark.role.empty() ? Match() : runs_on.find(target)) {
      add(mark.target.slice(open[1]), "no backquote closes its role", mark.role, open[1]);
    } else {
      return false;
    }
    return true;
  }

  // Markup may start where other markup ends.
  bool follows_markup(const Inline& mark, std::string_view role) const {
    return std::ranges::any_of(
        block_.inlines, [&](const Inline& other) { return other.range.end + role.size() + 2 == mark.range.begin; });
  }

  // A role with a colon too few or too many leaves its name before text in the default role.
  void read_colons(const Inline& mark) {
    static const Regex miswritten(R"((?:^|[\s(])(?::)" + role_name + "::|" + role_name + R"(:|:)" + role_name + ": )$");
    const auto lead = lead_of(block_, mark);
    static const Regex glued("[a-z.,]:" + role_name + ":$");
    if (!lead.ends_with(':') && !lead.ends_with(": ")) return;
    const Match match = miswritten.find(lead);
    if (const Match role = match ? Match() : glued.find(lead); role && !follows_markup(mark, role[1]))
      add(mark.target, "no space parts its role from the word before", role[1], mark.target.view());
    if (!match) return;
    const size_t group = !match[1].empty() ? 1 : !match[2].empty() ? 2 : 3;
    const auto* cause = group == 1   ? "its role has a colon too many"
                        : group == 2 ? "its role lacks the first colon"
                                     : "a space parts it from its role";
    add(mark.target, cause, match[group], mark.target.view());
  }

  // Backquotes that are still in the text were not read as markup.
  void read_unparsed() {
    static const Regex colonless(":" + role_name + R"(`(~?[\w.:/-]+(?: [\w-]+)*)(?:\(\))?`)");
    static const Regex unclosed(":" + role_name + R"(:`(~?[\w.:/-]*\w)(?:\(\))?[^`]*$)");
    for (const Regex* pattern : {&colonless, &unclosed}) {
      for (const Match& match : pattern->find_all(block_.text.view())) {
        const size_t begin = block_.text.range_of(match[0]).begin;
        const auto covers = [&](const Inline& mark) { return mark.range.contains(begin); };
        if (std::ranges::any_of(block_.inlines, covers) ||
            contains(source_.substr(block_.span.begin, block_.span.size()), "\\`"))
          continue;
        add(block_.text.slice(match[2]),
            pattern == &colonless ? "its role lacks the second colon" : "no backquote closes its role", match[1],
            match[2]);
      }
    }
  }

  const Block& block_;
  std::string_view source_;
  std::vector<LinkSlip>& slips_;
};

}  // namespace

void add_role_slips(const Block& block, std::string_view source, std::vector<LinkSlip>& slips) {
  RoleReader(block, source, slips).read();
}

void add_roles_in_markdown(const Block& block, std::vector<LinkSlip>& slips) {
  static const Regex titled(R"((?s).*<([^<>]+)>)");
  for (const Inline& mark : block.inlines) {
    const auto lead = mark.kind == Inline::Kind::code ? lead_of(block, mark) : "";
    const Match match = role_ending(lead);
    if (!match) continue;
    const auto content = block.text.view(mark.range);
    const Match title = titled.match(content);
    slips.push_back({Kind::role_in_markdown, block.text.slice(title ? title[1] : content),
                     "its role is written in RST, on a MyST page", fmt::format("{{{}}}`{}`", match[1], content)});
  }
}

}  // namespace checkdocs
