#include "lsp/features.h"

#include <array>

#include "base/path.h"
#include "base/regex.h"
#include "engine/silencing.h"
#include "lsp/navigation.h"
#include "reports/wording.h"

namespace checkdocs::lsp {
namespace {

constexpr const char* server_name = "check-docs";

Json to_json(Point point) { return {{"line", point.line}, {"character", point.character}}; }
Json to_json(Range range) { return {{"start", to_json(range.start)}, {"end", to_json(range.end)}}; }

Json range_of(const Workspace& workspace, Place place) {
  if (!place) return to_json(Range());
  const Text& text = place.file->text();
  return to_json(
      {point_of(text, place.span.begin, workspace.unit()), point_of(text, place.span.end, workspace.unit())});
}

Json location_of(const Workspace& workspace, Place place) {
  return {{"uri", workspace.uri_of(place.file->path())}, {"range", range_of(workspace, place)}};
}

Json locations_of(const Workspace& workspace, const std::vector<Place>& places) {
  Json locations = Json::array();
  for (const Place& place : places) locations.push_back(location_of(workspace, place));
  return locations;
}

Place place_of(const Workspace& workspace, const Location& location) {
  const File* file = workspace.project().files->find(location.file);
  return file ? Place{file, {file->text().offset(location.begin), file->text().offset(location.end)}} : Place();
}

// A line without its indentation.
Place place_of(const Workspace& workspace, const std::string& path, size_t line) {
  const File* file = workspace.project().files->find(path);
  if (!file) return {};
  const Span span = file->text().line_span(std::max<size_t>(line, 1));
  return {file, {span.end - trim_left(file->text().slice(span)).size(), span.end}};
}

Json diagnostic_at(const Workspace& workspace, Place place, const Finding& finding, const std::string& message) {
  constexpr std::array levels{3, 2, 1};
  return {{"range", range_of(workspace, place)},
          {"severity", levels[static_cast<size_t>(finding.severity)]},
          {"code", finding.rule},
          {"source", server_name},
          {"message", message}};
}

Json related(const Workspace& workspace, Place place, const std::string& message) {
  return {{"location", location_of(workspace, place)}, {"message", message}};
}

Json diagnostic_of(const Workspace& workspace, const Finding& finding) {
  std::string message = finding.message;
  for (const auto& evidence : finding.evidence) message += "\n" + describe(evidence);
  Json diagnostic =
      diagnostic_at(workspace, place_of(workspace, finding.location), finding, message + "\nFix: " + finding.fix);
  diagnostic["data"] = {{"subject", finding.subject}, {"fingerprint", finding.fingerprint}};
  for (const auto& evidence : finding.evidence) {
    // The line of a removal is one that the file once had.
    const Place place = evidence.commit.empty() ? place_of(workspace, evidence.file, evidence.line) : Place();
    if (place) diagnostic["relatedInformation"].push_back(related(workspace, place, evidence.text));
  }
  return diagnostic;
}

// The findings in docs that one changed line of code caused, of one rule and message.
using Effects = std::vector<const Finding*>;

std::vector<Effects> group_by_cause(const std::vector<Finding>& caused) {
  std::map<std::tuple<std::string, size_t, std::string, std::string>, Effects> groups;
  for (const auto& finding : caused) {
    if (!finding.cause) continue;
    groups[{finding.cause->file, finding.cause->begin.line, finding.rule, finding.message}].push_back(&finding);
  }
  std::vector<Effects> effects;
  effects.reserve(groups.size());
  for (auto& [cause, findings] : groups) effects.push_back(std::move(findings));
  return effects;
}

Place cause_of(const Workspace& workspace, const Effects& effects) {
  const auto& cause = effects.front()->cause;
  return cause ? place_of(workspace, cause->file, cause->begin.line) : Place();
}

Json diagnostic_of(const Workspace& workspace, const Effects& effects) {
  const Finding& first = *effects.front();
  const std::string more = effects.size() == 1 ? "" : " and " + count_of(effects.size() - 1, "more place");
  Json diagnostic = diagnostic_at(
      workspace, cause_of(workspace, effects), first,
      fmt::format("This change makes {}{} stale: {}", describe_line(first.location), more, first.message));
  for (const Finding* finding : effects) {
    diagnostic["relatedInformation"].push_back(
        related(workspace, place_of(workspace, finding->location), finding->message));
  }
  return diagnostic;
}

Json quick_fix(const Workspace& workspace, const std::string& title, const Json& diagnostic,
               const std::vector<Edit>& edits) {
  Json changes = Json::object();
  for (const auto& [location, replacement] : edits) {
    changes[workspace.uri_of(location.file)].push_back(
        {{"range", range_of(workspace, place_of(workspace, location))}, {"newText", replacement}});
  }
  return {{"title", title},
          {"kind", "quickfix"},
          {"diagnostics", Json::array({diagnostic})},
          {"edit", {{"changes", changes}}}};
}

void add_fixes(const Workspace& workspace, const Finding& finding, Json& actions) {
  const Json diagnostic = diagnostic_of(workspace, finding);
  if (!finding.edits.empty()) {
    actions.push_back(quick_fix(workspace, finding.fix, diagnostic, finding.edits));
    actions.back()["isPreferred"] = true;
  }
  if (const auto silencer = silencer_for(workspace.project(), finding)) {
    const auto title = fmt::format("Suppress {} {}", finding.rule, silencer->is_whole_file ? "in this file" : "here");
    actions.push_back(quick_fix(workspace, title, diagnostic, {silencer->edit}));
  }
}

void add_fixes(const Workspace& workspace, const Effects& effects, Json& actions) {
  std::vector<Edit> edits;
  for (const Finding* finding : effects) edits.insert(edits.end(), finding->edits.begin(), finding->edits.end());
  if (edits.empty()) return;
  const auto title = fmt::format("{} in the docs ({})", effects.front()->fix, count_of(edits.size(), "place"));
  actions.push_back(quick_fix(workspace, title, diagnostic_of(workspace, effects), edits));
}

bool wants_quick_fixes(const Json& params) {
  const Json& only = field(params, "context.only");
  return !only.is_array() || holds(only, "quickfix") || holds(only, "");
}

struct Cursor {
  const File* file;
  size_t offset;
};

Cursor cursor_of(const Workspace& workspace, const std::string& path, const Json& params) {
  const Point point = point_field(params, "position");
  const File* file = workspace.project().files->find(path);
  return {file, file ? offset_of(file->text().view(), point, workspace.unit()) : 0};
}

}  // namespace

Json diagnostics_in(Workspace& workspace, const std::string& path) {
  const auto effects = is_doc(language_of_path(path)) ? std::vector<Effects>() : group_by_cause(workspace.caused());
  Json diagnostics = Json::array();
  for (const auto& finding : workspace.judged({path}).report.findings) {
    if (finding.location.file == path) diagnostics.push_back(diagnostic_of(workspace, finding));
  }
  for (const auto& group : effects) {
    if (cause_of(workspace, group).file->path() == path) diagnostics.push_back(diagnostic_of(workspace, group));
  }
  return diagnostics;
}

std::map<std::string, Json> all_diagnostics(Workspace& workspace) {
  std::map<std::string, Json> diagnostics;
  for (const auto& finding : workspace.whole().report.findings) {
    diagnostics[finding.location.file].push_back(diagnostic_of(workspace, finding));
  }
  for (const auto& group : group_by_cause(workspace.caused())) {
    diagnostics[cause_of(workspace, group).file->path()].push_back(diagnostic_of(workspace, group));
  }
  return diagnostics;
}

std::map<std::string, Json> diagnostics_of_problem(const std::string& problem) {
  static const Regex placed(R"((?s)([^/].*?):([1-9]\d{0,8}):\d+: (.*))");
  const auto match = placed.match(problem);
  if (!match) return {};
  const size_t line = std::stoul(std::string(match[2]));
  const Json diagnostic{{"range", to_json(Range{{line - 1, 0}, {line, 0}})},
                        {"severity", 1},
                        {"source", server_name},
                        {"message", match[3]}};
  return {{std::string(match[1]), Json::array({diagnostic})}};
}

Json code_actions(Workspace& workspace, const std::string& path, const Json& params) {
  constexpr size_t most_actions = 50;  // a selection may be the whole file
  const Range range = range_field(params, "range");
  const File* file = workspace.project().files->find(path);
  Json actions = Json::array();
  if (!file || !wants_quick_fixes(params)) return actions;

  // Editors offer the fixes of a line wherever the cursor is on it; those under the cursor come first.
  const Text& text = file->text();
  const Span chosen{offset_of(text.view(), range.start, workspace.unit()),
                    offset_of(text.view(), range.end, workspace.unit())};
  const auto touches = [](Span a, Span b) { return a.begin <= b.end && b.begin <= a.end; };
  const Span lines{text.line_span(text.line_of(chosen.begin)).begin, text.line_span(text.line_of(chosen.end)).end};
  for (const auto& group : is_doc(file->language()) ? std::vector<Effects>() : group_by_cause(workspace.caused())) {
    const Place cause = cause_of(workspace, group);
    if (cause.file == file && touches(cause.span, lines)) add_fixes(workspace, group, actions);
  }
  for (const bool is_chosen : {true, false}) {
    for (const auto& finding : workspace.judged({path}).report.findings) {
      if (finding.location.file != path || actions.size() >= most_actions) continue;
      const Span span = place_of(workspace, finding.location).span;
      if (touches(span, lines) && touches(span, chosen) == is_chosen) add_fixes(workspace, finding, actions);
    }
  }
  return actions;
}

Json hover(Workspace& workspace, const std::string& path, const Json& params) {
  const auto [file, offset] = cursor_of(workspace, path, params);
  const auto explanation = file ? explain_claim(workspace.judged({path}), *file, offset) : std::nullopt;
  if (!explanation) return nullptr;
  return {{"contents", {{"kind", "markdown"}, {"value", explanation->markdown}}},
          {"range", range_of(workspace, explanation->place)}};
}

Json definition(Workspace& workspace, const std::string& path, const Json& params) {
  const auto [file, offset] = cursor_of(workspace, path, params);
  return file ? locations_of(workspace, targets_of_claim(workspace.judged({path}), *file, offset)) : Json();
}

Json references(Workspace& workspace, const std::string& path, const Json& params) {
  const auto [file, offset] = cursor_of(workspace, path, params);
  return file ? locations_of(workspace, mentions_of(workspace.project(), *file, offset)) : Json();
}

}  // namespace checkdocs::lsp
