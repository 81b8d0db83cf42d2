#include "prose/markdown_islands.h"

#include "base/language.h"
#include "base/regex.h"
#include "base/strings.h"

namespace checkdocs {
namespace {

using Kind = Island::Kind;

// A later line, if it is still inside the containers of the first.
std::optional<LineRest> line_inside(const IslandSite& site, size_t line) {
  if (line >= site.lines.size() || site.budget == 0) return std::nullopt;
  LineRest rest{site.lines[line]};
  site.budget -= std::min(site.budget, rest.text.size() + 8 * (site.containers.depth() + 1));
  return site.containers.enter(rest) == site.containers.depth() ? std::optional(rest) : std::nullopt;
}

struct Stop {
  size_t line;
  std::optional<LineRest> rest;  // none if the container ended first
};

template <typename Stops>
Stop find_line(const IslandSite& site, const Stops& stops) {
  for (size_t line = site.line + 1;; ++line) {
    const auto rest = line_inside(site, line);
    if (!rest || stops(*rest)) return {line, rest};
  }
}

// The lines after the first and before `end`, with their line ends.
Excerpt body_until(const IslandSite& site, size_t end, size_t indent) {
  Excerpt body("", site.text.source(site.rest.text).end);
  for (size_t line = site.line + 1; line < end; ++line) {
    LineRest rest{site.lines[line]};
    site.containers.enter(rest);
    rest.unindent(indent);
    const Span range = site.text.range_of(rest.text);
    body.append(site.text.slice(Span{range.begin, range.end + 1}));
  }
  return body;
}

Island island_of(const IslandSite& site, Kind kind, std::string_view name = {}, std::string_view argument = {}) {
  return {
      .kind = kind,
      .name = std::string(name),
      .argument = argument.empty() ? Excerpt("", site.text.source(site.rest.content()).end) : site.text.slice(argument),
      .last_line = site.line};
}

Island ended_at(const IslandSite& site, Island island, const Stop& stop) {
  island.body = body_until(site, stop.line, site.rest.indent());
  island.last_line = stop.rest ? stop.line : stop.line - 1;
  return island;
}

Island with_indented_body(const IslandSite& site, Island island, size_t least) {
  const size_t own = site.rest.indent();
  size_t indent = own + 4;
  for (size_t line = site.line + 1; const auto rest = line_inside(site, line); ++line) {
    if (rest->is_blank()) continue;
    if (rest->indent() < own + least) break;
    indent = std::min(indent, rest->indent());
    island.last_line = line;
  }
  island.body = body_until(site, island.last_line + 1, indent);
  return island;
}

Stop closing_fence(const IslandSite& site, std::string_view fence) {
  return find_line(site, [&](const LineRest& rest) {
    const auto content = rest.content();
    return content.starts_with(fence) && content.find_first_not_of(fence[0]) == npos && rest.indent() < 4;
  });
}

// Authors put fences in a sample of Markdown without making the outer one longer. All of it is meant as the sample.
Stop outer_closing_fence(const IslandSite& site, std::string_view fence) {
  size_t depth = 1;
  return find_line(site, [&](const LineRest& rest) {
    if (!rest.content().starts_with(fence) || rest.indent() >= 4) return false;
    depth = rest.content().find_first_not_of(fence[0]) == npos ? depth - 1 : depth + 1;
    return depth == 0;
  });
}

Match braced_name(std::string_view info) {
  static const Regex braced(R"(\{([A-Za-z][\w:+-]*)\}\s*(.*))");
  return braced.match(info);
}

Island open_code_fence(const IslandSite& site, std::string_view info) {
  static const Regex language(R"((?:\{\s*\.?)?([^\s{},]*)[\s,}]*(.*))");
  if (info == "eval_rst") return island_of(site, Kind::directive, "eval-rst");
  if (info == "math") return island_of(site, Kind::math);
  // Quarto and R Markdown write a language as MyST writes a directive.
  if (const Match name = braced_name(info); name && language_of_fence(name[1]) != Language::python) {
    return island_of(site, Kind::directive, name[1], name[2]);
  }
  if (info == "{doctest}") return island_of(site, Kind::directive, "doctest");
  const Match match = language.match(info);
  return island_of(site, Kind::code, match[1], match[2]);
}

std::optional<Island> code_fence(const IslandSite& site, std::string_view line) {
  const auto fence = line.substr(0, line.find_first_not_of(line[0]));
  const auto info = trim(line.substr(fence.size()));
  if (fence.size() < 3 || (line[0] == '`' && contains(info, '`'))) return std::nullopt;
  const Stop nested = language_of_fence(info) == Language::markdown ? outer_closing_fence(site, fence) : Stop{};
  return ended_at(site, open_code_fence(site, info), nested.rest ? nested : closing_fence(site, fence));
}

// MyST's `:::{name}`, the `:::name` of Docusaurus and VuePress, and mkdocstrings' `::: name`, which has no end.
std::optional<Island> colon_fence(const IslandSite& site, std::string_view line) {
  static const Regex plain(R"(([A-Za-z_][\w.:/-]*)\s*(.*))");
  const auto fence = line.substr(0, line.find_first_not_of(':'));
  const auto info = trim(line.substr(fence.size()));
  if (fence.size() < 3) return std::nullopt;
  if (const Match name = braced_name(info)) {
    return ended_at(site, island_of(site, Kind::directive, name[1], name[2]), closing_fence(site, fence));
  }
  const Match name = plain.match(info);
  if (!name) return std::nullopt;
  if (line.starts_with("::: ") || (fence.size() == 3 && contains(name[1], '.'))) {
    const Stop next = find_line(site, [](const LineRest& rest) { return rest.content().starts_with(":::"); });
    if (!next.rest || next.rest->content() != ":::") {
      return with_indented_body(site, island_of(site, Kind::verbatim, "mkdocstrings", info), 2);
    }
  }
  return ended_at(site, island_of(site, Kind::container, name[1], trim(name[2], "[] ")), closing_fence(site, fence));
}

std::optional<Island> admonition(const IslandSite& site, std::string_view line) {
  static const Regex note(R"re((?:!!!|\?\?\?\+?) *([\w-]+)[\w -]*(?:"(.*)")?)re");
  static const Regex tab(R"re(===[!+]{0,2} +()"(.*)")re");
  const Match match = (line[0] == '=' ? tab : note).match(line);
  if (!match) return std::nullopt;
  const std::string name = line[0] == '=' ? "tab" : lower(match[1]);
  return with_indented_body(site, island_of(site, Kind::container, name, match[2]), 4);
}

std::optional<Island> display_math(const IslandSite& site, std::string_view line) {
  static const Regex environment(R"(^\\begin(\{[a-zA-Z]+\*?\}))");
  static const Regex last_line(R"(\$\$(\s*\([^()]*\))?$)");
  const Match begin = environment.find(line);
  if (!begin && !line.starts_with("$$")) return std::nullopt;
  const std::string closer = begin ? "\\end" + std::string(begin[1]) : "$$";
  const auto is_last = [&](std::string_view text) { return begin ? text.ends_with(closer) : last_line.is_in(text); };
  Island island = island_of(site, Kind::math);
  const auto first = without_prefix(line, "$$");
  island.body = site.text.slice(before(first, "$$"));
  if (contains(first, closer)) return is_last(first) ? std::optional(island) : std::nullopt;
  const Stop stop =
      find_line(site, [&](const LineRest& rest) { return rest.is_blank() || contains(rest.text, closer); });
  if (!stop.rest || !is_last(stop.rest->content())) return std::nullopt;
  if (!first.empty()) island.body.append("\n", site.text.source(line).end);
  const Excerpt rest = body_until(site, stop.line + 1, site.rest.indent());
  island.body.append(rest.slice(before(rest.view(), "$$")));
  island.last_line = stop.line;
  return island;
}

std::optional<Island> label(const IslandSite& site, std::string_view line) {
  if (!line.ends_with(")=") || line.size() < 4) return std::nullopt;
  return island_of(site, Kind::label, {}, line.substr(1, line.size() - 3));
}

Island comment_of(const IslandSite& site, std::string_view content) {
  Island island = island_of(site, Kind::comment);
  island.body = site.text.slice(trim(content));
  return island;
}

std::optional<Island> percent_comment(const IslandSite& site, std::string_view line) {
  if (site.in_paragraph && line.size() > 1 && line[1] != ' ') return std::nullopt;
  return comment_of(site, line.substr(1));
}

std::optional<Island> mdx_comment(const IslandSite& site, std::string_view line) {
  if (!line.starts_with("{/*")) return std::nullopt;
  if (line.ends_with("*/}")) return comment_of(site, without_suffix(line.substr(3), "*/}"));
  const Stop stop = find_line(site, [](const LineRest& rest) { return contains(rest.text, "*/}"); });
  if (!stop.rest || contains(line, "*/}")) return std::nullopt;
  return ended_at(site, island_of(site, Kind::comment), stop);
}

std::optional<Island> mdx_statement(const IslandSite& site, std::string_view line) {
  static const Regex statement(
      R"(import\s(?:.*\sfrom\s+)?['"].*['"];?|import \{|export (?:const|default|function)\s.*)");
  if (site.in_paragraph || !statement.is_all_of(line)) return std::nullopt;
  Island island = comment_of(site, line);
  island.last_line = find_line(site, [](const LineRest& rest) { return rest.is_blank(); }).line - 1;
  return island;
}

// MDX reads what is inside a component as Markdown, however far it is indented.
std::optional<Island> mdx_component(const IslandSite& site, std::string_view line) {
  static const Regex tag(R"(<([A-Z][a-z][\w.]*)(?:\s[^<]*[^/<])?>)");
  const Match match = tag.match(line);
  if (!match) return std::nullopt;
  const std::string closer = "</" + std::string(match[1]) + ">";
  size_t indent = npos;
  const Stop stop = find_line(site, [&](const LineRest& rest) {
    if (rest.content() == closer && rest.indent() <= site.rest.indent()) return true;
    if (!rest.is_blank()) indent = std::min(indent, rest.indent());
    return false;
  });
  if (!stop.rest) return std::nullopt;
  Island island = island_of(site, Kind::container, match[1]);
  island.body = body_until(site, stop.line, indent);
  island.last_line = stop.line;
  return island;
}

std::optional<Island> snippet(const IslandSite& site, std::string_view line) {
  static const Regex marker(R"(-+8<-+\s+["'](.+)["'])");
  const Match match = marker.match(line);
  return match ? std::optional(island_of(site, Kind::verbatim, "snippet", match[1])) : std::nullopt;
}

std::optional<Island> footnote(const IslandSite& site, std::string_view line) {
  static const Regex start(R"(\[\^([^\]\s]+)\]:\s*(.*))");
  const Match match = start.match(line);
  if (!match) return std::nullopt;
  Island island = with_indented_body(site, island_of(site, Kind::footnote, {}, match[1]), 2);
  Excerpt body = site.text.slice(match[2]);
  if (!island.body.empty()) body.append("\n", site.text.source(line).end);
  body.append(island.body);
  island.body = std::move(body);
  return island;
}

std::optional<Island> definition(const IslandSite& site, std::string_view line) {
  static const Regex start(R"(\[((?:[^\[\]\\]|\\.)+)\]:\s*(.*))");
  static const Regex target(R"((?:<([^<>]*)>|([^\s<]\S*))(?:\s+(".*"|'.*'|\(.*\)))?)");
  static const Regex title(R"(".*"|'.*'|\(.*\))");
  const Match label = site.in_paragraph ? Match() : start.match(line);
  if (!label) return std::nullopt;
  const auto content_of = [&](size_t index) { return line_inside(site, index).value_or(LineRest{}).content(); };
  const size_t last = label[2].empty() ? site.line + 1 : site.line;
  const Match parts = target.match(label[2].empty() ? content_of(last) : label[2]);
  if (!parts) return std::nullopt;
  Island island = island_of(site, Kind::definition, label[1], parts[1].empty() ? parts[2] : parts[1]);
  island.last_line = parts[3].empty() && title.is_all_of(content_of(last + 1)) ? last + 1 : last;
  if (!parts[3].empty()) island.body = site.text.slice(parts[3].substr(1, parts[3].size() - 2));
  return island;
}

}  // namespace

std::optional<Island> read_island(const IslandSite& site) {
  const auto line = site.rest.content();
  switch (line[0]) {
    case '`':
    case '~':
      return code_fence(site, line);
    case ':':
      return colon_fence(site, line);
    case '!':
    case '?':
    case '=':
      return admonition(site, line);
    case '$':
    case '\\':
      return display_math(site, line);
    case '(':
      return label(site, line);
    case '%':
      return percent_comment(site, line);
    case '{':
      return mdx_comment(site, line);
    case 'i':
    case 'e':
      return mdx_statement(site, line);
    case '<':
      return mdx_component(site, line);
    case '-':
      return snippet(site, line);
    case '[':
      return line.starts_with("[^") ? footnote(site, line) : definition(site, line);
    default:
      return std::nullopt;
  }
}

}  // namespace checkdocs
