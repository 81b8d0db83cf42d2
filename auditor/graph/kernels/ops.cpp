#include "graph/kernels/ops.h"

#include <map>
#include <set>

#include "base/limits.h"
#include "base/parallel.h"
#include "base/regex.h"
#include "base/targets.h"
#include "code/outline.h"
#include "graph/word_index.h"

namespace checkdocs {
namespace {

using Kind = Registration::Kind;

Outline read_outline(const File& file) {
  const auto text = file.text().view();
  if (text.size() > limits::source_bytes || file.is_unreadable()) return {.is_reliable = false};
  if (file.language() == Language::python) return outline_python(text);
  return file.language() == Language::cpp ? outline_cpp(text) : Outline();
}

using FileSet = std::map<std::string_view, const File*>;

void add_files(FileSet& files, const WordIndex& index, Language language,
               std::initializer_list<std::string_view> words) {
  for (const auto word : words) {
    for (const File* file : index.files_with(word, use::token)) {
      if (file->language() == language && file->role() == Role::product) files.emplace(file->path(), file);
    }
  }
}

std::vector<const File*> listed(const FileSet& files) {
  std::vector<const File*> list;
  for (const auto& [path, file] : files) list.push_back(file);
  return list;
}

std::vector<const File*> files_with_kernels(const WordIndex& index) {
  FileSet files;
  add_files(files, index, Language::cpp, {"__global__", "sycl"});
  add_files(files, index, Language::python, {"triton"});
  return listed(files);
}

std::vector<const File*> files_with_registrations(const WordIndex& index, bool with_bindings) {
  FileSet files;
  add_files(files, index, Language::cpp,
            {"TORCH_LIBRARY", "TORCH_LIBRARY_FRAGMENT", "TORCH_LIBRARY_IMPL", "TORCH_LIBRARY_EXPAND",
             "TORCH_LIBRARY_IMPL_EXPAND", "STABLE_TORCH_LIBRARY", "STABLE_TORCH_LIBRARY_FRAGMENT",
             "STABLE_TORCH_LIBRARY_IMPL"});
  const bool uses_library = (index.uses("torch") & index.uses("library") & use::token) != 0;
  if (uses_library || !files.empty()) {
    add_files(files, index, Language::python, {"library", "register_kernel", "register_autograd", "impl", "define"});
  }
  if (with_bindings) {
    add_files(files, index, Language::cpp, {"PYBIND11_MODULE", "NB_MODULE", "TVM_FFI_DLL_EXPORT_TYPED_FUNC"});
  }
  return listed(files);
}

std::vector<Op::Site> sites_of(const File* file) {
  std::vector<Op::Site> sites;
  const bool is_python = file->language() == Language::python;
  if (is_python && !may_register_ops(file->text().view())) return sites;
  for (const auto& registration :
       is_python ? file->facts(read_python_registrations).all : outline_of(*file).registrations) {
    sites.push_back({file, &registration});
  }
  return sites;
}

// What the project calls PyTorch's spare backend: the literal or constant that it renames it to.
std::string private_device_name(const WordIndex& index) {
  static const Regex renaming(
      R"re((?:rename|register)_privateuse1_backend\(\s*(?:["'](\w+)["']|(?:\w+\.)*(\w+))\s*\))re");
  FileSet files;
  add_files(files, index, Language::python, {"rename_privateuse1_backend"});
  add_files(files, index, Language::cpp, {"register_privateuse1_backend"});
  for (const auto& [path, file] : files) {
    const Match call = renaming.find(file->text().view());
    if (!call[1].empty()) return lower(call[1]);
    if (call[2].empty()) continue;
    const Regex assignment(std::string(call[2]) + R"re(\s*(?::\s*\w+\s*)?=\s*["'](\w+)["'])re");
    for (const File* other : index.files_with(call[2], use::token)) {
      if (const Match value = assignment.find(other->text().view())) return lower(value[1]);
    }
  }
  return std::string(private_device);
}

// A template, or a script that writes C++, registers what we cannot see.
bool generates_registrations(const WordIndex& index) {
  const auto files = index.files_with("TORCH_LIBRARY_IMPL");
  return std::any_of(files.begin(), files.end(), [](const File* file) {
    return file->language() != Language::cpp && (file->role() == Role::product || file->role() == Role::tooling);
  });
}

// A wrapper of the project's own may register an op where a string names it and we see no registration.
bool is_named_elsewhere(const Op& op, const WordIndex& index) {
  const auto has_site = [&](const File* file) { return std::ranges::count(op.sites, file, &Op::Site::file) > 0; };
  return std::ranges::any_of(index.files_with(op.short_name(), use::string),
                             [&](const File* file) { return file->role() == Role::product && !has_site(file); });
}

bool has_schema(const Registration& registration) {
  return registration.kind == Kind::schema || registration.kind == Kind::custom_op;
}

// The ops that a registration may be about, when it gives a handle or a bare name.
class Abbreviations {
 public:
  void add(const Registration& schema, const std::string& qualified) {
    names_[schema.name].insert(qualified);
    if (!schema.handle.empty()) handles_[schema.handle].insert(qualified);
  }
  std::string expand(const Registration& registration) const {
    const auto* found =
        registration.name.empty() ? lookup(handles_, registration.handle) : lookup(names_, registration.name);
    return found && found->size() == 1 ? *found->begin() : "";
  }

 private:
  StringMap<std::set<std::string>> names_;
  StringMap<std::set<std::string>> handles_;
};

std::string qualified_name(const Registration& registration) {
  if (registration.name.empty()) return {};
  if (registration.name_space.empty()) return has_schema(registration) ? registration.name : "";
  return registration.name_space + "::" + registration.name;
}

// "" among them stands for a key that is computed, or that hands on to a kernel which we may not see.
std::vector<std::string> devices_of(const Registration& registration, const std::string& private_name) {
  if (registration.kind != Kind::implementation && registration.kind != Kind::custom_op) return {};
  if (registration.keys.empty()) return {std::string(any_device)};
  std::vector<std::string> devices;
  for (const auto& key : registration.keys) {
    const std::string device = device_of_key(key);
    if (device.empty() && !key.empty() && !key.starts_with("Autograd") && key != "BackendSelect") continue;
    devices.push_back(device == private_device ? private_name : is_identifier(device) ? device : "");
  }
  return devices;
}

void add_site(Op& op, Op::Site site, const std::string& private_name) {
  const Registration& registration = *site.registration;
  const Place place{site.file, registration.span};
  if (op.sites.empty() || (op.is_foreign && has_schema(registration))) {
    op.place = place;
    op.is_foreign = !has_schema(registration);
  }
  op.sites.push_back(site);
  if (registration.kind == Kind::custom_op && !registration.handle.empty()) op.handles.push_back(registration.handle);
  for (auto& device : devices_of(registration, private_name)) {
    op.may_have_more_devices |= device.empty();
    if (!device.empty() && !holds(op.devices(), device)) op.implementations.push_back({std::move(device), place});
  }
}

}  // namespace

const Outline& outline_of(const File& file) { return file.facts(read_outline); }

const Op::Implementation* Op::implementation_for(std::string_view device) const {
  const Implementation* general = nullptr;
  for (const auto& implementation : implementations) {
    const bool is_gpu = !is_one_of(implementation.device, {"cpu", any_device});
    if (implementation.device == device || (device == some_gpu && is_gpu)) return &implementation;
    if (implementation.device == any_device) general = &implementation;
  }
  return general;
}

std::vector<std::string> Op::devices() const {
  std::vector<std::string> names;
  names.reserve(implementations.size());
  for (const auto& implementation : implementations) names.push_back(implementation.device);
  if (names.empty()) names.emplace_back(may_have_more_devices ? any_device : no_device);
  std::sort(names.begin(), names.end());
  return names;
}

Ops::Ops(const Codebase& code) {
  const auto& index = code.view<WordIndex>();
  const auto kernel_files = files_with_kernels(index);
  std::vector<Op::Site> sites;
  for (const auto& found : parallel_map(files_with_registrations(index, !kernel_files.empty()), sites_of)) {
    sites.insert(sites.end(), found.begin(), found.end());
  }
  if (!sites.empty()) add_registered(sites, private_device_name(index));
  const bool is_generated = generates_registrations(index);
  if (is_generated) open_.insert("");
  for (Op& op : all_)
    op.may_have_more_devices = op.may_have_more_devices || is_generated || is_named_elsewhere(op, index);

  for (const auto& site : sites) {
    const Registration& binding = *site.registration;
    if (binding.kind != Kind::binding) continue;
    if (binding.name.empty()) {
      loose_.push_back(site);
    } else {
      all_.push_back({Op::Kind::binding, binding.name, {site.file, binding.span}, false, true, {}, {}, {site}});
    }
  }
  parallel_for(kernel_files.size(), [&](size_t at) { outline_of(*kernel_files[at]); });
  for (const File* file : kernel_files) add_kernels(*file);
  if (std::all_of(all_.begin(), all_.end(), [](const Op& op) { return op.kind == Op::Kind::binding; })) all_.clear();
  index_names();
}

void Ops::add_registered(const std::vector<Op::Site>& sites, const std::string& private_name) {
  Abbreviations abbreviations;
  for (const auto& [file, registration] : sites) {
    if (!has_schema(*registration)) continue;
    if (registration->name.empty()) open_.insert(registration->name_space);
    if (!registration->name.empty()) abbreviations.add(*registration, qualified_name(*registration));
    if (!registration->name_space.empty()) owned_.insert(registration->name_space);
  }

  std::map<std::string, Op> ops;
  StringSet with_unseen_kernels;
  for (const auto& site : sites) {
    const Registration& registration = *site.registration;
    if (registration.kind == Kind::binding) continue;
    std::string name = qualified_name(registration);
    if (name.empty()) name = abbreviations.expand(registration);
    if (!name.empty()) {
      add_site(ops[name], site, private_name);
      continue;
    }
    loose_.push_back(site);
    if (!devices_of(registration, private_name).empty()) with_unseen_kernels.insert(registration.name_space);
  }

  for (auto& [name, op] : ops) {
    op.name = name;
    // Only a fake or a wrapper of another library's op: nothing of ours runs it.
    if (op.is_foreign && op.implementations.empty()) {
      loose_.insert(loose_.end(), op.sites.begin(), op.sites.end());
      continue;
    }
    op.may_have_more_devices |=
        op.is_foreign || with_unseen_kernels.contains(op.name_space()) || with_unseen_kernels.contains("");
    all_.push_back(std::move(op));
  }
}

void Ops::add_kernels(const File& file) {
  std::set<std::string_view> seen;
  for (const Unit& unit : outline_of(file).units) {
    if (unit.kernel == Unit::Kernel::none || !seen.insert(unit.name).second) continue;
    const bool is_sycl = unit.kernel == Unit::Kernel::sycl;
    const Op::Kind kind = is_sycl                             ? Op::Kind::sycl_kernel
                          : unit.kernel == Unit::Kernel::cuda ? Op::Kind::cuda_kernel
                                                              : Op::Kind::triton_kernel;
    const Place place{&file, file.text().span_of(unit.name)};
    all_.push_back({kind, std::string(unit.name), place, false, true, {{is_sycl ? "xpu" : "cuda", place}}});
  }
}

void Ops::index_names() {
  std::set<std::string> devices;
  for (size_t at = 0; at < all_.size(); ++at) {
    std::set<std::string> names(all_[at].handles.begin(), all_[at].handles.end());
    names.emplace(all_[at].name);
    names.emplace(all_[at].short_name());
    for (const auto& name : names) by_name_[name].push_back(at);
    for (const auto& implementation : all_[at].implementations) devices.insert(implementation.device);
  }
  devices.erase(std::string(any_device));
  devices_.assign(devices.begin(), devices.end());
}

const Op* Ops::find(std::string_view qualified_name) const {
  const auto* found = contains(qualified_name, "::") ? lookup(by_name_, qualified_name) : nullptr;
  return found ? &all_[found->front()] : nullptr;
}

std::vector<const Op*> Ops::named(std::string_view name) const {
  std::vector<const Op*> ops;
  if (const auto* found = lookup(by_name_, name)) {
    for (const size_t at : *found) ops.push_back(&all_[at]);
  }
  return ops;
}

}  // namespace checkdocs
