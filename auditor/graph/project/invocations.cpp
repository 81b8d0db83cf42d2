#include "graph/project/invocations.h"

#include <utility>

#include "base/path.h"
#include "base/regex.h"
#include "code/literals.h"
#include "code/versions.h"
#include "graph/history/text_removal.h"
#include "graph/project/flags.h"
#include "graph/project/packaging.h"
#include "graph/project/page_subject.h"
#include "graph/resolver/resolver.h"
#include "graph/word_index.h"

namespace checkdocs {
namespace {

using Words = std::span<const ShellWord>;
using Kind = Invocation::Kind;

bool is_python(std::string_view word) {
  word = name_of(word);
  return is_one_of(trim_right(word, "0123456789."), {"python", "pypy", "ipython"});
}

template <typename Test>
Words from_first(Words words, const Test& test) {
  return {std::ranges::find_if(words, [&](const ShellWord& word) { return test(word.view()); }), words.end()};
}

// Drops a program that only runs another.
Words past_launcher(Words words) {
  const auto program = words[0].view();
  const bool runs =
      words.size() > 2 && words[1].view() == "run" && is_one_of(program, {"uv", "poetry", "pipenv", "pdm", "hatch"});
  if (runs && !words[2].view().starts_with('-')) return words.subspan(2);
  if (program == "uv" && words.size() > 1 && words[1].view() == "pip") return words.subspan(1);
  if (is_one_of(program, {"sudo", "env", "time", "nohup", "exec", "xvfb-run"})) {
    return from_first(words.subspan(1), [](auto word) { return !word.starts_with('-') && !contains(word, '='); });
  }
  if (runs || is_one_of(program, {"mpirun", "mpiexec", "srun", "nsys", "ncu", "compute-sanitizer", "gdb", "cuda-gdb",
                                  "lldb", "valgrind", "numactl", "taskset", "timeout", "perf"})) {
    const Words inner = from_first(words.subspan(1), [](auto word) {
      return is_python(word) || is_one_of(word, {"pytest", "torchrun"});
    });
    return inner.empty() ? words : inner;
  }
  return words;
}

// What follows the interpreter's own options; `-m` stays.
Words past_python_options(Words words) {
  while (!words.empty() && words[0].view().starts_with('-') && words[0].view() != "-m") {
    if (words[0].view().ends_with('c') || words[0].view() == "-") return {};
    words = words.subspan(is_one_of(words[0].view(), {"-W", "-X"}) && words.size() > 1 ? 2 : 1);
  }
  return words;
}

bool launches_python(std::string_view name) {
  return is_one_of(name, {"torchrun", "torch.distributed.run", "torch.distributed.launch", "deepspeed", "accelerate",
                          "coverage", "cProfile", "pdb"});
}

// Sets what the words run. False if they run nothing that has a name.
bool read_target(Words words, Invocation& invocation) {
  for (size_t size = 0; !words.empty() && size != words.size();) {
    size = words.size();
    words = past_launcher(words);
  }
  if (words.empty()) return false;
  const auto program = words[0].view();
  invocation.kind = contains(program, '/') || program.ends_with(".py") ? Kind::script : Kind::program;
  if (is_one_of(program, {"bash", "sh", "zsh", "source", "."})) {
    invocation.kind = Kind::script;
    words = from_first(words.subspan(1), [](auto word) { return !is_one_of(word, {"-x", "-e", "-ex", "-l"}); });
  } else if (is_python(program) || launches_python(program)) {
    if (is_python(program)) words = past_python_options(words.subspan(1));
    const size_t name = !words.empty() && words[0].view() == "-m" ? 1 : 0;
    if (name < words.size() && launches_python(words[name].view())) {
      words = from_first(words.subspan(name), [](auto word) { return word == "-m" || word.ends_with(".py"); });
    }
    invocation.kind = !words.empty() && words[0].view() == "-m" ? Kind::module : Kind::script;
    if (invocation.kind == Kind::module) words = words.subspan(1);
  }
  if (words.empty()) return false;
  invocation.target = &words[0];
  invocation.arguments = words.subspan(1);
  return true;
}

// Follows the reader through a page.
class Walk {
 public:
  Walk(const Docs& docs, const File& page) : code_(docs.code()), files_(docs.files()), page_(page) {
    for (auto folder = folder_of(page.path()); !folder.empty(); folder = folder_of(folder))
      where_.folders.emplace_back(folder);
    where_.folders.emplace_back();
    where_.is_home = is_setup_page(page) || is_beside_code(page);
  }

  Invocations read() {
    BlockId block = no_block;
    for (const auto& command : page_.facts(read_commands).all) {
      if (std::exchange(block, command.block) != command.block) start_block(block);
      for (const auto& output : command.outputs) found_.made.emplace(name_of(output.view()));
      Invocation invocation{.command = &command};
      if (!read_target(command.words, invocation)) continue;
      follow(invocation);
      invocation.where = where_;
      invocation.where.is_home |= std::ranges::any_of(command.words, [&](const ShellWord& word) {
        return contains(trim(word.view(), "./"), '/') && where_.find(files_, before(word.view(), "::"));
      });
      found_.all.push_back(std::move(invocation));
    }
    return std::move(found_);
  }

 private:
  // "In `docs/`, run" is as good as a `cd`.
  void start_block(BlockId id) {
    where_.is_lost = false;
    const auto& blocks = page_.document().blocks;
    for (const auto& block : std::span(blocks).subspan(id - std::min<size_t>(id, 1), std::min<size_t>(id, 1) + 1)) {
      for (const auto& mark : block.inlines) {
        const auto folder = where_.find(files_, block.text.view(mark.range));
        if (folder && files_.is_folder(*folder) && !holds(where_.folders, *folder) &&
            where_.folders.size() < most_folders)
          where_.folders.push_back(*folder);
      }
    }
  }

  bool is_our_name(std::string_view name) const {
    return holds(code_.view<Packaging>().names(), normal_name(without_suffix(name_of(trim_right(name, "/")), ".git")));
  }

  void enter(std::string folder) {
    std::erase(where_.folders, folder);
    where_.folders.insert(where_.folders.begin(), std::move(folder));
    if (where_.folders.size() > most_folders) where_.folders.erase(where_.folders.begin() + most_folders / 2);
  }

  void change_folder(const ShellWord& word) {
    const auto path = word.view();
    auto folder = word.is_literal ? where_.find(files_, path) : std::nullopt;
    if (!folder && is_our_name(path)) folder = "";
    if (!folder && is_our_name(before(path, "/"))) folder = where_.find(files_, after(path, "/"));
    // After cloning another project, `cd` to a folder of its name means that one.
    where_.is_lost =
        !folder || cloned_.contains(name_of(path)) || (where_.is_lost && where_.may_be_abroad && !is_our_name(path));
    if (!where_.is_lost) {
      where_.is_home = true;
      where_.may_be_abroad &= !is_our_name(path);
      return enter(*folder);
    }
    const auto made = word.is_literal ? resolve_path(where_.folders.front(), path) : std::nullopt;
    if (made && contains(*made, "build")) return enter(*made);
    where_.may_be_abroad = true;
  }

  void follow(const Invocation& invocation) {
    const auto program = invocation.target->view();
    const auto arguments = invocation.arguments;
    where_.has_configured |=
        is_one_of(name_of(program), {"cmake", "ccmake", "configure", "qmake", "autogen.sh", "sphinx-quickstart"});
    if (arguments.empty()) return;
    if (is_one_of(program, {"cd", "pushd"})) change_folder(arguments.front());
    if (is_one_of(program, {"touch", "mkdir", "wget", "curl", "tee", "vim", "vi", "nano"})) {
      for (const auto& word : arguments) found_.made.emplace(name_of(word.view()));
    }
    if (is_one_of(program, {"cp", "mv", "ln"})) found_.made.emplace(name_of(arguments.back().view()));
    if (program != "git" || arguments.front().view() != "clone") return;
    for (const auto& word : arguments) {
      if (!contains(word.view(), ':') || is_our_name(word.view())) continue;
      cloned_.emplace(without_suffix(name_of(word.view()), ".git"));
      where_.may_be_abroad = true;
    }
  }

  static constexpr size_t most_folders = 32;

  const Codebase& code_;
  const Files& files_;
  const File& page_;
  Whereabouts where_;
  StringSet cloned_;
  Invocations found_;
};

Program program_in(const File* file, std::string_view entry) {
  if (!file || file->language() != Language::python) return {};
  Program program{file, &file->facts(read_command_lines)};
  const auto& all = program.lines->all;
  for (size_t index = 0; index < all.size(); ++index) {
    if (!entry.empty() && all[index].identifier == entry) return {file, program.lines, {index}};
    if (all[index].parent == npos) program.roots.push_back(index);
  }
  return program;
}

Program program_at(const Resolution& entry) {
  if (!entry.found() || entry.symbols.size() != 1) return {};
  return program_in(entry.symbols.front().place.file, last_name(entry.symbols.front().name));
}

}  // namespace

std::optional<std::string> Whereabouts::find(const Files& files, std::string_view path) const {
  if (path.empty() || path.starts_with('/')) return std::nullopt;
  for (const auto& folder : folders) {
    if (auto whole = resolve_path(folder, path); whole && (whole->empty() || files.exists(*whole))) return whole;
  }
  return std::nullopt;
}

Invocations invocations_of(const Docs& docs, const File& page) { return Walk(docs, page).read(); }

const File* module_file(const Codebase& code, const Whereabouts& where, std::string_view module) {
  const Files& files = code.files();
  std::string stem = replace_all(module, ".", "/");
  if (const auto found = code.view<Resolver>().import(module); found.found() && found.symbols.front().place) {
    const File* file = found.symbols.front().place.file;
    if (stem_of(file->path()) != "__init__") return file;
    const File* main = files.find(join_path(folder_of(file->path()), "__main__.py"));
    return main ? main : file;
  }
  for (const char* ending : {".py", "/__main__.py", "/__init__.py"}) {
    if (const auto path = where.find(files, stem + ending)) return files.find(*path);
  }
  return nullptr;
}

std::optional<Removal> removal_of_flag(const Codebase& code, const File& file, std::string_view flag) {
  const auto& words = code.view<WordIndex>();
  // Some libraries make flags of the names of fields and parameters.
  const bool may_be_derived = words.is_alive(replace_all(trim_left(flag, "-"), "-", "_")) && !writes_out_flags(file);
  if (may_be_derived || code.view<Flags>().is_written(flag)) return std::nullopt;
  // It still reads the option, so a base class or a framework declares it now.
  const Regex read(R"(\b(options|opts|kwargs)(\[|\.(get|pop)\()["'])" +
                   Regex::escape(replace_all(trim_left(flag, "-"), "-", "_")) + R"(["'])");
  if (read.is_in(file.text().view())) return std::nullopt;
  const Regex declaration(R"((add_argument|[Oo]ption)\([^()]*["'])" + Regex::escape(flag) + R"(["'/])");
  return removal_of_text(code, file, declaration);
}

// A `__main__.py` often only calls the entry point of another module.
Program program_behind(const Codebase& code, const File* file) {
  static const Regex entry_call(R"((?m)^\s*(?:sys\.exit\(|raise SystemExit\()?(\w*(?:main|cli|app))\()");
  if (Program own = program_in(file, {}); own || !own.file) return own;
  const auto calls = entry_call.find_all(file->text().view());
  const bool reads_arguments = contains(file->text().view(), "argv");
  return calls.size() == 1 && !reads_arguments ? program_at(code.view<Resolver>().in_file(*file, calls.front()[1]))
                                               : Program();
}

Program program_of(const Codebase& code, const Invocation& invocation) {
  const auto name = invocation.target->view();
  if (!invocation.target->is_literal) return {};
  if (invocation.kind == Kind::module) return program_behind(code, module_file(code, invocation.where, name));
  if (invocation.kind == Kind::script) {
    const auto path = invocation.where.is_lost ? std::nullopt : invocation.where.find(code.files(), name);
    return program_behind(code, path ? code.files().find(*path) : nullptr);
  }
  const Declared* script = code.view<Packaging>().script(name);
  if (!script) return {};
  const auto& resolver = code.view<Resolver>();
  const auto module = resolver.import(before(script->value, ":"));
  return module.found() ? program_at(resolver.member(module.symbols.front(), after(script->value, ":"))) : Program();
}

}  // namespace checkdocs
