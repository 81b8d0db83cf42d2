#include "source/source.h"

#include <gmock/gmock.h>
#include <sys/stat.h>
#include <unistd.h>

#include <filesystem>

#include "base/error.h"
#include "base/parallel.h"
#include "base/strings.h"
#include "source/git_command.h"
#include "source/uncommitted.h"
#include "tests/support/scratch.h"

namespace checkdocs {
namespace {

namespace fs = std::filesystem;
using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsEmpty;

// "path=content" for each entry.
std::vector<std::string> listing(const Source& source) {
  std::vector<std::string> lines;
  for (const auto& entry : source.snapshot->entries()) {
    const char* mark = entry.kind == Entry::Kind::symlink ? "->" : entry.kind == Entry::Kind::file ? "=" : "@";
    lines.push_back(entry.path + mark + source.snapshot->read(entry).value_or("?"));
  }
  return lines;
}

// "path:before>after" for each change.
std::vector<std::string> changes(const Source& source, size_t older, size_t newer) {
  const auto content = [&](const std::string& id) { return id.empty() ? "" : source.timeline->read(id).value_or("?"); };
  const auto found = source.timeline->changes(older, newer);
  if (!found) return {"unknown"};
  std::vector<std::string> lines;
  for (const auto& change : *found)
    lines.push_back(change.path + ":" + content(change.before) + ">" + content(change.after));
  return lines;
}

std::string error_of(const SourceRequest& request) {
  try {
    open_source(request);
  } catch (const Error& error) {
    return error.what();
  }
  return "no error";
}

class SourceTest : public testing::Test {
 protected:
  SourceTest() {
    repo.write("a.md", "1");
    repo.write("a/x", "x");
    repo.write("lib/b.py", "b");
    repo.commit("First");
    repo.write("a.md", "2");
    repo.remove("a");
    repo.write("a", "file");
    repo.commit("Second\n\nA body.");
  }

  Source open() const { return open_source({.repo = repo.path()}); }
  Source clone(std::vector<std::string> options) const {
    options.insert(options.begin(), {"clone", "--quiet", "file://" + repo.path(), "."});
    other.git(options);
    return open_source({.repo = other.path()});
  }
  std::string object_file(const std::string& revision) const {
    return ".git/objects/" + repo.git({"rev-parse", revision}).insert(2, "/");
  }

  const std::vector<std::string> head{"a=file", "a.md=2", "lib/b.py=b"};
  Scratch repo;
  Scratch other;
};

TEST_F(SourceTest, ReadsACommitAndItsHistory) {
  repo.git({"remote", "add", "origin", "https://me:secret@example.org/team/project.git"});
  const Source source = open_source({.repo = repo.path(), .revision = "main"});
  EXPECT_EQ(listing(source), head);
  EXPECT_EQ(source.revision, repo.git({"rev-parse", "HEAD"}));
  EXPECT_EQ(source.branch, "main");
  EXPECT_THAT(source.remote_urls, ElementsAre("https://example.org/team/project.git"));
  EXPECT_EQ(source.timeline->reach(), Timeline::Reach::complete);
  EXPECT_EQ(source.timeline->length(9), 2);
  EXPECT_EQ(source.timeline->commit(0).subject, "Second");
  EXPECT_EQ(source.timeline->commit(1).date, "2026-03-02");
  EXPECT_THAT(changes(source, 1, 0), ElementsAre("a:>file", "a.md:1>2", "a/x:x>"));
  EXPECT_THAT(changes(source, 2, 0), ElementsAre("unknown"));
  EXPECT_EQ(source.timeline->id_at(1, "lib"), repo.git({"rev-parse", "HEAD:lib"}));
  EXPECT_EQ(source.timeline->id_at(0, "a/x"), "");
}

TEST_F(SourceTest, ACleanWorkingTreeIsItsCommit) {
  const Source source = open();
  EXPECT_EQ(source.revision, repo.git({"rev-parse", "HEAD"}));
  EXPECT_EQ(source.timeline->length(9), 2);
}

TEST_F(SourceTest, UncommittedWorkIsTheNewestState) {
  repo.write(".git/info/exclude", "*.log\nout/\nlib/\n");
  for (const char* ignored : {"x.log", "out/x", "lib/new.py"}) repo.write(ignored, "ignored");
  repo.write("a.md", "1");
  repo.write("new/c", "c");
  repo.remove("a");
  fs::create_directory_symlink("/", repo.path() + "/link");
  ASSERT_EQ(mkfifo((repo.path() + "/pipe").c_str(), 0600), 0);

  const Source source = open();
  EXPECT_THAT(listing(source), ElementsAre("a.md=1", "lib/b.py=b", "link->/", "new/c=c"));
  EXPECT_EQ(source.revision, std::nullopt);
  EXPECT_EQ(source.timeline->commit(0).id, "");
  EXPECT_EQ(source.timeline->commit(1).subject, "Second");
  EXPECT_THAT(changes(source, 1, 0), ElementsAre("a:file>", "a.md:2>1", "link:>/", "new/c:>c"));
  EXPECT_THAT(changes(source, 2, 0), ElementsAre("a/x:x>", "link:>/", "new/c:>c"));
  EXPECT_EQ(source.timeline->id_at(0, "lib"), source.timeline->id_at(2, "lib"));
  EXPECT_NE(source.timeline->id_at(0, "new"), "");
  EXPECT_EQ(source.timeline->id_at(0, "a"), "");
}

TEST_F(SourceTest, AFileThatChangesAfterListingKeepsItsOldBytesOrNone) {
  repo.write("new", "n");
  const Source source = open();
  repo.write("a.md", "changed");
  repo.write("new", "changed");
  EXPECT_THAT(listing(source), ElementsAre("a=file", "a.md=2", "lib/b.py=b", "new=?"));
}

TEST_F(SourceTest, ReadsTheIndexOfAnyKind) {
  repo.write("a.md", "staged");
  repo.git({"add", "a.md"});
  repo.write("a.md", "unstaged");
  for (const char* kind : {"--index-version=2", "--index-version=4", "--split-index"}) {
    repo.git({"update-index", kind});
    EXPECT_THAT(listing(open_source({.repo = repo.path(), .staged = true})),
                ElementsAre("a=file", "a.md=staged", "lib/b.py=b"));
  }
}

TEST_F(SourceTest, ASparseCheckoutLacksNothing) {
  for (const char* index : {"--no-sparse-index", "--sparse-index"}) {
    repo.git({"sparse-checkout", "set", "--cone", index, "elsewhere"});
    ASSERT_FALSE(fs::exists(repo.path() + "/lib"));
    EXPECT_EQ(listing(open()), head);
  }
}

TEST_F(SourceTest, ReadsABareRepositoryWithNoConfig) {
  other.git({"clone", "--quiet", "--bare", repo.path(), "bare"});
  other.remove("bare/config");
  const Source source = open_source({.repo = other.path() + "/bare"});
  EXPECT_EQ(listing(source), head);
  EXPECT_EQ(source.root, "");
  EXPECT_THAT(error_of({.repo = other.path() + "/bare", .staged = true}), HasSubstr("is bare"));
}

TEST_F(SourceTest, ReadsALinkedWorkTree) {
  repo.git({"worktree", "add", "--quiet", "-b", "topic", other.path() + "/linked", "HEAD~"});
  const Source source = open_source({.repo = other.path() + "/linked"});
  EXPECT_THAT(listing(source), ElementsAre("a.md=1", "a/x=x", "lib/b.py=b"));
  EXPECT_EQ(source.branch, "topic");
  EXPECT_EQ(source.default_branch, "main");
}

TEST_F(SourceTest, AShallowCloneHasPartialHistory) {
  const Source source = clone({"--depth=1"});
  EXPECT_EQ(source.timeline->reach(), Timeline::Reach::partial);
  EXPECT_EQ(source.timeline->length(9), 1);
  EXPECT_THAT(source.gaps.at(0).why, HasSubstr("git fetch --unshallow"));
  EXPECT_THAT(error_of({.repo = other.path(), .revision = "HEAD~"}), HasSubstr("shallow"));
}

TEST_F(SourceTest, WhatAPartialCloneLacksIsUnknown) {
  repo.git({"config", "uploadpack.allowFilter", "true"});
  const Source source = clone({"--filter=blob:none"});
  EXPECT_EQ(listing(source), head);
  EXPECT_EQ(source.timeline->reach(), Timeline::Reach::partial);
  EXPECT_THAT(changes(source, 1, 0), ElementsAre("a:>file", "a.md:?>2", "a/x:?>"));
}

TEST_F(SourceTest, DamagedObjectsAreUnknown) {
  const auto damage = [&](const std::string& revision, const auto& change) {
    const std::string file = object_file(revision);
    const std::string bytes = change(read_file(repo.path() + "/" + file));
    repo.remove(file);
    repo.write(file, bytes);
  };
  damage("HEAD:a", [](const std::string& bytes) { return bytes.substr(0, bytes.size() - 6); });
  damage("HEAD:a.md", [](const std::string& /*bytes*/) { return "rubbish"; });
  repo.remove(object_file("HEAD~:a"));
  const Source source = open_source({.repo = repo.path(), .revision = "HEAD"});
  EXPECT_THAT(listing(source), ElementsAre("a=?", "a.md=?", "lib/b.py=b"));
  EXPECT_THAT(changes(source, 1, 0), ElementsAre("unknown"));
  EXPECT_THAT(error_of({.repo = repo.path(), .revision = "HEAD~"}), HasSubstr("git fsck"));
}

TEST_F(SourceTest, OtherRepositoriesAreNotEntered) {
  repo.git({"update-index", "--add", "--cacheinfo", "160000," + repo.git({"rev-parse", "HEAD"}) + ",module"});
  repo.write("module/x", "x");
  repo.write("nested/.git/HEAD", "");
  const Source source = open();
  EXPECT_THAT(listing(source), ElementsAre("a=file", "a.md=2", "lib/b.py=b", "module@?", "nested@?"));
  EXPECT_EQ(source.gaps.at(0).what, "module");
}

TEST_F(SourceTest, ReadsAFolderWithNoCommits) {
  other.write("x.md", "x");
  other.write("sub/.gitignore", "/out");
  other.write("sub/out/y", "y");
  const auto expect_no_history = [&](const std::string& why) {
    const Source source = open_source({.repo = other.path()});
    EXPECT_THAT(listing(source), ElementsAre("sub/.gitignore=/out", "x.md=x"));
    EXPECT_EQ(source.timeline->reach(), Timeline::Reach::none);
    EXPECT_THAT(source.gaps.at(0).why, HasSubstr(why));
  };
  expect_no_history("not a git repository");
  other.git({"init", "--quiet"});
  expect_no_history("no commits");
  other.remove(".git");
  other.git({"init", "--quiet", "--object-format=sha256"});
  expect_no_history("SHA-256");
  EXPECT_THAT(error_of({.repo = other.path(), .revision = "HEAD"}), HasSubstr("SHA-256"));
}

TEST_F(SourceTest, ErrorsNameTheirCause) {
  EXPECT_THAT(error_of({.repo = repo.path() + "/absent"}), HasSubstr("No such file"));
  EXPECT_THAT(error_of({.repo = repo.path() + "/a.md"}), HasSubstr("not a folder"));
  EXPECT_THAT(error_of({.repo = repo.path(), .revision = "mian"}), HasSubstr("`mian`"));
  EXPECT_THAT(error_of({.repo = repo.path(), .revision = "HEAD:a.md"}), HasSubstr("`HEAD:a.md`"));
}

TEST_F(SourceTest, AnotherUsersRepositoryMustBeTrusted) {
  if (chown(repo.path().c_str(), geteuid() + 1, -1) != 0) GTEST_SKIP() << "only root can give a folder away";
  EXPECT_THAT(error_of({.repo = repo.path()}), HasSubstr("--add safe.directory " + repo.path()));
}

TEST_F(SourceTest, BuffersLieOverAnySource) {
  const Source source = with_buffers(open(), {{"a.md", "typed"}, {"b.md", "new"}});
  EXPECT_THAT(listing(source), ElementsAre("a=file", "a.md=typed", "b.md=new", "lib/b.py=b"));
  EXPECT_THAT(changes(source, 1, 0), ElementsAre("a.md:2>typed", "b.md:>new"));
  EXPECT_THAT(changes(with_buffers(source, {{"a.md", "2"}}), 2, 0), ElementsAre("b.md:>new"));
  EXPECT_THAT(source.gaps, IsEmpty());
}

TEST_F(SourceTest, ThreadsShareATimeline) {
  repo.git({"repack", "-adq"});
  const Source source = open();
  parallel_for(200, [&](size_t /*index*/) { EXPECT_EQ(changes(source, 1, 0).at(1), "a.md:1>2"); });
}

TEST(Credentials, AreTakenOutOfEveryUrl) {
  EXPECT_EQ(without_credentials("'https://me:p@ss@host/a?token=1' and ssh://git@host/b"),
            "'https://host/a' and ssh://host/b");
}

}  // namespace
}  // namespace checkdocs
