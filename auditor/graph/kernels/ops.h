#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "graph/codebase.h"

namespace checkdocs {

struct Outline;       // code/outline.h
struct Registration;  // code/registrations.h

// A registered op, a kernel, or a C++ function that is bound to Python.
struct Op {
  enum class Kind { registered, binding, cuda_kernel, sycl_kernel, triton_kernel };
  struct Implementation {
    std::string device;  // or `any_device`
    Place place;
  };
  struct Site {
    const File* file = nullptr;
    const Registration* registration = nullptr;
  };

  Kind kind = Kind::registered;
  std::string name;                    // `ns::op` if it is registered, without overloads
  Place place;                         // of its name in the schema, decorator or definition
  bool is_foreign = false;             // its schema is not here: PyTorch or another library owns it
  bool may_have_more_devices = false;  // a computed registration, a fallback or a wrapper key could serve others
  std::vector<Implementation> implementations;  // the first for each device
  std::vector<std::string> handles;             // Python names that are the op itself
  std::vector<Site> sites;                      // every registration of it

  bool is_kernel() const { return kind >= Kind::cuda_kernel; }
  std::string_view short_name() const { return after_last(name, "::"); }
  std::string_view name_space() const { return before_last(name, "::"); }
  // The one for that device, or else one for any; null if there is neither.
  const Implementation* implementation_for(std::string_view device) const;
  // Those of its implementations; with none, `no_device`.
  std::vector<std::string> devices() const;
};

// The product's ops, found with no configuration. It reads only the files whose words suggest one, and has none at all
// in a repository with bindings but no kernel.
class Ops {
 public:
  explicit Ops(const Codebase& code);

  // Registered ops by name, then bindings and kernels by place.
  const std::vector<Op>& all() const { return all_; }
  const Op* find(std::string_view qualified_name) const;
  // By short name or handle.
  std::vector<const Op*> named(std::string_view name) const;

  // Whether the repository has a schema in this namespace: then `stale-op` judges its names.
  bool owns_namespace(std::string_view name_space) const { return owned_.contains(name_space); }
  // Whether it may have ops whose names are computed.
  bool is_open(std::string_view name_space) const { return open_.contains(name_space) || open_.contains(""); }
  // The registrations that belong to no op, because their name is computed.
  const std::vector<Op::Site>& loose_sites() const { return loose_; }
  // Every device that something is implemented for, sorted.
  const std::vector<std::string>& devices() const { return devices_; }

 private:
  void add_registered(const std::vector<Op::Site>& sites, const std::string& private_name);
  void add_kernels(const File& file);
  void index_names();

  std::vector<Op> all_;
  StringMap<std::vector<size_t>> by_name_;
  StringSet owned_;
  StringSet open_;
  std::vector<Op::Site> loose_;
  std::vector<std::string> devices_;
};

// Empty unless the file is Python or C++.
const Outline& outline_of(const File& file);

}  // namespace checkdocs
