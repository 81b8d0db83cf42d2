// Messages are handled in order. When none waits, the server audits: first the open pages that the changes bear on,
// which takes milliseconds, and then everything. A new edit abandons the second.
#include "lsp/server.h"

#include <array>
#include <set>
#include <thread>

#include "lsp/client.h"
#include "lsp/features.h"
#include "lsp/inbox.h"

namespace checkdocs::lsp {
namespace {

using namespace std::chrono_literals;

// An edit waits for the rule that is running, so the whole audit starts only when the keys have rested.
constexpr auto rest_before_whole_audit = 250ms;
constexpr const char* disk_changed = "workspace/didChangeWatchedFiles";

struct Overtaken {};

struct Query {
  std::string_view method;
  Json (*answer)(Workspace&, const std::string& path, const Json& params);
};

constexpr auto queries = std::to_array<Query>({
    {"textDocument/codeAction", code_actions},
    {"textDocument/hover", hover},
    {"textDocument/definition", definition},
    {"textDocument/references", references},
});

// UTF-16 is the default, and is chosen whenever the client lists it first.
std::pair<Unit, std::string> choose_unit(const Json& params) {
  for (const Json& name : field(params, "capabilities.general.positionEncodings")) {
    if (name == "utf-8") return {Unit::utf8, "utf-8"};
    if (name == "utf-32") return {Unit::utf32, "utf-32"};
    if (name == "utf-16") break;
  }
  return {Unit::utf16, "utf-16"};
}

std::string folder_of_workspace(const Json& params) {
  const Json& folders = field(params, "workspaceFolders");
  const Json& uri = folders.is_array() && !folders.empty() ? field(folders[0], "uri") : field(params, "rootUri");
  std::string folder = uri.is_string() ? path_of_uri(uri.get<std::string>()) : "";
  if (folder.empty() && field(params, "rootPath").is_string()) folder = text_field(params, "rootPath");
  return folder.empty() ? "." : folder;
}

int64_t version_of(const Json& params) {
  const Json& version = field(params, "textDocument.version");
  return version.is_number_integer() ? version.get<int64_t>() : 0;
}

class Server {
 public:
  Server(Request request, Inbox& inbox, int output) : request_(std::move(request)), inbox_(inbox), client_(output) {
    request_.progress = [this](std::string_view step, size_t done, size_t total) { between_rules(step, done, total); };
  }

  int run() {
    while (true) {
      const auto message = inbox_.pop(patience());
      if (message && message->method == "exit") return is_shut_down_ ? 0 : 1;
      message ? handle(*message) : audit();
      if (workspace_) workspace_->tidy();
    }
  }

 private:
  // The audit that is owed.
  enum class Due { nothing, pages, all_after_rest, all };

  std::optional<std::chrono::milliseconds> patience() const {
    if (due_ == Due::nothing || !workspace_) return std::nullopt;
    return due_ == Due::all_after_rest ? rest_before_whole_audit : 0ms;
  }

  void between_rules(std::string_view step, size_t done, size_t total) {
    if (answering_ && inbox_.is_cancelled(*answering_)) throw Refusal(Code::cancelled, "cancelled");
    if (!answering_ && due_ != Due::pages && inbox_.has_edit()) throw Overtaken();
    client_.report_progress(step, done, total);
  }

  void handle(const Message& message) {
    const bool is_request = message.kind == Message::Kind::request;
    const auto fail = [&](Code code, std::string_view why) {
      is_request ? client_.refuse(message.id, code, why)
                 : client_.log_error(fmt::format("{}: {}", message.method, why));
    };
    if (message.kind == Message::Kind::malformed) return client_.refuse(message.id, message.code, message.method);
    answering_ = is_request ? &message.id : nullptr;
    try {
      if (is_request) client_.reply(message.id, answer(message));
      if (!is_request && workspace_) take_note(message.method, message.params, *workspace_);
    } catch (const Refusal& refusal) {
      fail(refusal.code, refusal.what());
    } catch (const std::exception& error) {
      fail(Code::internal_error, error.what());
    }
    answering_ = nullptr;
    if (is_request) inbox_.mark_answered(message.id);
  }

  Json answer(const Message& request) {
    if (is_shut_down_) throw Refusal(Code::invalid_request, "the server has shut down");
    if (request.method == "initialize") return initialize(request.params);
    if (!workspace_) throw Refusal(Code::not_initialized, "`initialize` must come first");
    if (inbox_.is_cancelled(request.id)) throw Refusal(Code::cancelled, "cancelled");
    if (request.method == "shutdown") {
      is_shut_down_ = true;
      workspace_.reset();
      return nullptr;
    }
    if (request.method == "textDocument/diagnostic") return pull(request.params, *workspace_);
    const auto* query = std::ranges::find(queries, request.method, &Query::method);
    if (query == queries.end()) throw Refusal(Code::method_not_found, "no such method: " + request.method);
    const auto path = workspace_->path_of(text_field(request.params, "textDocument.uri"));
    return path && workspace_->catch_up().empty() ? query->answer(*workspace_, *path, request.params) : Json();
  }

  Json initialize(const Json& params) {
    if (workspace_) throw Refusal(Code::invalid_request, "the server is initialized already");
    if (!params.is_object()) throw Refusal(Code::invalid_params, "`params` must be an object");
    const auto [unit, unit_name] = choose_unit(params);
    client_.learn(field(params, "capabilities"));
    workspace_ = std::make_unique<Workspace>(request_, folder_of_workspace(params), unit,
                                             [this] { inbox_.push({.method = disk_changed}); });
    constexpr int incremental = 2;
    Json capabilities{{"positionEncoding", unit_name},
                      {"textDocumentSync", {{"openClose", true}, {"change", incremental}, {"save", true}}},
                      {"codeActionProvider", {{"codeActionKinds", Json::array({"quickfix"})}}},
                      {"hoverProvider", true},
                      {"definitionProvider", true},
                      {"referencesProvider", true}};
    // A Neovim that cannot be told to pull again must be sent diagnostics, and would show each twice if it also pulled.
    if (client_.pulls() || field(params, "clientInfo.name") != "Neovim") {
      capabilities["diagnosticProvider"] = {{"interFileDependencies", true}, {"workspaceDiagnostics", false}};
    }
    return {{"capabilities", capabilities}, {"serverInfo", {{"name", "check-docs"}, {"version", CHECK_DOCS_VERSION}}}};
  }

  Json pull(const Json& params, Workspace& workspace) {
    const auto path = workspace.path_of(text_field(params, "textDocument.uri"));
    Json items = Json::array();
    if (path) {
      const std::string& problem = workspace.catch_up();
      items = problem.empty() ? diagnostics_in(workspace, *path)
                              : diagnostics_of_problem(problem).emplace(*path, items).first->second;
      client_.note_pulled(*path, items);
    }
    return {{"kind", "full"}, {"items", std::move(items)}};
  }

  void take_note(const std::string& method, const Json& params, Workspace& workspace) {
    if (is_one_of(method, {"initialized", disk_changed, "textDocument/didSave", "workspace/didChangeConfiguration"})) {
      workspace.forget_disk();
      return owe_audit("");
    }
    if (!is_one_of(method, {"textDocument/didOpen", "textDocument/didChange", "textDocument/didClose"})) return;
    const std::string& uri = text_field(params, "textDocument.uri");
    const auto path = workspace.path_of(uri);
    if (!path) return;
    owe_audit(*path);
    if (method.ends_with("Open"))
      workspace.open(*path, {uri, version_of(params)}, text_field(params, "textDocument.text"));
    if (method.ends_with("Close")) workspace.close(*path);
    for (const Json& change : field(params, "contentChanges")) {
      const auto range = field(change, "range").is_null() ? std::nullopt : std::optional(range_field(change, "range"));
      workspace.edit(*path, version_of(params), range, text_field(change, "text"));
    }
  }

  // A change to a page bears first on that page; any other, on every open page.
  void owe_audit(const std::string& path) {
    due_ = Due::pages;
    if (is_doc(language_of_path(path))) {
      urgent_.insert(path);
      return;
    }
    for (const auto& [open_path, document] : workspace_->open_documents()) {
      if (is_doc(language_of_path(open_path))) urgent_.insert(open_path);
    }
  }

  void audit() {
    try {
      if (const std::string& problem = workspace_->catch_up(); !problem.empty()) return show_problem(problem);
      shown_problem_.clear();
      due_ == Due::pages ? audit_pages() : audit_all();
    } catch (const Overtaken&) {
      return;  // the edit that waits will ask for another
    } catch (const std::exception& error) {
      show_problem(error.what());
    }
  }

  void audit_pages() {
    std::vector<std::string> pages(urgent_.begin(), urgent_.end());
    std::erase_if(pages, [&](const std::string& path) { return !workspace_->open_documents().contains(path); });
    if (!pages.empty() && !client_.pulls()) {
      workspace_->judged(pages);
      for (const auto& page : pages) client_.publish(*workspace_, page, diagnostics_in(*workspace_, page));
    }
    urgent_.clear();
    due_ = pages.empty() ? Due::all : Due::all_after_rest;
  }

  void audit_all() {
    // Only the first is slow enough to be worth showing.
    if (!has_audited_) client_.begin_progress();
    workspace_->whole();
    client_.publish_all(*workspace_, all_diagnostics(*workspace_));
    client_.end_progress();
    has_audited_ = true;
    due_ = Due::nothing;
  }

  // Findings under a config that no longer holds would mislead, so the problem takes their place.
  void show_problem(const std::string& problem) {
    auto diagnostics = diagnostics_of_problem(problem);
    const bool is_in_sight = !diagnostics.empty() && workspace_->open_documents().contains(diagnostics.begin()->first);
    if (std::exchange(shown_problem_, problem) != problem && !is_in_sight) client_.show_error(problem);
    client_.publish_all(*workspace_, std::move(diagnostics));
    client_.end_progress();
    due_ = Due::nothing;
  }

  Request request_;
  Inbox& inbox_;
  Client client_;
  std::unique_ptr<Workspace> workspace_;  // between `initialize` and `shutdown`
  bool is_shut_down_ = false;
  const Json* answering_ = nullptr;  // the id of the request at hand

  Due due_ = Due::nothing;
  std::set<std::string> urgent_;
  bool has_audited_ = false;
  std::string shown_problem_;
};

}  // namespace

int run_server(Request request, int input, int output) {
  Inbox inbox;
  const std::jthread reader([&] { inbox.fill_from(input); });
  return Server(std::move(request), inbox, output).run();
}

}  // namespace checkdocs::lsp
