#include "rules/names/credits.h"

#include "base/regex.h"
#include "code/literals.h"
#include "code/versions.h"
#include "graph/history/history.h"
#include "graph/project/packaging.h"
#include "graph/resolver/modules.h"
#include "graph/resolver/short_names.h"
#include "graph/word_index.h"

namespace checkdocs::rules {
namespace {

bool is_foreign_package(std::string_view name, const Codebase& code) {
  return is_also_foreign(name, code) && !code.view<Resolver>().import(name).found();
}

// A word with a capital inside, as products have, that is no name of the project's or of its code's.
bool is_another_product(std::string_view word, const Codebase& code) {
  if (word.size() < 4 || std::ranges::none_of(word.substr(1), is_upper)) return false;
  const std::string name = lower(word);
  const auto is_project = [&](const std::string& ours) { return contains(replace_all(ours, "-", ""), name); };
  return !(code.view<WordIndex>().uses(word) & use::definition) && !code.files().is_folder(name) &&
         !code.view<PythonModules>().is_ours(name) && std::ranges::none_of(code.view<Packaging>().names(), is_project);
}

// The code spans and links of a page that are spelled like a distribution's name.
struct Distributions {
  std::vector<std::string> names;
};

Distributions read_distributions(const File& page) {
  static const Regex name(R"([A-Za-z]\w*(-\w+)+)");
  constexpr size_t most_names = 200;
  Distributions found;
  for (const Block& block : page.document().blocks) {
    for (const Inline& mark : block.inlines) {
      const auto words = block.text.view(mark.range);
      if (mark.role.empty() && found.names.size() < most_names && name.is_all_of(words) && !holds(found.names, words))
        found.names.emplace_back(words);
    }
  }
  return found;
}

bool is_sister(std::string_view word, const Codebase& code) {
  const std::string name = normal_name(word);
  const auto& ours = code.view<Packaging>().names();
  const auto extends = [&](const std::string& one) { return name.starts_with(one + "-") || name.ends_with("-" + one); };
  return std::ranges::any_of(ours, extends) && !holds(ours, name) && code.files().ending_with(word).empty();
}

// As `net::timer` is, where our code uses that namespace and does not define it.
bool is_in_foreign_namespace(std::string_view name, const Codebase& code) {
  const auto head = before(name, "::");
  return head != name && is_lower(head[0]) && code.view<WordIndex>().is_alive(head) &&
         !(code.view<WordIndex>().uses(head) & use::definition) &&
         !code.view<Resolver>().resolve(head, {.language = Language::cpp}).found();
}

}  // namespace

bool is_credited_to_another(const NameClaim& claim) {
  static const Regex possessive(R"((\w+)(?:'|’)s\s+(?:\w+\s+)?$)");
  const Codebase& code = claim.context.code;
  const auto package = claim.claims.package_of(claim.mention);
  if (!package.empty()) return !code.view<Resolver>().import(package).found();
  const auto owner = possessive.find(claim.claims.lead(claim.mention))[1];
  if (!owner.empty()) return is_foreign_package(lower(owner), code) || is_another_product(owner, code);
  const auto all = claim.claims.mentions_near(claim.mention);
  const std::string tail = fmt::format(".{}", last_name(claim.mention.text));
  const auto qualified = std::ranges::find_if(all, [&](const Mention& one) { return one.text.ends_with(tail); });
  if (qualified != all.end()) return is_foreign_package(before(qualified->text, "."), code);
  const std::string scope = fmt::format("::{}", claim.mention.text);
  const auto scoped = std::ranges::find_if(all, [&](const Mention& one) { return one.text.ends_with(scope); });
  return scoped != all.end() && is_in_foreign_namespace(scoped->text, code);
}

bool follows_a_dependency(const NameClaim& claim) {
  static const Regex source(R"((?i)\b(?:in|from|of|by|like|unlike)\s+(?:the\s+)?(\w{3,}))");
  if (!claim.claims.block_of(claim.mention).is_prose()) return false;
  return std::ranges::any_of(source.find_all(claim.claims.lead(claim.mention)), [&](const Match& match) {
    const std::string name = lower(match[1]);
    return !is_standard_module(name) && is_foreign_package(name, claim.context.code);
  });
}

bool went_to_another_project(const NameClaim& claim, const Removal& removal) {
  static const Regex told(
      R"((?i)\b(separate|own|external|standalone|another|dedicated) (repo\w*|package|project|library)\b|\b(un|de)-?vendor|)"
      R"(\bmeta-?package\b|)"
      R"(\b(remove|drop|delete)\w* (the )?(vendored|bundled|in.tree)\b)");
  if (!removal.successor.empty() || removal.state == 0) return false;
  if (told.is_in(removal.commit.subject)) return true;
  const Codebase& code = claim.context.code;
  const auto above = claim.page.text().view().substr(0, claim.claims.block_of(claim.mention).span.end);
  const auto is_new_sister = [&](const std::string& name) {
    return is_sister(name, code) && contains(above, name) && claim.was_written_before(removal, name) != true;
  };
  return !code.files().find(removal.path) &&
         std::ranges::any_of(claim.page.facts(read_distributions).names, is_new_sister);
}

}  // namespace checkdocs::rules
