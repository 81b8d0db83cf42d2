#include "graph/resolver/modules.h"

#include "base/path.h"

namespace checkdocs {
namespace {

bool is_compiled_module(std::string_view path) { return path.ends_with(".pyx") || path.ends_with(".py.in"); }

bool is_module_file(const File& file) {
  const auto& path = file.path();
  return file.entry().kind == Entry::Kind::file &&
         (path.ends_with(".py") || path.ends_with(".pyi") || is_compiled_module(path));
}

// The folder that would be on `sys.path`: the deepest that holds a project or its sources, and lies in no package.
std::string_view root_of(std::string_view path, const Files& files) {
  std::string_view root;
  for (size_t slash = path.find('/'); slash != npos; slash = path.find('/', slash + 1)) {
    const auto folder = path.substr(0, slash);
    const auto has = [&](std::string_view name) { return files.find(join_path(folder, name)) != nullptr; };
    if (has("__init__.py") && name_of(folder) != "src") break;
    const bool is_project = has("setup.py") || has("pyproject.toml") || has("setup.cfg");
    if (is_project || is_one_of(name_of(folder), {"src", "python", "lib"})) root = folder;
  }
  return root;
}

std::string_view top_level_of(std::string_view path, std::string_view root) {
  return before(before(path.substr(root.empty() ? 0 : root.size() + 1), "/"), ".");
}

// Whether a root has a part of a namespace package, which the other roots may share.
bool is_portion(std::string_view top_level, std::string_view root, const Files& files) {
  const std::string folder = join_path(root, top_level);
  return !root.empty() && files.is_folder(folder) && !files.find(folder + "/__init__.py");
}

}  // namespace

PythonModules::PythonModules(const Codebase& code) {
  std::vector<const File*> files;
  std::copy_if(code.files().all().begin(), code.files().all().end(), std::back_inserter(files),
               [](const File* file) { return is_module_file(*file); });
  // Where two roots have a top-level name, the product's keeps it.
  std::stable_partition(files.begin(), files.end(), [](const File* file) { return file->role() == Role::product; });
  StringMap<std::string_view> roots;
  for (const File* file : files) {
    const auto [known, is_new] = roots.try_emplace(std::string(folder_of(file->path())));
    if (is_new) known->second = root_of(file->path(), code.files());
    const std::string_view root = known->second;
    const auto top_level = top_level_of(file->path(), root);
    const auto& holder = root_of_top_level_.try_emplace(std::string(top_level), root).first->second;
    const bool belongs =
        holder == root || (file->role() == Role::product && is_portion(top_level, root, code.files()) &&
                           is_portion(top_level, holder, code.files()));
    add(*file, belongs ? root : "");
  }
  for (const auto& [name, module] : by_name_) {
    by_last_part_[std::string(after_last(name, "."))].push_back(&module);
    if (auto* parent = lookup(by_name_, before_last(name, "."))) parent->children.push_back(&module);
  }
}

void PythonModules::add(const File& file, std::string_view root) {
  const std::string_view path = file.path();
  std::string name;
  PythonModule* module = nullptr;
  for (const auto part : split(path.substr(root.empty() ? 0 : root.size() + 1), "/")) {
    const bool is_folder = part.end() != path.end();
    const auto word = is_folder ? part : before(part, ".");
    if (word == "__init__") break;
    name += (name.empty() ? "" : ".") + replace_all(word, ".", "-");
    module = &by_name_[name];
    module->name = name;
    if (!module->first_file) module->first_file = &file;
    if (is_folder) module->folder = path.substr(0, static_cast<size_t>(part.end() - path.begin()));
  }
  if (!module) return;
  by_file_[&file] = module;
  module->is_compiled |= is_compiled_module(path);
  if (path.ends_with(".py.in")) return;
  const File*& slot = path.ends_with(".pyi") ? module->stub : path.ends_with(".pyx") ? module->cython : module->source;
  if (!slot || stem_of(path) == "__init__") slot = &file;
  module->first_file = module->file();
}

const PythonModule* PythonModules::of(const File& file) const {
  const auto* module = lookup(by_file_, &file);
  return module ? *module : nullptr;
}

std::vector<const PythonModule*> PythonModules::ending_with(std::string_view last_part) const {
  const auto* modules = lookup(by_last_part_, last_part);
  return modules ? *modules : std::vector<const PythonModule*>();
}

bool PythonModules::is_ours(std::string_view top_level) const {
  const PythonModule* module = find(top_level);
  if (!module || module->first_file->role() != Role::product || is_standard_module(top_level)) return false;
  // A lone file deep in the tree is as likely a script or a test.
  return !module->folder.empty() || !contains(folder_of(module->first_file->path()), '/');
}

bool is_standard_module(std::string_view top_level) {
  static const auto names = split_words(
      "abc argparse array ast asyncio atexit base64 binascii bisect builtins bz2 calendar cmath cmd code codecs "
      "collections colorsys concurrent configparser contextlib contextvars copy csv ctypes curses dataclasses datetime "
      "decimal difflib dis distutils doctest email encodings enum errno faulthandler fcntl filecmp fileinput fnmatch "
      "fractions functools gc getopt getpass gettext glob graphlib gzip hashlib heapq hmac html http importlib inspect "
      "io ipaddress itertools json keyword linecache locale logging lzma marshal math mimetypes mmap multiprocessing "
      "numbers operator optparse os pathlib pdb pickle pkgutil platform pprint profile pstats pty pydoc queue random "
      "re "
      "readline reprlib resource runpy sched secrets select selectors shelve shlex shutil signal site socket sqlite3 "
      "ssl "
      "stat statistics string struct subprocess sys sysconfig tarfile tempfile termios textwrap threading time timeit "
      "tkinter token tokenize tomllib trace traceback tracemalloc tty types typing unicodedata unittest urllib uuid "
      "venv warnings wave weakref webbrowser wsgiref xml zipfile zlib zoneinfo");
  return std::binary_search(names.begin(), names.end(), top_level);
}

}  // namespace checkdocs
