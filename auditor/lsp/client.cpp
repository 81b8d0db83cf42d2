#include "lsp/client.h"

namespace checkdocs::lsp {
namespace {

constexpr int error_level = 1;

}  // namespace

void Client::learn(const Json& capabilities) {
  // The specification spells the key in the plural, and some clients don't.
  const bool refreshes = field(capabilities, "workspace.diagnostics.refreshSupport") == true ||
                         field(capabilities, "workspace.diagnostic.refreshSupport") == true;
  pulls_ = refreshes && field(capabilities, "textDocument.diagnostic").is_object();
  shows_progress_ = field(capabilities, "window.workDoneProgress") == true;
}

void Client::send(Json message) const {
  message["jsonrpc"] = "2.0";
  write_frame(descriptor_, message.dump(-1, ' ', false, Json::error_handler_t::replace));
}

void Client::notify(std::string_view method, Json params) const {
  send({{"method", method}, {"params", std::move(params)}});
}

void Client::ask(std::string_view method, Json params) {
  Json request{{"id", ++last_id_}, {"method", method}};
  if (!params.is_null()) request["params"] = std::move(params);
  send(std::move(request));
}

void Client::reply(const Json& id, Json result) const { send({{"id", id}, {"result", std::move(result)}}); }

void Client::refuse(const Json& id, Code code, std::string_view why) const {
  send({{"id", id}, {"error", {{"code", static_cast<int>(code)}, {"message", why}}}});
}

void Client::show_error(std::string_view text) const {
  notify("window/showMessage", {{"type", error_level}, {"message", fmt::format("check-docs: {}", text)}});
}

void Client::log_error(std::string_view text) const {
  notify("window/logMessage", {{"type", error_level}, {"message", text}});
}

void Client::publish(const Workspace& workspace, const std::string& path, Json diagnostics) {
  const auto* document = lookup(workspace.open_documents(), path);
  // A client shows what it pulls beside what it was sent.
  const bool is_pulled = document && pulls_;
  Published now{workspace.uri_of(path), document && !pulls_ ? Json(document->version) : Json(),
                is_pulled || diagnostics.is_null() ? Json::array() : std::move(diagnostics)};
  const auto send_it = [&](const Published& published) {
    Json params{{"uri", published.uri}, {"diagnostics", published.diagnostics}};
    if (!published.version.is_null()) params["version"] = published.version;
    notify("textDocument/publishDiagnostics", std::move(params));
  };

  const bool says_nothing = now.version.is_null() && now.diagnostics.empty();
  const Published* last = lookup(published_, path);
  if (last ? last->uri == now.uri && last->version == now.version && last->diagnostics == now.diagnostics
           : says_nothing)
    return;
  if (last && last->uri != now.uri) send_it({last->uri, Json(), Json::array()});
  send_it(now);
  if (says_nothing) {
    published_.erase(path);
  } else {
    published_[path] = std::move(now);
  }
}

void Client::publish_all(const Workspace& workspace, std::map<std::string, Json> diagnostics) {
  for (const auto& [path, published] : published_) diagnostics.emplace(path, Json::array());
  for (const auto& [path, document] : workspace.open_documents()) diagnostics.emplace(path, Json::array());
  std::erase_if(pulled_, [&](const auto& entry) { return !workspace.open_documents().contains(entry.first); });

  bool has_news_to_pull = false;
  for (auto& [path, list] : diagnostics) {
    if (pulls_ && workspace.open_documents().contains(path)) {
      Json& pulled = pulled_.emplace(path, Json::array()).first->second;
      has_news_to_pull |= std::exchange(pulled, list) != list;
    }
    publish(workspace, path, std::move(list));
  }
  if (has_news_to_pull) ask("workspace/diagnostic/refresh", Json());
}

void Client::note_pulled(const std::string& path, const Json& diagnostics) { pulled_[path] = diagnostics; }

void Client::begin_progress() {
  if (!shows_progress_ || !progress_token_.empty()) return;
  progress_token_ = fmt::format("check-docs/{}", last_id_);
  ask("window/workDoneProgress/create", {{"token", progress_token_}});
  notify("$/progress", {{"token", progress_token_},
                        {"value", {{"kind", "begin"}, {"title", "Checking the docs"}, {"percentage", 0}}}});
}

void Client::report_progress(std::string_view step, size_t done, size_t total) const {
  if (progress_token_.empty()) return;
  const size_t percentage = 100 * done / std::max<size_t>(total, 1);
  notify("$/progress",
         {{"token", progress_token_}, {"value", {{"kind", "report"}, {"message", step}, {"percentage", percentage}}}});
}

void Client::end_progress() {
  if (progress_token_.empty()) return;
  notify("$/progress", {{"token", std::exchange(progress_token_, "")}, {"value", {{"kind", "end"}}}});
}

}  // namespace checkdocs::lsp
