// The explorer as one file. Its modules need no bundler: an import map holds each as a data URL.
#include "reports/html.h"

#include <fmt/format.h>

#include <map>

#include "base/embedded.h"
#include "base/strings.h"
#include "reports/formats.h"
#include "reports/report_json.h"

namespace checkdocs {

std::span<const EmbeddedFile> explorer_files();

namespace {

std::string_view content_of(std::string_view name) {
  return std::ranges::find(explorer_files(), name, &EmbeddedFile::name)->content;
}

// Without a `<`, no text can end the script element that holds it, or open a comment.
std::string script_text(const Json& value) { return replace_all(dump(value, -1), "<", "\\u003c"); }

std::string data_url(std::string_view script) {
  std::string url = "data:text/javascript;charset=utf-8,";
  for (const char c : script) {
    const auto byte = static_cast<unsigned char>(c);
    if (byte < ' ' || byte > '~' || contains("%#?<", c)) {
      url += fmt::format("%{:02X}", byte);
    } else {
      url += c;
    }
  }
  return url;
}

Json import_map() {
  Json imports{{"cytoscape", data_url(content_of("cytoscape.esm.min.mjs"))}};
  for (const auto& [name, content] : explorer_files()) {
    if (name.ends_with(".js")) imports["#" + std::string(name)] = data_url(content);
  }
  return {{"imports", std::move(imports)}};
}

std::string render_page(const Report& report, bool is_live) {
  const std::map<std::string_view, std::string> slots{{"style", std::string(content_of("style.css"))},
                                                      {"notice", std::string(content_of("LICENSE"))},
                                                      {"imports", script_text(import_map())},
                                                      {"live", is_live ? "true" : "false"},
                                                      {"report", script_text(report_to_json(report))}};
  std::string page;
  bool is_slot = false;
  for (const auto part : split(content_of("page.html"), "@@")) {
    page += is_slot ? std::string_view(slots.at(part)) : part;
    is_slot = !is_slot;
  }
  return page;
}

}  // namespace

std::string render_html(const Report& report, const Style& /*style*/) { return render_page(report, false); }

std::string render_live_html(const Report& report) { return render_page(report, true); }

}  // namespace checkdocs
