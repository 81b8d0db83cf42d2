#include "engine/live.h"

#include <gtest/gtest.h>

#include <random>
#include <set>

#include "base/path.h"
#include "reports/formats.h"
#include "tests/support/scratch.h"

namespace checkdocs {
namespace {

using Choices = std::vector<std::string>;

const Choices code_paths{"orchard/press.py", "orchard/cellar.py", "orchard/yard/press.py", "src/press.cpp",
                         "tests/test_press.py"};
const Choices page_paths{"README.md", "docs/cider.md", "docs/perry.md", "docs/index.rst", "docs/barrels.rst"};
const Choices names{"press_ripe_apples", "press_ripe_pears", "fill_oak_barrel", "fill_oak_barrels", "rack_the_cider"};
const Choices variables{"ORCHARD_PRESS_FORCE", "ORCHARD_PRESS_SPEED"};

// Makes seeded changes to a work tree and its buffers, and keeps a twin in which every buffer is saved.
class Orchard {
 public:
  Orchard(unsigned seed, bool has_history) : random_(seed), has_history_(has_history) {
    save("orchard/__init__.py", "");
    for (int round = 0; round < 3; ++round) {
      for (const auto& paths : {code_paths, page_paths}) {
        for (const auto& path : paths) save(path, text_for(path));
      }
      commit();
    }
  }

  const std::string& path() const { return tree_.path(); }
  const std::string& twin_path() const { return twin_.path(); }
  const Buffers& buffers() const { return buffers_; }

  // True if it touched the disk.
  bool change() {
    const bool is_page = roll(3) != 0;
    const std::string path = pick(is_page ? page_paths : code_paths);
    const size_t kind = roll(20);
    if (kind < 11) {
      twin_.write(path, buffers_[path] = text_for(path));
      return false;
    }
    if (kind < 14) save(path, buffers_.contains(path) ? buffers_[path] : text_for(path));
    if (kind == 14) saved_.contains(path) ? save(path, saved_[path]) : remove(path);
    if (kind == 15) remove(path);
    if (kind == 16 || kind == 17) rename(path, pick(is_page ? page_paths : code_paths));
    if (kind == 18) commit();
    if (kind == 19)
      save("check-docs.toml", pick({"", "ignore = [\"stale-path\"]\n", "exclude = [\"docs/perry.md\"]\n"}));
    return true;
  }

 private:
  size_t roll(size_t sides) { return random_() % sides; }
  std::string pick(const Choices& choices) { return choices[roll(choices.size())]; }

  std::string line_for(const std::string& path) {
    const std::string name = pick(names);
    const std::string variable = pick(variables);
    const std::string file = pick(code_paths);
    const std::string page = pick(page_paths);
    const std::string link = relative_path(folder_of(path), page);
    const std::string parameter = pick({"weight", "volume"});
    if (path.ends_with(".cpp")) return fmt::format("int {}(int {}) {{ return 1; }}", name, parameter);
    if (path.ends_with(".py")) {
      return pick({fmt::format("def {}({}=1):\n    \"\"\"Takes a while.\"\"\"", name, parameter),
                   fmt::format("import os\nforce = os.environ.get(\"{}\", \"4\")", variable)});
    }
    const std::string claim =
        pick({fmt::format("Call ``{}`` first.", name), fmt::format("Use ``orchard.press.{}``.", name),
              fmt::format("Read ``{}`` and ``{}``.", file, page), fmt::format("See ``{}:9``.", file),
              fmt::format("Set ``{}=2``.", variable)});
    if (path.ends_with(".rst")) {
      return pick({claim, claim, fmt::format(".. _{}:\n\nCasks\n=====", parameter),
                   fmt::format("See :ref:`{}`.", parameter),
                   fmt::format(".. py:function:: orchard.press.{}({}=2)", name, parameter)});
    }
    return pick({claim, claim, "## By " + parameter, fmt::format("[More]({}#by-{})", link, parameter),
                 "<!-- check-docs: ignore[stale-symbol] -->",
                 fmt::format("```python\nfrom orchard.press import {0}\n{0}({1}=3)\n```", name, parameter)});
  }

  std::string text_for(const std::string& path) {
    std::string text;
    for (size_t lines = 1 + roll(is_doc(language_of_path(path)) ? 8 : 2); lines > 0; --lines)
      text += line_for(path) + "\n\n";
    return text;
  }

  void save(const std::string& path, std::string text) {
    tree_.write(path, text);
    twin_.write(path, text);
    saved_[path] = std::move(text);
    buffers_.erase(path);
  }

  void remove(const std::string& path) {
    tree_.remove(path);
    twin_.remove(path);
    saved_.erase(path);
    buffers_.erase(path);
  }

  void rename(const std::string& from, const std::string& to) {
    if (from == to || !saved_.contains(from)) return;
    save(to, saved_[from]);
    remove(from);
  }

  // Commits have fixed dates, so the twins' have the same ids.
  void commit() {
    while (!buffers_.empty()) save(std::string(buffers_.begin()->first), buffers_.begin()->second);
    if (!has_history_) return;
    tree_.commit("Prune");
    twin_.commit("Prune");
  }

  std::mt19937 random_;
  bool has_history_;
  Scratch tree_;
  Scratch twin_;
  std::map<std::string, std::string> saved_;
  Buffers buffers_;
};

Report fresh_audit(const std::string& folder) {
  const Request request{.source = {.repo = folder}};
  const Project project = open_project(request);
  return make_report(project, request, judge_project(project, request));
}

std::string findings_in(const Report& report, const std::string& path) {
  Report part{.findings = report.findings};
  std::erase_if(part.findings, [&](const Finding& finding) { return finding.location.file != path; });
  return render_json(part, {});
}

class LiveFindings : public testing::TestWithParam<unsigned> {};

TEST_P(LiveFindings, EqualThoseOfAFreshAuditAfterAnyChanges) {
  const bool has_history = GetParam() != 0;
  Orchard orchard(GetParam(), has_history);
  LiveEngine engine({.source = {.repo = orchard.path()}});
  std::set<std::string> rules;
  for (size_t step = 0; step < 60; ++step) {
    SCOPED_TRACE(fmt::format("step {}", step));
    if (orchard.change()) engine.forget_disk();
    engine.update(orchard.buffers());
    const Report fresh = fresh_audit(orchard.twin_path());
    const std::string& page = page_paths[step % page_paths.size()];
    ASSERT_EQ(findings_in(engine.judge({page}).report, page), findings_in(fresh, page));
    const Judged whole = engine.judge();
    ASSERT_EQ(render_json(whole.report, {}), render_json(fresh, {}));
    EXPECT_LE(engine.uncommitted_findings(whole).size(), fresh.findings.size());
    for (const auto& finding : fresh.findings) rules.insert(finding.rule);
  }
  EXPECT_GE(rules.size(), 4U) << "the changes should provoke many kinds of finding: " << join(rules, " ");
}

INSTANTIATE_TEST_SUITE_P(Seed, LiveFindings, testing::Range(0U, 6U));

struct CountedView {
  explicit CountedView(const Codebase& /*code*/) { ++built; }
  static inline int built = 0;
};

TEST(LiveEngine, KeepsTheViewsOfTheCodeAcrossEditsToAPageAndFreesWhatItReplaces) {
  const Scratch repo;
  repo.write("README.md", "Press.\n");
  repo.write("press.py", "force = 1\n");
  repo.commit("Start");
  LiveEngine engine({.source = {.repo = repo.path()}});
  const auto builds_views = [&](const std::string& page, const std::string& code) {
    EXPECT_TRUE(engine.update({{"README.md", page}, {"press.py", code}}));
    CountedView::built = 0;
    engine.project().code->view<CountedView>();
    engine.judge();
    return CountedView::built == 1;
  };
  EXPECT_TRUE(builds_views("Press hard.\n", "force = 2\n"));
  EXPECT_FALSE(builds_views("Press harder.\n", "force = 2\n"));
  EXPECT_FALSE(engine.update({{"README.md", "Press harder.\n"}, {"press.py", "force = 2\n"}}));
  const std::weak_ptr<const Snapshot> snapshot = engine.project().source.snapshot;
  EXPECT_TRUE(builds_views("Press harder.\n", "force = 3\n"));
  EXPECT_TRUE(snapshot.expired());
}

}  // namespace
}  // namespace checkdocs
