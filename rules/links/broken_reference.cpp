// A role, named reference, toctree entry, include or navigation entry that names what is not there.
#include "base/path.h"
#include "base/typos.h"
#include "code/definitions.h"
#include "graph/project/provenance.h"
#include "graph/site/labels.h"
#include "prose/directives.h"
#include "prose/stance.h"
#include "rules/links/builds.h"
#include "rules/links/destination.h"
#include "rules/links/docstring_references.h"
#include "rules/links/doxygen_references.h"
#include "rules/links/label.h"
#include "rules/links/objects.h"

namespace checkdocs::rules {
namespace {

using Kind = Reference::Kind;

// What RST's `name`_ may refer to: the targets and titles of all that shares its page.
struct Targets {
  StringMap<Place> places;
  bool is_open = false;
};

Targets targets_of(const Context& context, const File& page) {
  const auto& inclusions = context.docs.view<Inclusions>();
  Targets targets;
  for (const File* part : inclusions.neighbours_of(page)) {
    targets.is_open = targets.is_open || inclusions.is_incomplete(*part);
    for (const Anchor& anchor : part->document().anchors) {
      targets.places.emplace(reference_key(anchor.name), Place{part, anchor.span});
    }
    for (const Block& block : part->document().blocks) {
      const bool is_title = block.kind == Block::Kind::heading;
      if (!is_title && block.name != "contents") continue;
      targets.places.emplace(reference_key((is_title ? block.text : block.argument).view()), Place{part, block.span});
    }
  }
  if (const Site* site = inclusions.site_of(page); site && site->is_sphinx()) {
    targets.is_open = targets.is_open || site->is_partial || contains(site->common_text, "include::");
    for (const auto name : scan_labels(site->common_text))
      targets.places.emplace(reference_key(name), Place{site->config});
  }
  return targets;
}

// A name of the code may end in an underscore too. That mars a page only if something renders it, and a log is often
// pasted from commits.
bool is_plain_word(const Context& context, const File& page, const Link& link) {
  const bool is_bare = page.text().view().substr(link.target.source().end).starts_with('_');
  const auto names_address = [](const Anchor& anchor) { return anchor.kind == Anchor::Kind::target; };
  if (is_bare && is_record_page(page.path(), page.document())) return true;
  return is_bare && !context.docs.view<Inclusions>().site_of(page) && stem_of(page.path()) != "README" &&
         std::ranges::none_of(page.document().anchors, names_address);
}

Verdict judge_named(const Context& context, const File& page, const Targets& targets, const Link& link) {
  const auto name = link.target.view();
  if (const Place* target = lookup(targets.places, reference_key(name))) return verified(*target);
  const auto& labels = context.docs.view<Labels>();
  const auto is_meant = [&](const auto& target) { return is_typo_of(reference_key(name), target.first); };
  constexpr size_t most_targets = 500;
  const bool may_be_included =
      targets.is_open && (targets.places.size() > most_targets || std::ranges::none_of(targets.places, is_meant));
  if (may_be_included || labels.in_code(name)) return unknown("an included text or a docstring may define it");
  if (is_plain_word(context, page, link)) return unknown("it may be a word that ends in an underscore");
  const bool is_label = static_cast<bool>(labels.label(name));
  return drifted("the reference `{}` has no target", name)
      .because("no target or section title of this page has that name")
      .fixed_by(is_label ? fmt::format("Write :ref:`{}`, which reaches other pages", name)
                         : fmt::format("Add `.. _{}: <address>`, use a role, or escape the final underscore", name));
}

Verdict judge_object(const File& source, std::string_view name) {
  if (source.language() != Language::python || !source.tree().root() || source.tree().root().has_error()) {
    return unknown("the file did not parse as Python");
  }
  const Definition* definition = &source.facts(read_definitions).top;
  for (const auto part : split(name, ".")) {
    const bool is_function = definition->kind == Definition::Kind::function;
    if (is_function && find_word(definition->node.text(), part) != npos)
      return verified({&source, definition->name_span});
    definition = definition->member(part);
    if (!definition || definition->kind == Definition::Kind::import) {
      return drifted("{} defines no `{}`", source.path(), name)
          .because("`pyobject` must name a class, function or method of this file", {&source, {}})
          .fixed_by("Name an object that the file defines, or include the file that has it now");
    }
  }
  return verified({&source, definition->name_span});
}

Verdict judge_marker(const File& source, std::string_view option, std::string_view marker) {
  const size_t at = source.text().view().find(trim(marker, "\"'"));
  if (at != npos) return verified({&source, {at, at}});
  if (contains(marker, '\n') || contains(marker, '\\')) return unknown("it may be spelled otherwise");
  return drifted("{} does not contain `{}`", source.path(), marker)
      .because(fmt::format("`{}` must be text of this file", option), {&source, {}})
      .fixed_by("Put the marker back in the file, or name text that it has");
}

// The options that pick a part of an included file.
void judge_selection(const File& page, const Block& directive, const File& source, Ledger& ledger) {
  if (source.is_unreadable()) return;
  for (const auto& [option, value] : directive.options) {
    const Place place{&page, value.source()};
    if (value.empty()) continue;
    if (option == "pyobject") ledger.record(place, value.view(), judge_object(source, value.view()));
    if (is_one_of(option, {"start-after", "start-at", "end-before", "end-at"})) {
      ledger.record(place, value.view(), judge_marker(source, option, value.view()));
    }
  }
}

// A toctree may give a page's suffix, but the `doc` role may not.
std::optional<Verdict> judge_suffix_in_role(const Context& context, const File& page, const Reference& reference) {
  const auto target = reference.target.view();
  const Site* site = context.docs.view<Inclusions>().site_of(page);
  if (reference.kind != Kind::page || !page.document().blocks[reference.block].is_prose() || !site || !site->config ||
      !site->is_sphinx() || !holds(site->suffixes, suffix_of(target)) ||
      has_passed_strict_builds(context.docs, site, page, target, {})) {
    return std::nullopt;
  }
  return drifted("`{}` is no page's name", target)
      .because("the `doc` role takes it without its suffix")
      .replace_with(std::string(without_suffix(target, suffix_of(target))));
}

// Sphinx leaves out a directive that it does not know, and with it the file.
void judge_directive_names(const File& page, Ledger& ledger) {
  for (const Block& block : page.document().blocks) {
    if (block.kind != Block::Kind::directive) continue;
    for (const std::string_view meant : {"literalinclude", "toctree"}) {
      if (edit_distance(block.name, meant, 1) != 1 || block.name.ends_with(meant) || block.name.starts_with(meant))
        continue;
      const auto source = page.text().slice(block.span);
      const size_t at = source.find(block.name);
      if (at == npos) continue;
      ledger.record({&page, page.text().span_of(source.substr(at, block.name.size()))}, block.name,
                    drifted("`{}` is no directive", block.name)
                        .because(fmt::format("Sphinx has `{}`", meant))
                        .replace_with(std::string(meant)));
    }
  }
}

void judge_reference(const Context& context, const File& page, const Reference& reference, Ledger& ledger) {
  const Excerpt& target = reference.target;
  const auto record = [&](Verdict verdict) {
    ledger.record({&page, target.source()}, target.view(), std::move(verdict));
  };
  if (reference.kind == Kind::label) return record(judge_label(context, page, target));
  if (reference.kind == Kind::term) return record(judge_term(context, page, target));
  if (reference.kind == Kind::contents_pattern) return;
  const Destination destination = Destinations(context.docs, nullptr).of(page, reference);
  auto slip = destination.file ? judge_suffix_in_role(context, page, reference) : std::nullopt;
  record(slip ? std::move(*slip) : judge_destination(context, page, target, destination));
  const Block& block = page.document().blocks[reference.block];
  if (destination.file && block.name.ends_with("include")) judge_selection(page, block, *destination.file, ledger);
}

void judge_navigation(const Context& context, const Site& site, Ledger& ledger) {
  for (const auto& [text, place] : site.navigation) {
    const size_t offset = place.text().find(text);
    const Excerpt target(text, place.span.begin + (offset == npos ? 0 : offset));
    const Destination destination = Destinations(context.docs, nullptr).of(site, target.view());
    if (destination.state == Destination::State::elsewhere) continue;
    ledger.record({place.file, target.source()}, text, judge_destination(context, *place.file, target, destination));
  }
}

// An old proposal or note that no site shows. The forge shows the logs at the root.
bool is_shelved(const Context& context, const File& page) {
  return page.language() == Language::rst && !folder_of(page.path()).empty() &&
         !context.docs.view<Inclusions>().site_of(page) && is_record_page(page.path(), page.document());
}

void run(const Context& context, Ledger& ledger) {
  context.each_page([&](const File& page) {
    if (is_specimen(page)) return;
    if (const auto& references = page.facts(read_references).all; !references.empty() && !is_shelved(context, page)) {
      for (const Reference& reference : references) judge_reference(context, page, reference, ledger);
    }
    judge_directive_names(page, ledger);
    std::optional<Targets> targets;
    for (const Link& link : page.document().links) {
      const Block* block = page.document().at(link.block);
      if (link.kind != Link::Kind::named || (block && !is_known_prose(page.document(), *block))) continue;
      if (!targets) targets = targets_of(context, page);
      ledger.record({&page, link.target.source()}, link.target.view(), judge_named(context, page, *targets, link));
    }
  });
  for (const Site& site : context.docs.view<Sites>().all()) {
    if (site.config && site.config->role() != Role::test) judge_navigation(context, site, ledger);
  }
  judge_docstring_references(context, ledger);
  judge_object_references(context, ledger);
  judge_doxygen_references(context, ledger);
}

}  // namespace

extern const Rule broken_reference{.id = "broken-reference",
                                   .family = "links",
                                   .severity = Severity::warning,
                                   .summary = "A role, toctree entry or include names something that does not exist",
                                   .run = run};

}  // namespace checkdocs::rules
