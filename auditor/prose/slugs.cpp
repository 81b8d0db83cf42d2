#include "prose/slugs.h"

#include <fmt/format.h>
#include <utf8proc.h>

#include <cstdlib>
#include <memory>

#include "base/regex.h"
#include "base/strings.h"
#include "base/unicode.h"

namespace checkdocs {
namespace {

// `é` becomes `e` and a mark, which the caller then drops.
std::string decomposed(std::string_view text) {
  const std::string terminated(text);
  const std::unique_ptr<utf8proc_uint8_t, void (*)(void*)> result(
      utf8proc_NFKD(reinterpret_cast<const utf8proc_uint8_t*>(terminated.c_str())), std::free);
  return result ? reinterpret_cast<const char*>(result.get()) : terminated;
}

// A picture's alt text is no part of a slug.
std::string words_of(const Block& heading) {
  std::string words;
  size_t done = 0;
  for (const Inline& mark : heading.inlines) {
    if (mark.kind != Inline::Kind::image || mark.range.begin < done) continue;
    words += heading.text.view({done, mark.range.begin});
    done = mark.range.end;
  }
  return words + std::string(heading.text.view().substr(done));
}

// Renderers disagree about tags, attribute lists, emoji codes, and the spaces that these leave behind.
std::vector<std::string> readings_of(const Block& heading, std::string_view source) {
  static const Regex tag(R"(<[^<>]*>|:\w+:|\x{FE0F})");
  const std::string words = words_of(heading);
  std::vector<std::string> readings{words};
  if (tag.is_in(words)) readings.push_back(tag.replace_all(words, ""));
  if (contains(source, '<') || contains(source, "![")) {
    const std::string trimmed(trim(words));
    readings.insert(readings.end(), {trimmed, trimmed + " ", " " + trimmed});
  }
  if (contains(source, '{')) readings.emplace_back(trim(before(source, "\n"), "# "));
  return readings;
}

}  // namespace

std::string lower_case(std::string_view text) {
  std::string lowered;
  for (size_t at = 0; at < text.size();) {
    const auto code_point = static_cast<utf8proc_int32_t>(next_code_point(text, at));
    append_code_point(lowered, static_cast<char32_t>(utf8proc_tolower(code_point)));
  }
  return lowered;
}

std::string slug_of(std::string_view heading, Renderer renderer) {
  static const Regex punctuation(R"([^\pL\pM\pN\p{Pc}\s-])");
  static const Regex not_for_pandoc(R"(^\PL+|[^\pL\pN_.\s-])");
  static const Regex not_ascii(R"([^\x00-\x7F])");
  static const Regex space(R"(\s)");
  static const Regex gap(R"([\s-]+)");
  static const Regex not_alphanumeric("[^a-z0-9]+");
  const std::string text = lower_case(heading);
  switch (renderer) {
    case Renderer::github:
      return space.replace_all(punctuation.replace_all(text, ""), "-");
    case Renderer::gitlab:
      return gap.replace_all(punctuation.replace_all(text, ""), "-");
    case Renderer::mkdocs:
      return gap.replace_all(trim(punctuation.replace_all(not_ascii.replace_all(decomposed(text), ""), "")), "-");
    case Renderer::docutils: {
      const std::string id = not_alphanumeric.replace_all(not_ascii.replace_all(decomposed(text), ""), "-");
      return std::string(trim_right(trim_left(id, "-0123456789"), "-"));
    }
    case Renderer::jupyter:
      return space.replace_all(text, "-");
    case Renderer::pandoc:
      return join(split_words(not_for_pandoc.replace_all(text, "")), "-");
  }
  return text;
}

std::vector<Slug> heading_slugs(const Document& document, std::string_view text, Renderer renderer) {
  std::vector<Slug> slugs;
  StringMap<size_t> uses;
  for (const Block& block : document.blocks) {
    if (block.kind != Block::Kind::heading) continue;
    const auto readings = readings_of(block, text.substr(block.span.begin, block.span.size()));
    const std::string plain = slug_of(readings.front(), renderer);
    const size_t repeat = uses[plain]++;
    const bool is_mkdocs = renderer == Renderer::mkdocs;
    const size_t number = is_mkdocs && plain.empty() ? repeat + 1 : repeat;
    const std::string suffix = number == 0 ? "" : fmt::format("{}{}", is_mkdocs ? '_' : '-', number);
    slugs.push_back({plain + suffix, block.span});
    for (size_t index = 1; index < readings.size(); ++index) {
      slugs.push_back({slug_of(readings[index], renderer) + suffix, block.span, true});
    }
  }
  return slugs;
}

}  // namespace checkdocs
