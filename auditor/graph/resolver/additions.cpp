#include "graph/resolver/additions.h"

#include <fmt/format.h>

#include "base/path.h"
#include "base/regex.h"
#include "base/spelling.h"
#include "graph/word_index.h"

namespace checkdocs {
namespace {

// Project metadata has many plain words, and spells out the modules that it builds. A build script may compose them.
bool may_build(const File& file, const PythonModule& package, std::string_view name) {
  const auto kind = name_of(file.path());
  if (is_one_of(kind, {"setup.cfg", "pyproject.toml"}) && !name.starts_with('_')) {
    const Regex spelled(
        fmt::format(R"({}[./]{}\b)", Regex::escape(after_last(package.name, ".")), Regex::escape(name)));
    return spelled.is_in(file.text().view());
  }
  return file.language() == Language::cmake ||
         is_one_of(kind, {"setup.py", "setup.cfg", "pyproject.toml", "meson.build", "Cargo.toml", "build_backend.py",
                          "hatch_build.py", "BUILD", "BUILD.bazel"});
}

template <typename Test>
const File* product_file(const std::vector<const File*>& files, const Test& test) {
  const auto found = std::ranges::find_if(
      files, [&](const File* file) { return file->role() == Role::product && test(file->text().view()); });
  return found == files.end() ? nullptr : *found;
}

// Whether `receiver.name = ...` may act on the owner: `Oven`, `cls`, or an object such as `oven` or `gas_oven`.
bool may_stand_for(std::string_view receiver, const Symbol& owner) {
  const auto short_name = after_last(owner.name, ".");
  if (receiver == short_name) return true;
  const auto ours = name_parts(short_name);
  const auto theirs = name_parts(receiver);
  return owner.kind == Symbol::Kind::type && !ours.empty() && !theirs.empty() && !is_upper(receiver.front()) &&
         (theirs.back() == ours.back() || is_one_of(theirs.back(), {"klass", "class"}));
}

bool assigns(std::string_view text, const Symbol& owner, std::string_view name) {
  const std::string assignment = fmt::format(".{} = ", name);
  for (size_t at = text.find(assignment); at != npos; at = text.find(assignment, at + 1)) {
    size_t begin = at;
    while (begin > 0 && is_word_char(text[begin - 1])) --begin;
    if (may_stand_for(text.substr(begin, at - begin), owner)) return true;
  }
  return false;
}

// A loop over a table of names, which we cannot follow to the class that it is applied to.
struct TableLoop {
  bool is_there;
};

TableLoop find_table_loop(const File& file) {
  static const Regex computed(R"(\bsetattr\(\s*\w*(?:cls|class|klass|type)\w*,\s*[a-z_])");
  return {find_word(file.text().view(), "setattr") != npos && computed.is_in(file.text().view())};
}

// A file that calls `setattr` on an owner, by the last part of the owner's name.
struct Setters {
  explicit Setters(const Codebase& /*code*/) {}
  LazyMap<const File*> of_owner;
};

}  // namespace

bool has_string(std::string_view text, std::string_view value) {
  return contains(text, fmt::format("\"{}\"", value)) || contains(text, fmt::format("'{}'", value));
}

bool may_be_built(const PythonModule& package, std::string_view name, const Codebase& code) {
  const auto path = join_path(package.folder, name);
  const auto& files = code.files();
  if (files.exists(path) || files.is_out_of_sight(path + "/x") || files.is_ignored(path + ".py")) return true;
  const auto is_binary = [&](const File* file) {
    return is_one_of(suffix_of(file->path()), {".so", ".pyd"}) &&
           before(file->path().substr(package.folder.size() + 1), ".") == name;
  };
  if (std::ranges::any_of(files.under(package.folder), is_binary)) return true;
  // A build file has many plain words, and hardly makes a module that is a slip for another.
  const auto is_meant = [&](const PythonModule* child) {
    const auto real = after_last(child->name, ".");
    return is_slip_of(name, real) && name_parts(name) != name_parts(real);
  };
  return std::ranges::none_of(package.children, is_meant) &&
         std::ranges::any_of(code.view<WordIndex>().files_with(name),
                             [&](const File* file) { return may_build(*file, package, name); });
}

const File* file_that_may_set(const Symbol& owner, std::string_view name, const Codebase& code) {
  const auto& words = code.view<WordIndex>();
  const File* setter = product_file(words.files_with(name, use::definition),
                                    [&](std::string_view text) { return assigns(text, owner, name); });
  if (!setter && owner.kind == Symbol::Kind::type) {
    auto files = words.files_with(name, use::string);
    std::erase_if(files, [](const File* file) { return !file->facts(find_table_loop).is_there; });
    setter = product_file(files, [&](std::string_view text) { return has_string(text, name); });
  }
  if (setter) return setter;
  const auto short_name = after_last(owner.name, ".");
  return code.view<Setters>().of_owner.get(short_name, [&] {
    const std::string call = fmt::format("setattr({},", short_name);
    return product_file(words.files_with("setattr", use::token),
                        [&](std::string_view text) { return contains(text, call); });
  });
}

}  // namespace checkdocs
