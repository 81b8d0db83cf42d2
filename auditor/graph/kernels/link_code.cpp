#include "base/parallel.h"
#include "code/words.h"
#include "graph/kernels/file_linker.h"

namespace checkdocs {
namespace {

std::unordered_map<const File*, std::vector<LinkedSite>> sites_by_file(const Ops& ops) {
  std::unordered_map<const File*, std::vector<LinkedSite>> sites;
  for (VertexId id = 0; id < ops.all().size(); ++id) {
    for (const auto& site : ops.all()[id].sites) sites[site.file].push_back({site.registration, id});
  }
  for (const auto& site : ops.loose_sites()) sites[site.file].push_back({site.registration});
  return sites;
}

// A script that writes C++ holds it in strings, and what it writes may call whatever those name.
std::vector<VertexId> named_by_generator(const File& file, const NameTable& names) {
  std::vector<VertexId> named;
  if (file.language() != Language::python || !is_outlined(file) || !contains(file.text().view(), "#include "))
    return named;
  for (const Word& word : scan_words(file.language(), file.text().view())) {
    if (word.uses & use::string) named.push_back(names.find(NameSpace::cpp, word.text));
  }
  std::erase(named, no_vertex);
  return named;
}

// Source that we cannot follow, such as a template, may call whatever it names.
std::vector<VertexId> named_by_opaque_source(const File& file, const NameTable& names, const Ops& ops) {
  const bool is_opaque = is_outlined(file) ? !outline_of(file).is_reliable : file.language() == Language::other_source;
  std::vector<VertexId> named;
  if (!is_opaque || (file.role() != Role::product && file.role() != Role::test)) return named;
  for (const Word& word : scan_words(file.language(), file.text().view())) {
    if ((word.uses & use::alive) == 0) continue;
    for (const auto space : {NameSpace::cpp, NameSpace::python}) named.push_back(names.find(space, word.text));
    for (const Op* op : ops.named(word.text)) named.push_back(static_cast<VertexId>(op - ops.all().data()));
  }
  std::erase(named, no_vertex);
  return named;
}

}  // namespace

bool is_outlined(const File& file) {
  return file.role() != Role::vendored && (file.language() == Language::python || file.language() == Language::cpp);
}

LinkedCode link_code(const Codebase& code) {
  LinkedCode linked;
  const auto& all = code.files().all();
  std::copy_if(all.begin(), all.end(), std::back_inserter(linked.files),
               [](const File* file) { return is_outlined(*file); });
  parallel_for(linked.files.size(), [&](size_t at) { outline_of(*linked.files[at]); });

  const auto& ops = code.view<Ops>();
  const NameTable names(code, linked);
  const auto sites = sites_by_file(ops);
  const auto link = [&](const File* file) {
    const auto* own = lookup(sites, file);
    FileArcs found;
    if (is_outlined(*file))
      found = link_file(*file, own ? std::span(*own) : std::span<const LinkedSite>(), ops, names, linked);
    for (const VertexId vertex : named_by_opaque_source(*file, names, ops)) found.doubtful_roots.push_back(vertex);
    for (const VertexId vertex : named_by_generator(*file, names)) found.doubtful_roots.push_back(vertex);
    return found;
  };
  for (const FileArcs& found : parallel_map(all, link)) {
    linked.arcs.insert(linked.arcs.end(), found.arcs.begin(), found.arcs.end());
    linked.doubtful_roots.insert(linked.doubtful_roots.end(), found.doubtful_roots.begin(), found.doubtful_roots.end());
  }
  return linked;
}

}  // namespace checkdocs
