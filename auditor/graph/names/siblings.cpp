#include "graph/names/siblings.h"

#include <algorithm>
#include <iterator>

#include "base/spelling.h"
#include "code/definitions.h"

namespace checkdocs {
namespace {

using Likeness = bool (*)(const PublicMember&, const PublicMember&);

bool share_file(const PublicMember& a, const PublicMember& b) { return a.file() == b.file(); }

bool share_base(const PublicMember& a, const PublicMember& b) {
  return std::ranges::any_of(a.symbol.definition->bases, [&](const std::string& base) {
    const bool is_formal = is_one_of(after_last(before(base, "["), "."), {"object", "Generic", "ABC", "Protocol"});
    return !is_formal && holds(b.symbol.definition->bases, base);
  });
}

// `Pool3d` and `Pool2d`.
bool differ_in_number(const PublicMember& a, const PublicMember& b) {
  const auto letters = [](std::string name) {
    std::erase_if(name, is_digit);
    return name;
  };
  return std::ranges::any_of(b.name, is_digit) && std::ranges::any_of(a.name, is_digit) &&
         letters(a.name) == letters(b.name);
}

// The last word of a class's name says what it is, and the first of a function's what it does.
bool share_kind_of_name(const PublicMember& a, const PublicMember& b) {
  const auto ours = name_parts(a.name);
  const auto theirs = name_parts(b.name);
  if (ours.size() < 2 || theirs.empty()) return false;
  return a.symbol.kind == Symbol::Kind::type ? ours.back() == theirs.back()
                                             : theirs.size() > 1 && ours.front() == theirs.front();
}

// One of the project's own, or a framework's, which registers or marks it.
bool share_decorator(const PublicMember& a, const PublicMember& b) {
  return std::ranges::any_of(a.symbol.definition->decorators, [&](const std::string& decorator) {
    return !is_one_of(after_last(decorator, "."), {"property", "cached_property", "setter", "staticmethod",
                                                   "classmethod", "dataclass", "overload", "final"}) &&
           holds(b.symbol.definition->decorators, decorator);
  });
}

Siblings family_of(const PublicMember& member, const Siblings& siblings, Likeness are_alike) {
  const auto is_like_it = [&](const PublicMember* other) { return are_alike(member, *other); };
  Siblings family;
  std::ranges::copy_if(siblings.listed, std::back_inserter(family.listed), is_like_it);
  std::ranges::copy_if(siblings.missing, std::back_inserter(family.missing), is_like_it);
  return family;
}

}  // namespace

std::vector<Siblings::Family> Siblings::listed_families_of(const PublicMember& member) const {
  std::vector<Family> families;
  if (family_of(member, *this, differ_in_number).lists(1, 50))
    families.push_back({"a listed name differs from it only in a number", true});
  if (family_of(member, *this, share_base).lists(2, 66))
    families.push_back({"nearly all the others of its base class are listed", true});
  if (family_of(member, *this, share_kind_of_name).lists(2, 66))
    families.push_back({"nearly all the others of its kind of name are listed"});
  if (family_of(member, *this, share_decorator).lists(2, 66))
    families.push_back({"nearly all the others with its decorator are listed"});
  // A file that holds most of the list says no more than the list does.
  if (const Siblings file = family_of(member, *this, share_file);
      file.lists(3, 75) && 2 * file.listed.size() <= listed.size())
    families.push_back({"nearly all the others of its file are listed"});
  return families;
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
