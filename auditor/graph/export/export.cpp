#include "graph/export/export.h"

#include <fmt/format.h>

#include "base/regex.h"
#include "config/policy.h"
#include "graph/export/export_parts.h"
#include "graph/site/forge.h"

namespace checkdocs {
namespace {

// Of namesakes, one gets the short id: a Python class before a C++ one, then the first by its whole name.
std::map<std::string, std::string> short_class_ids(const GraphBuilder& graph) {
  std::map<std::string, std::string> new_ids;
  StringSet taken;
  for (const bool wants_python : {true, false}) {
    for (const auto& [id, node] : graph.nodes()) {
      if (!id.starts_with("class::") || node.source_file.empty()) continue;
      if (node.source_file.ends_with(".py") != wants_python) continue;
      std::string short_id = "class::" + node.label;
      if (!graph.nodes().contains(short_id) && taken.insert(short_id).second) new_ids[id] = std::move(short_id);
    }
  }
  return new_ids;
}

// A repository's name does not tell its forge, so the host is the one under which a remote or a file gives it.
std::string repository_url(const Docs& docs) {
  const auto& names = docs.view<OwnNames>().repositories();
  if (names.empty()) return {};
  const Regex address(R"((?i)(?:https://|@)([\w-]+(?:\.[\w-]+)+)(?::\d+/|[:/]))" + Regex::escape(names.front()) +
                      R"(\b)");
  std::vector<std::string_view> texts(docs.code().source().remote_urls.begin(), docs.code().source().remote_urls.end());
  for (const File* file : docs.files().matching({"/pyproject.toml", "/setup.*", "/package.json", "/Cargo.toml",
                                                 "/CITATION.cff", "/CMakeLists.txt", "/mkdocs.yml"})) {
    texts.push_back(file->text().view());
  }
  for (const File* page : docs.pages()) texts.push_back(page->text().view());
  for (const auto text : texts) {
    for (const Match& match : address.find_all(text)) {
      std::string url = fmt::format("https://{}/{}", match[1], names.front());
      if (!match[1].starts_with("raw.") && split_forge_url(url + "/blob/HEAD/")) return url;
    }
  }
  return {};
}

}  // namespace

GraphData export_graph(const Docs& docs) {
  const Codebase& code = docs.code();
  GraphBuilder builder(code.view<Resolver>());
  export_code(code, builder);
  export_tests(code, builder);
  export_mappings(docs, builder);
  export_pages(docs, builder);

  const bool shortens = code.config().policy->graph.short_class_ids;
  GraphData graph = builder.build(shortens ? short_class_ids(builder) : std::map<std::string, std::string>());
  graph.source_commit = code.source().revision.value_or("");
  graph.repository_url = repository_url(docs);
  return graph;
}

}  // namespace checkdocs
