#include "engine/inputs.h"

#include "base/bytes.h"
#include "base/strings.h"
#include "source/base.h"

namespace checkdocs {
namespace {

void describe(const Source& source, ByteWriter& key) {
  for (const auto& entry : source.snapshot->entries()) {
    key.text(entry.path);
    key.text(entry.id);
    key.number(static_cast<uint64_t>(entry.kind));
  }
  // The newest commit names all the older ones.
  for (size_t state = 0; state < source.timeline->length(2); ++state) key.text(source.timeline->commit(state).id);
  key.number(static_cast<uint64_t>(source.timeline->reach()));
  for (const auto& text : {source.revision.value_or(""), source.branch, source.default_branch, source.root,
                           join(source.remote_urls, "\n")}) {
    key.text(text);
  }
  for (const auto& gap : source.gaps) key.text(gap.what + gap.why);
}

}  // namespace

std::optional<Inputs> identify_inputs(const Request& request) {
  if (request.upstream || request.probes.online || request.probes.sphinx || !request.probes.links.empty())
    return std::nullopt;
  Source source = open_source(request.source);
  if (source.timeline->reach() == Timeline::Reach::partial) return std::nullopt;
  ByteWriter key;
  describe(source, key);
  std::optional<Source> base;
  if (!request.base.empty()) describe(base.emplace(open_base(request.source, request.base)), key);
  return Inputs{std::move(source), std::move(base), key.bytes()};
}

}  // namespace checkdocs
