#include "rules/names/credits.h"

#include "base/regex.h"
#include "code/literals.h"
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
  return qualified != all.end() && is_foreign_package(before(qualified->text, "."), code);
}

bool follows_a_dependency(const NameClaim& claim) {
  static const Regex source(R"((?i)\b(?:in|from|of|by|like|unlike)\s+(?:the\s+)?(\w{3,}))");
  if (!claim.claims.block_of(claim.mention).is_prose()) return false;
  return std::ranges::any_of(source.find_all(claim.claims.lead(claim.mention)), [&](const Match& match) {
    const std::string name = lower(match[1]);
    return !is_standard_module(name) && is_foreign_package(name, claim.context.code);
  });
}

}  // namespace checkdocs::rules
