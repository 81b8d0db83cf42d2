#include "base/targets.h"
#include "graph/kernels/backing.h"

namespace checkdocs {
namespace {

// The dtypes that the tests name for each device. A test with an open dtype shows nothing about any one of them.
class NamedDtypes {
 public:
  explicit NamedDtypes(const Codebase& code) : code_(code) {
    all_.add({{"float32"}});
    for (const Test& test : code.view<TestSuite>().all()) all_.add(test.dtypes);
  }

  std::vector<std::string> of(const Op& op, std::string_view device) const {
    if (device == any_device || device == no_device) device = {};
    std::vector<std::string> dtypes;
    for (const auto dtype : all_.named) {
      const auto names_it = [&](const Test& test) {
        return test.allows(device, {}) && (holds(test.dtypes.named, dtype) ||
                                           (test.dtypes.named.empty() && !test.dtypes.is_open && dtype == "float32"));
      };
      const auto make = [&] { return Trial(code_, device, names_it); };
      if (trials_.get(std::string(device) + " " + std::string(dtype), make).backs(op)) dtypes.emplace_back(dtype);
    }
    return dtypes;
  }

 private:
  const Codebase& code_;
  Allowed all_;
  LazyMap<Trial> trials_;
};

Coverage::Cell cell_of(const Op& op, const std::string& device, const Backings& backings, const NamedDtypes& dtypes) {
  Backing backing = backings.of(op, device);
  Coverage::Cell cell{.op = op.name,
                      .kind = op.is_kernel()                 ? "kernel"
                              : op.kind == Op::Kind::binding ? "binding"
                                                             : "op",
                      .file = op.place.file->path(),
                      .line = op.place.line(),
                      .device = device,
                      .status = backing.status,
                      .why = std::move(backing.why)};
  if (backing.status == Support::backed) cell.dtypes = dtypes.of(op, device);
  for (const Op* kernel : backings.kernels_of(op)) {
    if (device == any_device || kernel->implementation_for(device)) cell.kernels.push_back(kernel->name);
  }
  if (const Test* test = backing.test) {
    cell.tests.push_back({test->place.file->path(), test->place.line(), test->name, std::move(backing.via)});
  }
  return cell;
}

}  // namespace

Coverage coverage_of(const Codebase& code) {
  Coverage coverage;
  if (code.view<Ops>().all().empty()) return coverage;
  const auto& backings = code.view<Backings>();
  const NamedDtypes dtypes(code);
  for (const Op* op : backings.principals()) {
    for (const auto& device : backings.devices_of(*op))
      coverage.cells.push_back(cell_of(*op, device, backings, dtypes));
  }
  return coverage;
}

}  // namespace checkdocs
