#include "prose/rst_lines.h"

#include "base/strings.h"

namespace checkdocs::rst {

std::vector<Line> lines_of(const Excerpt& text) {
  constexpr size_t tab_width = 8;
  std::vector<Line> lines;
  for (const auto raw : split_lines(text.view())) {
    Line line{trim_right(trim_left(raw, " \t\r\f\v"), " \t\r\f\v")};
    for (size_t at = 0; !line.is_blank() && raw.data() + at < line.text.data(); ++at) {
      line.indent += raw[at] == '\t' ? tab_width - line.indent % tab_width : 1;
    }
    lines.push_back(line);
  }
  return lines;
}

Lines until_blank(Lines lines) {
  size_t count = 0;
  while (count < lines.size() && !lines[count].is_blank()) ++count;
  return lines.first(count);
}

Lines indented_run(Lines lines, size_t skipped) {
  size_t count = skipped;
  for (size_t at = skipped; at < lines.size() && (lines[at].is_blank() || lines[at].indent > 0); ++at) {
    if (!lines[at].is_blank()) count = at + 1;
  }
  return lines.first(count);
}

Lines without_blank_edges(Lines lines) {
  while (!lines.empty() && lines.front().is_blank()) lines = lines.subspan(1);
  while (!lines.empty() && lines.back().is_blank()) lines = lines.first(lines.size() - 1);
  return lines;
}

Lines dedent(Lines lines) {
  size_t least = npos;
  for (const auto& line : lines) {
    if (!line.is_blank()) least = std::min(least, line.indent);
  }
  for (auto& line : lines) line.indent -= std::min(least, line.indent);
  return lines;
}

Excerpt join_lines(const Excerpt& source, Lines lines) {
  Excerpt joined;
  for (const auto& line : lines) {
    const Span place = source.source(line.text);
    if (line.indent > 0) {
      joined.append(std::string(line.indent, ' '), Span{place.begin - std::min(place.begin, line.indent), place.begin});
    }
    joined.append(source.slice(line.text));
    if (&line != &lines.back()) joined.append("\n", place.end);
  }
  return joined;
}

Span span_of_lines(const Excerpt& source, Lines lines) {
  if (lines.empty()) return {};
  return {source.source(lines.front().text).begin, source.source(lines.back().text).end};
}

}  // namespace checkdocs::rst
