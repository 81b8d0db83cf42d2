#include "graph/project/environment.h"

#include <map>
#include <set>

#include "base/parallel.h"
#include "base/regex.h"
#include "code/variable_uses.h"
#include "graph/word_index.h"

namespace checkdocs {
namespace {

using Form = VariableUses::Form;
using Use = VariableUses::Use;
using Wrappers = std::set<std::pair<std::string, size_t>>;  // a function, and which argument is the variable's name

constexpr size_t deepest_wrapping = 3;
constexpr size_t most_callers = 200;  // a name that more files use is a common word, not our wrapper

bool is_read(const File& file) { return file.role() != Role::test && file.role() != Role::vendored; }

// The string beside a constant or macro, wherever that is given: `kName[] = "X"`, or `("NAME", '"X"')` in a build
// script.
std::optional<VariableRead> value_of_constant(const WordIndex& words, const File& user, const std::string& constant) {
  static const Regex value(R"(^["']?(?:\[\])?(?:: *\w+)?[ ,=({]+[\\"']+([A-Z][A-Z0-9_]+)[\\"']+ *(?:[;)},#]|$))");
  if (std::none_of(constant.begin(), constant.end(), is_upper)) return std::nullopt;
  auto files = words.files_with(constant);
  std::stable_partition(files.begin(), files.end(), [&](const File* file) { return file == &user; });
  for (const File* file : files) {
    const auto text = file->text().view();
    for (size_t at = find_word(text, constant); at != npos; at = find_word(text, constant, at + 1)) {
      if (const auto found = value.find(before(text.substr(at + constant.size()), "\n"))) {
        return VariableRead{std::string(found[1]), {file, file->text().span_of(found[1])}};
      }
    }
  }
  return std::nullopt;
}

// The files that read variables, by path, and the wrappers through which they do.
struct Readers {
  std::map<std::string_view, const File*> files;
  Wrappers wrappers;

  explicit Readers(const Codebase& code) {
    const auto& words = code.view<WordIndex>();
    for (const File* file : code.files().all()) {
      if (file->language() == Language::shell) add({file});
    }
    for (const auto* word : {"environ", "getenv", "secure_getenv", "get_env", "check_env", "has_env", "envvar",
                             "env_name_default", "env_name_force"}) {
      add(words.files_with(word, use::token));
    }
    for (size_t depth = 0; depth < deepest_wrapping; ++depth) {
      for (const auto& [name, position] : new_wrappers()) {
        const auto callers = words.files_with(name, use::token);
        if (callers.size() > most_callers) continue;
        wrappers.emplace(name, position);
        add(callers);
      }
    }
  }

  bool reads(const Use& use) const { return use.callee.empty() || wrappers.contains({use.callee, use.position}); }

  void add(const std::vector<const File*>& more) {
    for (const File* file : more) {
      if (is_read(*file)) files.emplace(file->path(), file);
    }
  }

  Wrappers new_wrappers() const {
    std::vector<const File*> all;
    all.reserve(files.size());
    for (const auto& [path, file] : files) all.push_back(file);
    Wrappers found;
    for (const auto* facts : parallel_map(all, [](const File* file) { return &file->facts(read_variable_uses); })) {
      for (const auto& use : facts->uses) {
        if (use.form == Form::parameter && reads(use) && !wrappers.contains({use.text, use.parameter})) {
          found.emplace(use.text, use.parameter);
        }
      }
    }
    return found;
  }
};

}  // namespace

bool is_standard_variable(std::string_view name) {
  static const Regex standard(
      R"((?i)(CUDA|CUDNN|CUBLAS|NVCC|NVIDIA|NCCL|NVSHMEM|HIP|ROCM|ROCR|ZE|SYCL|ONEAPI|OMP|KMP|MKL|OPENBLAS|OMPI|PMI|PMIX|MPI|)"
      R"(I_MPI|MV2|SLURM|LD|DYLD|XDG|LC|GITHUB|GITLAB|GH|GIT|CI|CMAKE|CONDA|PYENV|PIP|UV|PYTEST|PYTORCH|TORCHINDUCTOR|TORCHDYNAMO|)"
      R"(TORCHELASTIC|TRITON|HF|WANDB|AWS|SSL|JUPYTER|JPY|DATABRICKS|READTHEDOCS|TERM|BASH|GTEST|MASTER|LOCAL|GROUP)_\w+|)"
      R"(PYTHON\w*|TORCH_(HOME|LOGS|TRACE|(CUDA|XPU|COMPILE|NCCL|DISTRIBUTED|EXTENSIONS|SHOW|DEVICE|USE)_\w+)|\w+_PROXY|)"
      R"((C|MAN|LIBRARY_|PKG_CONFIG_)?PATH|)"
      R"((C|CXX|CPP|LD|ARCH)FLAGS|LD(CXX)?SHARED|MACOSX_DEPLOYMENT_TARGET|HOME|USER|USERNAME|USERPROFILE|HOSTNAME|(LOCAL)?APPDATA|SHELL|COMSPEC|PWD|LANG|LANGUAGE|TERM|)"
      R"(COLORTERM|TMP|TEMP|TMPDIR|TZ|CI|CC|CXX|EDITOR|VISUAL|PAGER|LESS|BROWSER|DISPLAY|COLUMNS|LINES|NO_COLOR|FORCE_COLOR|)"
      R"(VIRTUAL_ENV|RANK|WORLD_SIZE|MAX_JOBS|SOURCE_DATE_EPOCH|SSLKEYLOGFILE|NETRC|PATHEXT|SYSTEMROOT)");
  return standard.is_all_of(name);
}

Environment::Environment(const Codebase& code) {
  const Readers readers(code);
  for (const auto& [path, file] : readers.files) {
    for (const auto& use : file->facts(read_variable_uses).uses) {
      if (use.form == Form::parameter || !readers.reads(use)) continue;
      std::optional<VariableRead> read = VariableRead{use.text, {file, use.span}};
      if (use.form == Form::constant) read = value_of_constant(code.view<WordIndex>(), *file, use.text);
      if (!read) continue;
      read->fallback = use.fallback;
      if (use.form == Form::constant) read->constant = use.text;
      (read->name.ends_with('_') ? prefixes_ : reads_).push_back(std::move(*read));
    }
  }
  std::stable_sort(reads_.begin(), reads_.end(), [](const VariableRead& a, const VariableRead& b) {
    return std::pair(std::string_view(a.name), a.place.file->role()) <
           std::pair(std::string_view(b.name), b.place.file->role());
  });
}

std::span<const VariableRead> Environment::reads_of(std::string_view name) const {
  const auto first =
      std::partition_point(reads_.begin(), reads_.end(), [&](const auto& read) { return read.name < name; });
  return {first, std::find_if(first, reads_.end(), [&](const auto& read) { return read.name != name; })};
}

Place Environment::composed_at(std::string_view name) const {
  for (const auto& prefix : prefixes_) {
    if (name.starts_with(prefix.name)) return prefix.place;
  }
  return {};
}

}  // namespace checkdocs
