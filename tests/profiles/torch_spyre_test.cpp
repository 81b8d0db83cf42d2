// Each row of torch-spyre's checklist: a fault is planted in a clean project, and must be reported under that section.
#include <gmock/gmock.h>

#include <nlohmann/json.hpp>

#include "base/strings.h"
#include "tests/support/scratch.h"

namespace checkdocs {
namespace {

using testing::Contains;
using testing::HasSubstr;

struct Fault {
  std::string finding;  // section, rule and subject
  std::string file;
  std::string before;  // empty: `after` is added at the end
  std::string after;
};

const std::string ops = "docs/source/user_guide/supported_operations.md";
const std::string api = "docs/source/api/torch_spyre.rst";
const std::string frontend = "docs/source/compiler/inductor_frontend.md";
const std::string runtime = "docs/source/runtime/index.md";
const std::string extractor = "docs/source/_ext/extract_graph.py";
const std::string script = "docs/source/_static/js/knowledge_graph.js";
const std::string op_tests = "tests/inductor/test_inductor_ops.py";

const std::vector<Fault> faults{
    {"Preflight: unmatched-config passes", "torch_spyre/_inductor/passes.py", "CustomLatePasses", "Late"},
    {"Terminology: terminology DMA", runtime, "LPDDR5 from the host", "the scratchpad"},
    {"Terminology: terminology Direct Copy Index", runtime, "", "A DCI (Direct Copy Index) drives it."},
    {"Audience: audience-leak CustomLatePasses", "docs/source/getting_started/installation.md", "",
     "Patch `CustomLatePasses`."},

    {"Supported Operations: support-mismatch torch.flip", ops, "`torch.flip` | |", "`torch.flip` | Y |"},
    {"Supported Operations: support-mismatch torch.neg", ops, "`torch.neg` | Y | Y", "`torch.neg` | Y |"},
    {"Supported Operations: support-mismatch torch.erf", ops, "CPU fallback |", "Spyre |"},
    {"Supported Operations: support-mismatch torch.erf", ops, "| **CPU Fallback** | | | | |\n", ""},
    {"Supported Operations: support-mismatch torch.flip", ops, "Custom lowering", "Custom decomposition"},
    {"Supported Operations: support-mismatch torch.diagonal", ops, "Planned", ""},
    {"Supported Operations: support-mismatch torch.reshape", op_tests, "\"param_sets\"",
     "\"expect_fail\": [\"large\"], \"param_sets\""},
    {"Supported Operations: stale-op torch.lerp", ops, "", "| `torch.lerp` | Y | Y | Spyre | |"},
    {"Supported Operations: untested-claim torch.erf", op_tests, "\"b\": torch.erf, ", ""},
    {"Supported Operations: undocumented-op aten::tan", "torch_spyre/ops/eager.py", "aten.neg", "aten.neg, aten.tan"},

    {"RFCs: https://github.com/torch-spyre/torch-spyre/tree/main/RFCs", runtime, "",
     "See https://github.com/torch-spyre/torch-spyre/tree/main/RFCs too."},
    {"RFCs: list-mismatch 0001-Tiles", "docs/source/rfcs/index.md", "0001-Tiles/0001-TilesRFC.md", "README.md"},
    {"RFCs: broken-link https://github.com/torch-spyre/rfcs/blob/main/0001-Tiles/Tiles.md", "docs/source/rfcs/index.md",
     "0001-TilesRFC.md", "Tiles.md"},

    {"Compiler: list-mismatch pick_tiles", frontend, "`pick_tiles`, ", ""},
    {"Compiler: list-mismatch place_buffers", frontend, "`fold_views`, `pick_tiles`, `place_buffers`",
     "`place_buffers`, `fold_views`, `pick_tiles`"},
    {"Compiler: list-mismatch CustomEarlyPasses", "torch_spyre/_inductor/passes.py", "",
     "class CustomEarlyPasses: ..."},
    {"Runtime: stale-symbol CardPool::free_bytes", "torch_spyre/csrc/bindings.cpp", "free_bytes", "spare"},
    {"Runtime: list-mismatch torch_spyre/csrc/events.cpp", "torch_spyre/csrc/events.cpp", "", "int pending;"},

    {"API Reference: card_count", api, ".. function:: torch.spyre.card_count()", ""},
    {"API Reference: torch.spyre.eject", api, "", "\n.. function:: torch.spyre.eject()"},
    {"API Reference: flush", "torch_spyre/streams.py", "", "    def flush(self): ..."},
    {"API Reference: signature-mismatch", api, "pick_card(index)", "pick_card(number)"},
    {"API Reference: CARD_DEPTH", "torch_spyre/__init__.py", "", "DEPTH = os.getenv(\"CARD_DEPTH\")"},
    {"API Reference: value-mismatch", api, "``8``", "``16``"},
    {"API Reference: list-mismatch CARD_TRACE", "CLAUDE.md", "", "| `CARD_TRACE` | logs |"},
    {"API Reference: list-mismatch torch_spyre/memory/pools.py", "torch_spyre/memory/pools.py", "", "def trim(): ..."},
    {"API Reference: expectation drain", api, "drain()", "drain"},

    {"User Guide: expectation backend=spyre", "docs/source/user_guide/running_models.md", "inductor", "spyre"},
    {"Getting Started: version-mismatch", "docs/source/getting_started/installation.md", "3.12", "3.9"},
    {"Contributing: list-mismatch mypy", "docs/source/contributing/guidelines.md", " and `mypy`", ""},
    {"Contributing: list-mismatch black", "docs/source/contributing/guidelines.md", "`ruff`", "`ruff`, `black`"},
    {"Inductor Integration: list-mismatch torch_spyre/_inductor/codegen/emit.py",
     "torch_spyre/_inductor/codegen/emit.py", "", "WIDTH = 1"},

    {"Sensitive Content: sensitive-content #card-dev", runtime, "", "Ask in #card-dev on Slack."},
    {"Sensitive Content: sensitive-content github.ibm.com", runtime, "", "Clone https://github.ibm.com/a/b first."},
    {"Sensitive Content: sensitive-content someone@us.ibm.com", runtime, "", "Write to someone@us.ibm.com."},
    {"Links: broken-link pools.md", runtime, "", "See [pools](pools.md)."},

    {"Explorer: list-mismatch torch_spyre/ops/lazy.py", extractor, "[root", "[root / \"ops\" / \"lazy.py\", root"},
    {"Explorer: list-mismatch torch_spyre/ops/eager.py", extractor, "root / \"ops\" / \"eager.py\", ", ""},
    {"Explorer: list-mismatch register_view", "torch_spyre/ops/eager.py", "", "register_view([aten.neg])"},
    {"Explorer: list-mismatch op", script, "op: {", "node: {"},
    {"Explorer: list-mismatch op", script, "[\"op\"]", "[\"node\"]"},
    {"Explorer: list-mismatch runs_on", script, "[\"runs_on\"]", "[\"calls\"]"},
    {"Explorer: list-mismatch runs_on", script, "'runs_on'", "'calls'"},
    {"Explorer: expectation _ext", "docs/source/conf.py", "sys.path", "# sys.path"},
    {"Explorer: expectation knowledge_graph_ext", "docs/source/conf.py", ", \"knowledge_graph_ext\"", ""},
    {"Explorer: expectation explorer/index", "docs/source/index.rst", "explorer/index", ""},
    {"Explorer: expectation graph.json", ".gitignore", "graph.json", "build"},
    {"Explorer: expectation cytoscape@X.Y.Z", "docs/source/explorer/index.md", "@1.2.3", "@1"},
    {"Explorer: expectation integrity", "docs/source/explorer/index.md", "integrity", "title"},
    {"Build: list-mismatch myst.xref_missing", "docs/source/conf.py", "\"autodoc\"",
     "\"autodoc\", \"myst.xref_missing\""},
    {"Op Enablement: test-policy test_flip", op_tests, "    def test_flip",
     "    @pytest.mark.xfail\n    def test_flip"},
};

class TorchSpyre : public testing::Test {
 protected:
  TorchSpyre() {
    const std::string fixture = read_file("tests/profiles/torch-spyre.txt");
    for (const auto part : split(after(fixture, "@@ file "), "@@ file ")) {
      files_.emplace(before(part, "\n"), after(part, "\n"));
      project_.write(before(part, "\n"), after(part, "\n"));
    }
    project_.commit("Start");
    proposals_.write("README.md", "# Proposals\n");
    proposals_.write("0001-Tiles/0001-TilesRFC.md", "# Tiles\n");
  }

  Outcome audit(std::vector<std::string> options = {}) const {
    options.insert(options.end(),
                   {"--profile", "torch-spyre", "--link", "torch-spyre/rfcs=" + proposals_.path(), "--format", "json"});
    return project_.check_docs(options);
  }

  // Each finding in all the forms by which a fault may name it: where two rules see one fault, either may report it.
  std::vector<std::string> findings() const {
    const Outcome outcome = audit();
    EXPECT_LT(outcome.status, 2) << outcome.err;
    std::vector<std::string> found;
    for (const auto report = nlohmann::json::parse(outcome.out); const auto& finding : report["findings"]) {
      const std::string section = finding["section"];
      const std::string rule = finding["rule"];
      const std::string subject = finding["subject"];
      for (const auto& name : {rule + " " + subject, rule, subject}) found.push_back(section + ": " + name);
    }
    return found;
  }

  Scratch project_;
  Scratch proposals_;
  StringMap<std::string> files_;
};

TEST_F(TorchSpyre, TheFixtureIsClean) { EXPECT_THAT(findings(), testing::IsEmpty()); }

TEST_F(TorchSpyre, EachFaultIsReportedUnderItsSection) {
  for (const Fault& fault : faults) {
    const std::string* original = lookup(files_, fault.file);
    const std::string text = original ? *original : "";
    ASSERT_THAT(text, HasSubstr(fault.before));
    project_.write(fault.file,
                   fault.before.empty() ? text + fault.after + "\n" : replace_all(text, fault.before, fault.after));
    EXPECT_THAT(findings(), Contains(fault.finding));
    original ? project_.write(fault.file, text) : project_.remove(fault.file);
  }
}

TEST_F(TorchSpyre, OnlyANewOpNeedsAUnitTestAndAModelCase) {
  project_.write("torch_spyre/ops/eager.py", "register_torch_compile_kernel([aten.neg, aten.tan])\n");
  std::vector<std::string> reasons;
  for (const auto report = nlohmann::json::parse(audit({"--base", "HEAD"}).out);
       const auto& finding : report["findings"]) {
    if (finding["section"] != "Op Enablement") continue;
    EXPECT_EQ(finding["subject"], "aten::tan");
    reasons.push_back(finding["evidence"].dump());
  }
  EXPECT_THAT(reasons, testing::UnorderedElementsAre(HasSubstr("unit test"), HasSubstr("test_model_ops.py")));
  EXPECT_THAT(findings(), testing::Not(Contains("Op Enablement: aten::tan")));
}

TEST_F(TorchSpyre, ASectionThatLackedItsInputNamesTheFlag) {
  const std::string report = project_.check_docs({"--profile", "torch-spyre", "--format", "markdown"}).out;
  EXPECT_THAT(report, testing::ContainsRegex("RFCs \\| not checked[^\n]*--link torch-spyre/rfcs=DIR"));
  EXPECT_THAT(report, testing::ContainsRegex("Build \\| not checked[^\n]*--sphinx"));
  EXPECT_THAT(report, HasSubstr("| Terminology | 0 |"));
}

}  // namespace
}  // namespace checkdocs
