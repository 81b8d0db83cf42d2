// Names in passages about other versions, and names that left the code hundreds of commits ago.
#include <gmock/gmock.h>

#include <string>

#include "tests/support/scratch.h"

namespace checkdocs {
namespace {

using testing::HasSubstr;
using testing::Not;

TEST(OldNames, ANumberDoesNotMakeAPlainNameTelling) {
  const Scratch repo;
  const std::string page = "Make `spare_shelf_2`, and then call `stack_spare_shelves`.\n";
  repo.write("kiln/__init__.py", "spare_shelf_2 = None\n\n\ndef stack_spare_shelves(): ...\n");
  repo.write("README.md", page);
  repo.commit("Start");
  repo.write("kiln/__init__.py", "");
  repo.write("README.md", page + "\nShelves come from the rack library.\n");
  repo.commit("Leave shelves to a library");
  for (int count = 0; count < 210; ++count) repo.git({"commit", "--quiet", "--allow-empty", "-m", "Wait"});

  const std::string report = repo.check_docs({}).out;
  EXPECT_THAT(report, HasSubstr("`stack_spare_shelves` no longer exists"));
  EXPECT_THAT(report, Not(HasSubstr("`spare_shelf_2` no longer exists")));
}

TEST(OldNames, ADeclarationMayBeMarkedWithItsLastVersion) {
  const Scratch repo;
  repo.write("include/kiln.h", "struct gas_burner_type {};\n");
  repo.write("old.md", "```cpp\nkiln(const gas_burner_type& burner);   (until 2.0)\n```\n");
  repo.write("table/old.md", "| type | is |\n|---|---|\n| `gas_burner_type` | a tag (until 2.0) |\n");
  repo.write("stale.md", "```cpp\nkiln(const gas_burner_type& burner);   (since 1.0)\n```\n");
  repo.commit("Start");
  repo.write("include/kiln.h", "struct burner_type {};\n");
  repo.commit("Rename the burner");

  const std::string report = repo.check_docs({}).out;
  EXPECT_THAT(report, HasSubstr("stale.md:2"));
  EXPECT_THAT(report, Not(HasSubstr("old.md")));
}

}  // namespace
}  // namespace checkdocs
