#include "graph/site/fragments.h"

#include "base/regex.h"
#include "base/url.h"

namespace checkdocs {
namespace {

// Docstrings and generated pages bring sections of their own.
bool brings_sections(const Block& directive) {
  return is_one_of(directive.name,
                   {"automodule", "automodapi", "autoapimodule", "click", "argparse", "autoprogram", "doxygenindex",
                    "doxygenfile", "doxygenpage", "doxygengroup", "changelog", "jinja"}) ||
         (directive.name == "mkdocstrings" && contains(directive.argument.view(), '-')) ||  // a plugin, not a module
         (directive.name == "raw" && directive.option("file"));
}

bool documents_code(const Block& directive) {
  const std::string& name = directive.name;
  return name.starts_with("auto") || name.starts_with("doxygen") || contains(name, ':') ||
         is_one_of(name, {"mkdocstrings", "module", "function", "class", "method", "attribute", "data", "exception",
                          "decorator", "property", "envvar", "option", "confval"});
}

void add_directive(PageFragments& fragments, const File& part, const Block& directive) {
  if (brings_sections(directive)) fragments.why_open = "its `" + directive.name + "` directive may add any anchor";
  if (documents_code(directive)) fragments.has_objects = true;
  const Place place{&part, directive.span};
  const std::string argument = lower(directive.argument.view());
  if (is_one_of(directive.name, {"contents", "topic", "rubric", "tab"})) {
    fragments.places.emplace(slug_of(argument.empty() ? "contents" : argument, Renderer::docutils), place);
  }
  const auto object = trim(before(argument, "("));
  if (documents_code(directive)) fragments.places.emplace(trim_left(after_last(object, " "), "*&"), place);
}

void add_heading(PageFragments& fragments, const File& part, const Block& heading) {
  static const Regex doc_builder_id(R"(\[\[\s*([^\[\]\s]+)\s*\]\])");
  if (contains(heading.text.view(), "{{")) fragments.why_open = "a template writes its headings";
  if (const Match id = doc_builder_id.find(heading.text.view())) {
    fragments.places.emplace(lower_case(id[1]), Place{&part, heading.span});
  }
}

// A paragraph that is all one variable or macro stands for whatever that writes.
bool is_macro_call(const Block& block) {
  static const Regex call(R"((?s)\{\{(?:[^%<]|[%<]\s*(?:include|read|partial|render)).*\}\}|\{%-?\s*\w+\s+["'].*%\})");
  return block.kind == Block::Kind::paragraph && block.inlines.empty() && call.is_all_of(block.text.view());
}

// RST's name for an address marks no place in its page, as an inline target or a footnote does.
bool names_address(const File& part, const Anchor& anchor) {
  if (part.language() != Language::rst || anchor.kind != Anchor::Kind::target) return false;
  const auto lead = part.text().view().substr(0, anchor.span.begin);
  return lead.ends_with('`') && !lead.ends_with("_`");
}

void add_part(PageFragments& fragments, const File& part, const std::vector<Renderer>& renderers) {
  const Document& document = part.document();
  if (!is_doc(part.language()) || part.is_unreadable()) fragments.why_open = "it includes a file that we don't read";
  for (const Renderer renderer : renderers) {
    for (const Slug& slug : heading_slugs(document, part.text().view(), renderer)) {
      fragments.places.emplace(slug.name, Place{&part, slug.span});
    }
  }
  for (const Anchor& anchor : document.anchors) {
    if (names_address(part, anchor)) continue;
    const Place place{&part, anchor.span};
    fragments.places.emplace(lower_case(anchor.name), place);
    if (anchor.kind != Anchor::Kind::id) fragments.places.emplace(slug_of(anchor.name, Renderer::docutils), place);
  }
  for (const Block& block : document.blocks) {
    if (block.kind == Block::Kind::directive) add_directive(fragments, part, block);
    if (block.kind == Block::Kind::heading) add_heading(fragments, part, block);
    if (block.is_prose() && block.text.view().starts_with("[[autodoc]]")) fragments.has_objects = true;
    if (is_macro_call(block)) fragments.why_open = "a macro writes a part of it";
  }
}

// Whatever the syntax, a page that gives a name to a place spells it after `id=`, `anchor` or `{#`. Its parser may be
// one that we don't have.
void add_spelled_ids(PageFragments& fragments, const File& part) {
  static const Regex id(
      R"re((?:[{<][^{}<>\n]*\b(?:id|anchor|slug)\s*[=:]?\s*\\?["'{]+#?|\{[:/* ]*#|[@\\]anchor +)([\pL\pN_][\pL\pN_.:-]*))re");
  const Document& document = part.document();
  for (const Block& block : document.blocks) {
    if (!block.is_prose() && block.kind != Block::Kind::comment) continue;
    for (const Match& match : id.find_all(part.text().slice(block.span)))
      fragments.places.emplace(lower_case(match[1]), Place{&part, part.text().span_of(match[1])});
  }
}

// Python-Markdown and kramdown need no space after a heading's marks.
void add_tight_headings(PageFragments& fragments, const File& part) {
  static const Regex heading(R"((?m)^#{1,6}([^#\s].*))");
  for (const Block& block : part.document().blocks) {
    if (block.kind != Block::Kind::paragraph || !contains(block.text.view(), '#')) continue;
    for (const Match& match : heading.find_all(block.text.view()))
      fragments.places.emplace(slug_of(match[1], Renderer::mkdocs), Place{&part, block.text.source(match[0])});
  }
}

// doc-builder's slugs are GitHub's, less their underscores.
void add_without_underscores(PageFragments& fragments, const File& part) {
  for (const Slug& slug : heading_slugs(part.document(), part.text().view(), Renderer::github)) {
    fragments.places.emplace(replace_all(slug.name, "_", ""), Place{&part, slug.span});
  }
}

}  // namespace

std::string fragment_key(std::string_view written) {
  return std::string(without_prefix(lower_case(percent_decode(before(written, ":~:"))), "user-content-"));
}

bool PageFragments::may_supply(std::string_view fragment) const {
  static const Regex by_browser_or_forge(
      R"((?s)top|readme|start-of-content|l\d+(?:c\d+)?(?:-l?\d+(?:c\d+)?)?|[/!].*|.*=.*|.*-ov-file|fn(?:ref)?[:-].+|__\w+|autotoc_md\d+|only-(?:light|dark)|gh-\w+-mode-only)");
  static const Regex by_sphinx(R"(id\d+|index-\d+|(?:term|equation|sphx-glr|footcite|grammar-token|cite)-.+)");
  static const Regex of_object(R"((?:module|envvar|cmdoption|confval)-.+|.*[._:].*)");
  // C has no namespaces, so its entries show their whole names.
  if (is_sphinx && fragment.starts_with("c.")) return places.contains(before(fragment.substr(2), "."));
  return by_browser_or_forge.is_all_of(fragment) || (is_sphinx && by_sphinx.is_all_of(fragment)) ||
         (has_objects && (is_sphinx ? of_object.is_all_of(fragment) : fragment.find_first_of(".:") != npos));
}

// The main one comes first.
std::vector<Renderer> Fragments::renderers_of(const File& page) const {
  std::vector<Renderer> renderers{Renderer::github};
  if (page.language() == Language::rst) renderers.insert(renderers.begin(), Renderer::docutils);
  if (page.language() == Language::notebook) renderers.push_back(Renderer::jupyter);
  if (docs_.files().find(".gitlab-ci.yml")) renderers.push_back(Renderer::gitlab);
  for (const File* home : docs_.view<Inclusions>().homes_of(page)) {
    const Site* site = docs_.view<Sites>().of(home->path());
    if (!site) continue;
    if (site->is_sphinx()) renderers.push_back(Renderer::docutils);
    if (!site->is_sphinx()) renderers.insert(renderers.end(), {Renderer::mkdocs, Renderer::gitlab});
    if (site->generator == Site::Generator::other) renderers.push_back(Renderer::pandoc);
  }
  return renderers;
}

const PageFragments& Fragments::of(const File& page) const {
  return pages_.get(page.path(), [&] {
    const auto& inclusions = docs_.view<Inclusions>();
    const auto renderers = renderers_of(page);
    PageFragments fragments{.is_sphinx = holds(renderers, Renderer::docutils)};
    const Site* site = inclusions.site_of(page);
    fragments.has_own_slugs = site && site->has_own_slugs;
    fragments.headings = heading_slugs(page.document(), page.text().view(), renderers.front());
    std::erase_if(fragments.headings, [](const Slug& slug) { return slug.is_variant; });
    for (const File* part : inclusions.neighbours_of(page)) {
      if (part->entry().kind == Entry::Kind::symlink || part->path().ends_with(".nblink")) continue;
      add_part(fragments, *part, renderers);
      if (part->language() == Language::markdown && site) add_spelled_ids(fragments, *part);
      if (holds(renderers, Renderer::mkdocs)) add_tight_headings(fragments, *part);
      if (site && site->generator == Site::Generator::doc_builder) add_without_underscores(fragments, *part);
      if (inclusions.is_incomplete(*part)) fragments.why_open = "we could not read all of it";
    }
    return fragments;
  });
}

}  // namespace checkdocs
