#pragma once

#include <optional>
#include <string>
#include <vector>

#include "cli/options.h"
#include "engine/inputs.h"

namespace checkdocs {

// All that one audit prints and writes. With the same command line and the same inputs it is simply played again.
struct Transcript {
  enum class Channel { notice, output, job_summary, baseline };
  struct Step {
    Channel channel;
    std::string name;  // of the file, or the kind of notice
    std::string content;
  };

  std::vector<Step> steps;
  std::vector<std::string> unreadable;  // files whose content was missing, and may have arrived since
  int exit_code = 0;

  int play() const;
  std::string to_bytes() const;
  static Transcript from_bytes(std::string_view bytes);
};

// The cache's place for the transcript of one command line.
class TranscriptSlot {
 public:
  explicit TranscriptSlot(const Options& options);

  // What the audit must read, if its transcript is to be stored.
  const std::optional<Inputs>& inputs() const { return inputs_; }

  std::optional<Transcript> load() const;
  // Unless a file of settings has changed while the audit ran.
  void store(const Transcript& transcript) const;

 private:
  const Options& options_;
  std::optional<std::string> settings_;
  std::optional<Inputs> inputs_;
};

}  // namespace checkdocs
