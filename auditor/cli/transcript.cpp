#include "cli/transcript.h"

#include <filesystem>

#include "base/bytes.h"
#include "base/cache.h"
#include "base/strings.h"
#include "cli/terminal.h"

namespace checkdocs {
namespace {

constexpr std::string_view kind = "transcript";

// What the run depends on outside the repository.
std::optional<std::string> identify_settings(const Options& options) {
  namespace fs = std::filesystem;
  std::error_code ignored;
  ByteWriter key;
  for (const auto& word : options.command_line) key.text(word);
  key.text(fs::current_path(ignored).string());
  key.text(options.request.branch);
  key.number(uses_color(options) ? 1 : 0);
  for (const auto& file : {options.request.config, options.request.profile, options.baseline}) {
    const auto status = fs::status(file, ignored);
    // A pipe can be read only once.
    if (fs::exists(status) && !fs::is_regular_file(status) && !fs::is_directory(status)) return std::nullopt;
    key.text(fs::is_regular_file(status) ? read_input(file, "reading settings") : "");
  }
  return key.bytes();
}

}  // namespace

int Transcript::play() const {
  const std::string summary(environment_variable("GITHUB_STEP_SUMMARY"));
  for (const auto& [channel, name, content] : steps) {
    if (channel == Channel::notice) print_notice(name, content);
    if (channel == Channel::output) write_output(name, content);
    if (channel == Channel::job_summary && !summary.empty()) append_output(summary, content);
    if (channel == Channel::baseline) replace_file(name, content);
  }
  return exit_code;
}

std::string Transcript::to_bytes() const {
  ByteWriter writer;
  writer.number(static_cast<uint64_t>(exit_code));
  writer.number(unreadable.size());
  for (const auto& path : unreadable) writer.text(path);
  for (const auto& step : steps) {
    writer.number(static_cast<uint64_t>(step.channel));
    writer.text(step.name);
    writer.text(step.content);
  }
  return writer.bytes();
}

Transcript Transcript::from_bytes(std::string_view bytes) {
  ByteReader reader(bytes);
  Transcript transcript{.exit_code = static_cast<int>(reader.number())};
  for (uint64_t left = reader.number(); left > 0 && !reader.at_end(); --left)
    transcript.unreadable.emplace_back(reader.text());
  while (!reader.at_end()) {
    transcript.steps.push_back(
        {static_cast<Channel>(reader.number()), std::string(reader.text()), std::string(reader.text())});
  }
  return transcript;
}

TranscriptSlot::TranscriptSlot(const Options& options)
    : options_(options),
      settings_(Cache::shared().is_open() ? identify_settings(options) : std::nullopt),
      inputs_(settings_ ? identify_inputs(options.request) : std::nullopt) {}

std::optional<Transcript> TranscriptSlot::load() const {
  const auto bytes = inputs_ ? Cache::shared().get(kind, inputs_->key + *settings_) : std::nullopt;
  if (!bytes) return std::nullopt;
  Transcript transcript = Transcript::from_bytes(*bytes);
  const Snapshot& snapshot = *inputs_->source.snapshot;
  for (const auto& entry : snapshot.entries()) {
    if (holds(transcript.unreadable, entry.path) && snapshot.read(entry)) return std::nullopt;
  }
  return transcript;
}

void TranscriptSlot::store(const Transcript& transcript) const {
  if (!inputs_ || identify_settings(options_) != settings_) return;
  Cache::shared().put(kind, inputs_->key + *settings_, transcript.to_bytes());
}

}  // namespace checkdocs
