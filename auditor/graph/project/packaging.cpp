#include "graph/project/packaging.h"

#include <set>

#include "base/data.h"
#include "base/path.h"
#include "base/regex.h"
#include "code/build_files.h"
#include "code/literals.h"
#include "code/versions.h"

namespace checkdocs {
namespace {

Place place_of(const File& file, std::string_view part) { return {&file, file.text().span_of(part)}; }

// A PEP 508 line: `name[extra] >=1.0 ; marker`.
void add_requirement(std::string_view line, Place place, std::vector<Declared>& requirements) {
  static const Regex requirement(R"(^\s*([A-Za-z0-9][\w.-]*)\s*(?:\[[^\]]*\])?\s*\(?([<>=!~][^;#)\\]*)?)");
  if (const auto match = requirement.find(line)) {
    requirements.push_back({normal_name(match[1]), std::string(trim(before(match[2], " --"))), place});
  }
}

void add_requirement_lines(const File& file, std::string_view lines, std::vector<Declared>& requirements) {
  for (const auto line : split_lines(lines)) add_requirement(line, place_of(file, line), requirements);
}

void add_script(std::string_view line, Place place, Package& package) {
  if (!contains(line, '=')) return;
  package.scripts.push_back(
      {std::string(trim(before(line, "="))), std::string(trim(before(after(line, "="), "["))), place});
}

class PyprojectReader {
 public:
  PyprojectReader(const File& file, Package& package) : file_(file), package_(package) {}

  void read() {
    const Data& root = file_.data().root;
    package_.extras_are_computed |= !file_.data().error.empty();
    read_project(root["project"]);
    read_poetry(root["tool"]["poetry"]);
    add_requirements(root["build-system"]["requires"], package_.optional);
    add_sets(root["dependency-groups"], package_.groups);
    if (const Data& dev = root["tool"]["uv"]["dev-dependencies"]) package_.groups.push_back({"dev", "", place(dev)});
  }

 private:
  Place place(const Data& data) const { return {&file_, data.span}; }

  void add_requirements(const Data& list, std::vector<Declared>& requirements) const {
    for (const auto& item : list.items) add_requirement(item.text, place(item), requirements);
  }

  void add_sets(const Data& table, std::vector<Declared>& sets) {
    for (const auto& set : table.items) {
      sets.push_back({normal_name(set.key), "", {&file_, set.key_span}});
      add_requirements(set, package_.optional);
    }
  }

  void add_scripts(const Data& table) {
    for (const auto& script : table.items) package_.scripts.push_back({script.key, script.text, place(script)});
  }

  void read_project(const Data& project) {
    package_.name = project["name"].text;
    if (const Data& python = project["requires-python"])
      package_.requirements.push_back({"python", python.text, place(python)});
    add_requirements(project["dependencies"], package_.requirements);
    add_sets(project["optional-dependencies"], package_.extras);
    add_scripts(project["scripts"]);
    add_scripts(project["gui-scripts"]);
    package_.extras_are_computed |= holds_text(project["dynamic"], "optional-dependencies");
  }

  static bool holds_text(const Data& list, std::string_view text) {
    return std::ranges::any_of(list.items, [&](const Data& item) { return item.text == text; });
  }

  void add_poetry_requirements(const Data& table, std::vector<Declared>& requirements) {
    for (const auto& entry : table.items) {
      // Beside `requires-python`, Poetry's own range is only for its lock file.
      if (entry.key == "python" && find_declared(package_.requirements, "python")) continue;
      (entry["optional"].text == "true" ? package_.optional : requirements)
          .push_back({normal_name(entry.key), entry["version"] ? entry["version"].text : entry.text, place(entry)});
    }
  }

  void read_poetry(const Data& poetry) {
    if (package_.name.empty()) package_.name = poetry["name"].text;
    add_poetry_requirements(poetry["dependencies"], package_.requirements);
    for (const auto& extra : poetry["extras"].items)
      package_.extras.push_back({normal_name(extra.key), "", place(extra)});
    for (const auto& group : poetry["group"].items) {
      package_.groups.push_back({normal_name(group.key), "", place(group)});
      add_poetry_requirements(group["dependencies"], package_.optional);
    }
    if (const Data& dev = poetry["dev-dependencies"]) {
      package_.groups.push_back({"dev", "", place(dev)});
      add_poetry_requirements(dev, package_.optional);
    }
    add_scripts(poetry["scripts"]);
  }

  const File& file_;
  Package& package_;
};

void read_setup_cfg(const File& file, Package& package) {
  for (const auto& [section, key, value] : read_ini(file.text().view())) {
    if (key.empty()) continue;
    if (section == "metadata" && key == "name" && package.name.empty()) package.name = value;
    if (section == "options" && key == "install_requires") add_requirement_lines(file, value, package.requirements);
    if (section == "options" && key == "python_requires") {
      package.requirements.push_back({"python", std::string(value), place_of(file, key)});
    } else if (section == "options.extras_require" || section == "extras") {
      package.extras.push_back({normal_name(key), "", place_of(file, key)});
      add_requirement_lines(file, value, package.optional);
    } else if (section.ends_with("entry_points") && key == "console_scripts") {
      for (const auto line : split_lines(value)) add_script(line, place_of(file, line), package);
    }
  }
}

// Arguments of `setup()` are often named first, or passed on through a dict or a partial call, so any keyword counts.
class SetupReader {
 public:
  SetupReader(const File& file, Package& package) : file_(file), package_(package) {}

  void read() {
    const Node root = file_.tree().root();
    bool saw_extras = false;
    for (const Node node : root.descendants()) {
      if (node.is("string") && contains(node.text(), '=') && contains(node.text(), ':')) read_script(node);
      const bool is_pair = node.is("pair");
      if (!is_pair && !node.is("keyword_argument")) continue;
      const auto keyword = is_pair ? trim(node.field("key").text(), "\"'") : node.field("name").text();
      const Node value = node.field("value");
      if (keyword == "name" && package_.name.empty() && is_for_setup(node)) {
        package_.name = string_value(followed(value)).value_or("");
      } else if (const auto python = keyword == "python_requires" ? string_value(followed(value)) : std::nullopt) {
        package_.requirements.push_back({"python", *python, {&file_, followed(value).span()}});
      } else if (keyword == "install_requires") {
        add_requirements(first_value(value), package_.requirements);
      } else if (keyword == "extras_require") {
        saw_extras = true;
        read_extras(followed(value));
      }
    }
    package_.extras_are_computed |=
        !saw_extras && (!root || contains(root.text(), "extras") || contains(root.text(), "**"));
  }

 private:
  static bool is_for_setup(Node argument) {
    if (argument.is("pair")) return contains(argument.parent().text(), "python_requires");
    return last_name(argument.enclosing("call").field("function").text()) == "setup";
  }

  // What a name is first given, outside any condition. A list of requirements only grows after that.
  Node first_value(Node value) const {
    for (const Node statement : file_.tree().root().children()) {
      const Node assignment = statement.child(0);
      if (assignment.is("assignment") && assignment.field("left").text() == value.text())
        return assignment.field("right");
    }
    return followed(value);
  }

  // The value of a name that is assigned once and used once, so that nothing can have changed it.
  Node followed(Node value) const {
    if (!value.is("identifier")) return value;
    Node assigned;
    for (const Node node : file_.tree().root().descendants()) {
      if (node == value || !node.is("identifier") || node.text() != value.text() || node.field_name() == "name")
        continue;
      if (assigned || !node.parent().is("assignment") || node.field_name() != "left") return value;
      assigned = node.parent().field("right");
    }
    return assigned ? assigned : value;
  }

  void add_requirements(Node list, std::vector<Declared>& requirements) const {
    for (const Node item : list.children()) {
      if (const auto line = string_value(item)) add_requirement(*line, {&file_, item.span()}, requirements);
    }
  }

  void read_extras(Node table) {
    package_.extras_are_computed |= !table.is("dictionary");
    if (!table.is("dictionary")) return;
    for (const Node pair : table.children()) {
      const auto name = string_value(pair.field("key"));
      package_.extras_are_computed |= !name;
      if (name) package_.extras.push_back({normal_name(before(*name, ":")), "", {&file_, pair.span()}});
      add_requirements(pair.field("value"), package_.optional);
    }
  }

  void read_script(Node string) {
    static const Regex entry_point(R"(\s*[\w.-]+\s*=\s*[\w.]+:[\w.]+\s*)");
    const auto line = string_value(string);
    if (contains(string.text(), "[console_scripts]")) {
      for (const auto entry : split_lines(before(after(string.text(), "[console_scripts]"), "["))) {
        if (entry_point.is_all_of(entry)) add_script(entry, place_of(file_, entry), package_);
      }
      return;
    }
    const Node key = string.enclosing("pair").field("key");
    if (line && entry_point.is_all_of(*line) && (!key || contains(key.text(), "_scripts"))) {
      add_script(*line, {&file_, string.span()}, package_);
    }
  }

  const File& file_;
  Package& package_;
};

Package read_package(const Files& files, std::string_view folder) {
  Package package{.folder = std::string(folder)};
  const auto open = [&](std::string_view name) {
    const File* file = files.find(join_path(folder, name));
    if (file && !package.place) package.place = {file, {}};
    package.extras_are_computed |= file && file->is_unreadable();
    return file;
  };
  if (const File* file = open("pyproject.toml")) PyprojectReader(*file, package).read();
  if (const File* file = open("setup.cfg")) read_setup_cfg(*file, package);
  if (const File* file = open("setup.py")) SetupReader(*file, package).read();
  return package;
}

bool is_requirements_file(const File& file) {
  const auto name = name_of(file.path());
  return (name.ends_with(".txt") || name.ends_with(".in")) && file.role() != Role::vendored &&
         (contains(name, "requirements") || name_of(folder_of(file.path())) == "requirements");
}

bool is_product(const Package& package) {
  return !package.name.empty() &&
         (package.folder.empty() || role_of_path(package.folder + "/module.py") == Role::product);
}

}  // namespace

const Declared* find_declared(const std::vector<Declared>& entries, std::string_view name) {
  const auto found = std::ranges::find(entries, name, &Declared::name);
  return found == entries.end() ? nullptr : &*found;
}

std::vector<std::string> names_of(const std::vector<Declared>& entries) {
  std::vector<std::string> names;
  for (const auto& entry : entries) {
    if (!holds(names, entry.name)) names.push_back(entry.name);
  }
  return names;
}

Packaging::Packaging(const Codebase& code) {
  const Files& files = code.files();
  std::set<std::string_view> folders;
  for (const std::string_view name : {"pyproject.toml", "setup.cfg", "setup.py"}) {
    for (const File* file : files.named(name)) {
      if (file->role() != Role::vendored) folders.insert(folder_of(file->path()));
    }
  }
  for (const auto folder : folders) packages_.push_back(read_package(files, folder));
  for (const File* file : files.all()) {
    if (is_requirements_file(*file)) add_requirement_lines(*file, file->text().view(), listed_);
  }

  const auto add_name = [&](std::string_view name) {
    if (!contains(name, '$') && !holds(names_, normal_name(name))) names_.push_back(normal_name(name));
  };
  for (const auto& package : packages_) {
    if (is_product(package)) add_name(package.name);
  }
  if (const File* top = files.find("CMakeLists.txt")) {
    for (const auto& call : read_cmake(top->text().view())) {
      if (lower(call.name) == "project" && !call.arguments.empty()) add_name(call.arguments.front());
    }
  }
  for (const auto& repository : code.config().repositories) add_name(name_of(repository));
}

const Package* Packaging::in_folder(std::string_view folder) const {
  const auto found = std::ranges::find(packages_, folder, &Package::folder);
  return found == packages_.end() ? nullptr : &*found;
}

const Package* Packaging::around(std::string_view path) const {
  for (auto package = packages_.rbegin(); package != packages_.rend(); ++package) {
    // A pyproject.toml may hold only the settings of tools.
    if (is_within(path, package->folder) && (!package->name.empty() || !package->requirements.empty()))
      return &*package;
  }
  return std::ranges::count_if(packages_, is_product) == 1 ? &*std::ranges::find_if(packages_, is_product) : nullptr;
}

const Declared* Packaging::script(std::string_view name) const {
  for (const auto& package : packages_) {
    if (const Declared* found = find_declared(package.scripts, name)) return found;
  }
  return nullptr;
}

}  // namespace checkdocs
