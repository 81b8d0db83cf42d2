#include "graph/names/siblings.h"

#include <algorithm>
#include <iterator>

#include "base/spelling.h"
#include "code/definitions.h"

namespace checkdocs {
namespace {

using Likeness = bool (*)(const PublicMember&, const PublicMember&);

bool share_file(const PublicMember& a, const PublicMember& b) { return a.symbol.place.file == b.symbol.place.file; }

bool share_base(const PublicMember& a, const PublicMember& b) {
  return std::ranges::any_of(a.symbol.definition->bases, [&](const std::string& base) {
    return base != "object" && holds(b.symbol.definition->bases, base);
  });
}

// The last word of a class's name says what it is.
bool share_ending(const PublicMember& a, const PublicMember& b) {
  const auto ours = name_parts(a.name);
  const auto theirs = name_parts(b.name);
  return is_upper(a.name.front()) && ours.size() > 1 && !theirs.empty() && ours.back() == theirs.back() &&
         share_file(a, b);
}

Siblings family_of(const PublicMember& member, const Siblings& siblings, Likeness are_alike) {
  const auto is_like_it = [&](const PublicMember* other) { return are_alike(member, *other); };
  Siblings family;
  std::ranges::copy_if(siblings.listed, std::back_inserter(family.listed), is_like_it);
  std::ranges::copy_if(siblings.missing, std::back_inserter(family.missing), is_like_it);
  return family;
}

}  // namespace

std::string_view Siblings::listed_family_of(const PublicMember& member) const {
  if (family_of(member, *this, share_base).lists(2, 66)) return "base class";
  if (family_of(member, *this, share_ending).lists(2, 66)) return "kind of name";
  // A file that holds most of the list says no more than the list does.
  const Siblings file = family_of(member, *this, share_file);
  return file.lists(3, 75) && 2 * file.listed.size() <= listed.size() ? "file" : "";
}

bool Siblings::is_base_of_listed(const PublicMember& member) const {
  return std::ranges::any_of(listed, [&](const PublicMember* other) {
    return std::ranges::any_of(other->symbol.definition->bases,
                               [&](const std::string& base) { return after_last(base, ".") == member.name; });
  });
}

bool Siblings::is_variant(const PublicMember& member) const {
  return std::ranges::any_of(listed, [&](const PublicMember* other) {
    return share_file(member, *other) && before_last(member.name, "_") == other->name && !member.name.ends_with('_');
  });
}

}  // namespace checkdocs
