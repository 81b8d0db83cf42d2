// What the command line allows beyond the snapshot. Rules ask through this interface, and auditor/probes does the I/O.
#pragma once

#include <memory>
#include <string>
#include <string_view>
#include <vector>

#include "graph/codebase.h"

namespace checkdocs {

struct Site;

// A local clone of another repository, from `--link`.
struct LinkedRepository {
  std::string name;                      // owner/name, as given
  std::shared_ptr<const Codebase> code;  // its files and history

  // Whether a line of ours was committed after this clone's last commit. What the line names may then be newer too.
  bool is_older_than(const Codebase& ours, Place place) const;
};

struct UrlQuestion {
  std::string url;
  bool wants_digests = false;
};

struct UrlAnswer {
  enum class Outcome { alive, dead, unknown };

  Outcome outcome = Outcome::unknown;
  std::string detail;                // "the server answers 404", "it timed out"
  std::vector<std::string> digests;  // of the content, as an `integrity` attribute spells them
};

struct UrlAnswers {
  std::vector<UrlAnswer> answers;  // one for each question
  std::string problem;             // why none can be trusted
};

struct BuildWarning {
  std::string file;  // in the repository; empty if Sphinx names none there
  size_t line = 0;
  std::string message;
};

struct SiteBuild {
  std::vector<BuildWarning> warnings;
  std::string problem;  // why it could not run, and what to install
};

class Probes {
 public:
  virtual ~Probes() = default;

  // The clone of owner/name, whatever its case, or null.
  virtual const LinkedRepository* linked(std::string_view name) const = 0;

  virtual bool is_online() const = 0;
  virtual UrlAnswers ask(const std::vector<UrlQuestion>& questions) const = 0;

  virtual bool may_run_sphinx() const = 0;
  virtual SiteBuild build(const Codebase& code, const Site& site) const = 0;
};

}  // namespace checkdocs
