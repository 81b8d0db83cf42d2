#include "prose/html.h"

#include "base/regex.h"
#include "base/strings.h"
#include "prose/cmark.h"

namespace checkdocs {
namespace {

bool is_element(std::string_view name) {
  static const auto names = split_words(
      "a abbr article aside audio b big blockquote body br button caption center cite code col colgroup dd del details "
      "div dl dt em embed figcaption figure font footer h1 h2 h3 h4 h5 h6 head header hr html i iframe img ins kbd li "
      "main mark nav nobr ol p picture pre q s samp script section small span strike strong style sub summary sup svg "
      "table tbody td tfoot th thead tr tt u ul var video wbr");
  return holds(names, name);
}

std::vector<Option> read_attributes(const Excerpt& html, std::string_view text) {
  static const Regex attribute(R"re(([^\s"'=<>/]+)(?:\s*=\s*(?:"([^"]*)"|'([^']*)'|([^\s"'>]+)))?)re");
  std::vector<Option> attributes;
  if (text.empty()) return attributes;
  for (const Match& match : attribute.find_all(text)) {
    const auto value = !match[2].empty() ? match[2] : !match[3].empty() ? match[3] : match[4];
    attributes.push_back({lower(match[1]), value.empty() ? Excerpt() : resolve_entities(html.slice(value))});
  }
  return attributes;
}

// One past the `>` of the tag that `text` starts with, or 0.
size_t size_of_tag(std::string_view text) {
  for (size_t at = 1; at < text.size() && text[at] != '<'; ++at) {
    if (text[at] == '>') return at + 1;
    if ((text[at] == '"' || text[at] == '\'') && trim_right(text.substr(0, at)).ends_with('=')) {
      at = text.find(text[at], at + 1);
      if (at == npos) break;
    }
  }
  return 0;
}

// The tag or comment at `at`, and then `at` is past it.
std::optional<HtmlToken> read_markup(const Excerpt& html, size_t& at) {
  static const Regex tag(R"((?s)<(/?)([A-Za-z][\w.-]*)((?:[\s/].*)?)>)");
  const auto rest = html.view().substr(at);
  if (rest.starts_with("<!--")) {
    const auto content = before(rest.substr(4), "-->");
    const auto whole = rest.substr(0, content.size() + 7);
    at += whole.size();
    return HtmlToken{.kind = HtmlToken::Kind::comment, .span = html.source(whole), .text = html.slice(trim(content))};
  }
  const Match match = tag.match(rest.substr(0, size_of_tag(rest)));
  if (!match) return std::nullopt;
  HtmlToken token{.kind = match[1].empty() ? HtmlToken::Kind::open : HtmlToken::Kind::close,
                  .span = html.source(match[0]),
                  .name = lower(match[2])};
  if (token.kind == HtmlToken::Kind::open) {
    if (!is_element(token.name) && !contains(match[3], '=') && !match[3].ends_with('/')) return std::nullopt;
    token.attributes = read_attributes(html, match[3]);
  }
  at += match[0].size();
  if (token.kind == HtmlToken::Kind::open && is_one_of(token.name, {"script", "style"})) {
    at += before(html.view().substr(at), "</" + std::string(match[2])).size();
  }
  return token;
}

Excerpt without_indentation(const Excerpt& text) {
  Excerpt result;
  for (size_t at = 0; at < text.size();) {
    const size_t end = std::min(text.view().find('\n', at), text.size() - 1) + 1;
    result.append(text.slice(Span{at, end}));
    at = text.view().find_first_not_of(" \t\n", end);
  }
  return result;
}

}  // namespace

const Excerpt* HtmlToken::attribute(std::string_view attribute_name) const {
  const auto found = std::ranges::find(attributes, attribute_name, &Option::name);
  return found == attributes.end() ? nullptr : &found->value;
}

std::vector<HtmlToken> tokenize_html(const Excerpt& html, bool keep_indentation) {
  std::vector<HtmlToken> tokens;
  size_t text_begin = 0;
  const auto end_text = [&](size_t end) {
    if (end == text_begin) return;
    const Excerpt text = html.slice(Span{text_begin, end});
    tokens.push_back(
        {.span = text.source(), .text = resolve_entities(keep_indentation ? text : without_indentation(text))});
  };
  for (size_t at = html.view().find('<'); at != npos; at = html.view().find('<', at)) {
    const size_t begin = at;
    if (auto token = read_markup(html, at)) {
      end_text(begin);
      tokens.push_back(std::move(*token));
      text_begin = at;
    } else {
      ++at;
    }
  }
  end_text(html.size());
  return tokens;
}

std::optional<Entity> entity_at(std::string_view text) {
  static const Regex entity(R"(^&(?:#[0-9]{1,8}|#[xX][0-9a-fA-F]{1,8}|[A-Za-z][A-Za-z0-9]+);)");
  const Match match = entity.find(text.substr(0, 40));
  if (!match) return std::nullopt;
  if (match[0] == "&amp;") return Entity{match[0].size(), "&"};
  // cmark has HTML's table of names, and this is its only door.
  const CmarkTree tree = parse_cmark(match[0]);
  const auto meaning = literal_of(cmark_node_first_child(cmark_node_first_child(tree.get())));
  if (meaning == match[0]) return std::nullopt;
  return Entity{match[0].size(), std::string(meaning)};
}

Excerpt resolve_entities(const Excerpt& text) {
  Excerpt result;
  size_t done = 0;
  for (size_t at = text.view().find('&'); at != npos; at = text.view().find('&', at + 1)) {
    if (const auto entity = entity_at(text.view().substr(at))) {
      result.append(text.slice(Span{done, at}));
      done = at + entity->size;
      result.append(entity->text, text.source(Span{at, done}));
    }
  }
  result.append(text.slice(Span{done, text.size()}));
  return result;
}

}  // namespace checkdocs
