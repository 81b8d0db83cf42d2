#include "engine/patch.h"

#include <algorithm>
#include <map>

#include "source/diff.h"

namespace checkdocs {
namespace {

using Edits = std::map<Span, std::string>;  // of one file, none overlapping

Span span_of(const Edit& edit, const File& file) {
  return {file.text().offset(edit.location.begin), file.text().offset(edit.location.end)};
}

bool clashes(const Edits& edits, Span span, const std::string& replacement) {
  const auto next = edits.lower_bound(span);
  if (next != edits.end() && next->first == span) return next->second != replacement;
  return (next != edits.end() && next->first.overlaps(span)) ||
         (next != edits.begin() && std::prev(next)->first.overlaps(span));
}

std::map<std::string, Edits> edits_by_file(const Files& files, const std::vector<Finding>& findings) {
  std::map<std::string, Edits> chosen;
  for (const auto& finding : findings) {
    const auto fits = [&](const Edit& edit) {
      const File* file = files.find(edit.location.file);
      return file && !clashes(chosen[file->path()], span_of(edit, *file), edit.replacement);
    };
    if (!std::ranges::all_of(finding.edits, fits)) continue;
    for (const auto& edit : finding.edits) {
      const File& file = *files.find(edit.location.file);
      chosen[file.path()].emplace(span_of(edit, file), edit.replacement);
    }
  }
  return chosen;
}

// The edits' offsets count a CRLF as one byte; `text` has its own line ends.
std::string rewrite(std::string_view text, const Edits& edits) {
  const std::string_view line_end = contains(text, "\r\n") ? "\r\n" : "\n";
  size_t at = 0;
  size_t offset = 0;
  const auto advance_to = [&](size_t target) {
    const size_t start = at;
    for (; offset < target && at < text.size(); ++offset) at += text.substr(at).starts_with("\r\n") ? 2 : 1;
    return text.substr(start, at - start);
  };
  std::string out;
  for (const auto& [span, replacement] : edits) {
    out += advance_to(span.begin);
    advance_to(span.end);
    out += replace_all(replacement, "\n", line_end);
  }
  return out.append(text.substr(at));
}

}  // namespace

std::string make_patch(const Project& project, const std::vector<Finding>& findings) {
  std::string patch;
  for (const auto& [path, edits] : edits_by_file(*project.files, findings)) {
    const auto bytes = edits.empty() ? std::nullopt : project.source.snapshot->read(project.files->find(path)->entry());
    if (!bytes) continue;
    const Encoding encoding = detect_encoding(*bytes);
    const std::string text = decode(*bytes, encoding);
    const std::string edited = rewrite(text, edits);
    const std::string encoded = encode(edited, encoding);
    // Latin-1 may lack a letter of the replacement, and broken UTF-16 does not survive the round trip.
    if (encode(text, encoding) == *bytes && decode(encoded, encoding) == edited)
      patch += diff_as_patch(path, *bytes, encoded);
  }
  return patch;
}

}  // namespace checkdocs
