// The knowledge graph, as `check-docs graph` prints it.
#include <gmock/gmock.h>

#include <nlohmann/json.hpp>

#include "tests/support/scratch.h"

namespace checkdocs {
namespace {

using testing::HasSubstr;

TEST(KnowledgeGraph, JoinsImportsBasesAndBindings) {
  const Scratch repo;
  repo.write("kiln/__init__.py", "");
  repo.write("kiln/ware.py", "class Ware: pass\n");
  repo.write("kiln/mug.py", "import os\nfrom .ware import Ware\nclass Mug(Ware): pass\nos.getenv('KILN_GLAZE')\n");
  repo.write("kiln/core.cpp", "void fire() {}\nNB_MODULE(_core, m) { m.def(\"light\", &fire); }\n");
  std::vector<std::string> edges;
  for (const auto graph = nlohmann::json::parse(repo.check_docs({"graph"}).out); const auto& edge : graph["edges"]) {
    edges.push_back(edge.value("source", "") + " " + edge.value("relationship", "") + " " + edge.value("target", ""));
  }
  EXPECT_THAT(edges, testing::IsSupersetOf({
                         "module::kiln contains module::kiln.mug",
                         "module::kiln.mug imports module::kiln.ware",
                         "class::kiln.mug.Mug inherits_from class::kiln.ware.Ware",
                         "module::kiln.mug reads_env envvar::KILN_GLAZE",
                         "function::kiln._core.light binds function::fire",
                     }));
}

TEST(KnowledgeGraph, IsPrintedAsJsonOrDot) {
  const Scratch repo;
  repo.write("kiln.py", "def fire(): pass\n");
  EXPECT_THAT(repo.check_docs({"graph"}).out, HasSubstr(R"("id": "function::kiln.fire")"));
  EXPECT_THAT(repo.check_docs({"graph", "--format", "dot"}).out,
              HasSubstr(R"("module::kiln" -> "function::kiln.fire")"));
  EXPECT_EQ(repo.check_docs({"graph", "--format", "svg"}).status, 2);
}

}  // namespace
}  // namespace checkdocs
