#include "graph/policy/config_files.h"

namespace checkdocs {
namespace {

class LoneFile : public Snapshot {
 public:
  explicit LoneFile(std::shared_ptr<const ConfigFile> file) : file_(std::move(file)), entries_{{.path = file_->name}} {}

  const std::vector<Entry>& entries() const override { return entries_; }
  std::optional<std::string> read(const Entry& /*entry*/) const override { return std::string(file_->text.view()); }

 private:
  std::shared_ptr<const ConfigFile> file_;
  std::vector<Entry> entries_;
};

}  // namespace

Place ConfigFiles::place_of(const Origin& origin) const {
  // A base is audited with the head's config, so the snapshot's file of that name may be another.
  const File* own = files_.find(origin.file->name);
  if (own && own->text().view() == origin.file->text.view()) return {own, origin.span};

  const auto& file = outside_.get(origin.file->name, [&] {
    const auto snapshot = std::make_shared<LoneFile>(origin.file);
    return std::make_unique<const File>(snapshot->entries().front(), snapshot, Role::tooling);
  });
  return {file.get(), origin.span};
}

}  // namespace checkdocs
