#include "serve/http.h"

#include <httplib.h>

#include <array>

#include "base/error.h"

namespace checkdocs::serve {
namespace {

using namespace std::chrono_literals;

constexpr const char* loopback = "127.0.0.1";
constexpr size_t most_streams = 24;  // each holds a thread
constexpr size_t threads = most_streams + 8;
constexpr auto heartbeat = 5s;  // only a write shows that a listener has left

struct Route {
  std::string_view path;
  const char* type;
  const std::string& (Edition::*text)() const;
};

constexpr auto routes = std::to_array<Route>({
    {"/", "text/html; charset=utf-8", &Edition::page},
    {"/api/report", "application/json", &Edition::report},
    {"/api/graph", "application/json", &Edition::graph},
    {"/api/coverage", "application/json", &Edition::coverage},
});

void say(httplib::Response& response, int status, const std::string& text) {
  response.status = status;
  response.set_content(text + "\n", "text/plain");
}

// Through a provider, as httplib would otherwise spend seconds on compressing it for a browser on the same machine.
void send_text(httplib::Response& response, const Route& route, const std::shared_ptr<const Edition>& edition) {
  const std::string_view text = ((*edition).*route.text)();
  response.set_content_provider(text.size(), route.type,
                                [edition, text](size_t offset, size_t length, httplib::DataSink& sink) {
                                  const auto part = text.substr(std::min(offset, text.size()), length);
                                  return !part.empty() && sink.write(part.data(), part.size());
                                });
}

}  // namespace

HttpServer::HttpServer(const Board& board, int port)
    : board_(board), server_(std::make_unique<httplib::Server>()), port_(port) {
  server_->new_task_queue = [] { return new httplib::ThreadPool(threads); };
  // httplib's default, SO_REUSEPORT, would let two servers share a port and each get half the requests.
  server_->set_socket_options([](socket_t socket) {
    const int yes = 1;
    setsockopt(socket, SOL_SOCKET, SO_REUSEADDR, &yes, sizeof yes);
  });
  // No route reads a body, so one that was sent must not be taken for the next request.
  server_->set_keep_alive_max_count(1);
  server_->set_keep_alive_timeout(1);
  server_->set_read_timeout(1);
  server_->set_default_headers({{"Cache-Control", "no-store"},
                                {"X-Content-Type-Options", "nosniff"},
                                {"Cross-Origin-Resource-Policy", "same-origin"},
                                {"Content-Security-Policy", "connect-src 'self'; frame-ancestors 'none'"}});
  server_->set_pre_routing_handler([this](const httplib::Request& request, httplib::Response& response) {
    try {
      route(request, response);
    } catch (const std::exception& error) {
      say(response, 500, error.what());
    }
    return httplib::Server::HandlerResponse::Handled;
  });
  if (port == 0) port_ = server_->bind_to_any_port(loopback);
  if (port == 0 ? port_ < 0 : !server_->bind_to_port(loopback, port)) {
    throw Error("cannot listen on {}:{}; choose another --port, or 0 for a free one", loopback, port);
  }
}

HttpServer::~HttpServer() {
  server_->stop();
  if (listener_.joinable()) listener_.join();
}

std::string HttpServer::url() const { return fmt::format("http://{}:{}/", loopback, port_); }

void HttpServer::start() {
  listener_ = std::thread([this] {
    server_->listen_after_bind();
    has_stopped_ = true;
  });
  // Until then, `stop` would do nothing.
  while (!server_->is_running() && !has_stopped_) std::this_thread::sleep_for(1ms);
}

// A web page can point its own host name at loopback, or send requests there. Its name then is in one of these headers.
// The port in `Host` may be any, since a tunnel changes it.
bool HttpServer::is_from_here(const httplib::Request& request) {
  const std::string host = lower(request.get_header_value("Host"));
  const bool is_local = request.get_header_value_count("Host") == 1 &&
                        is_one_of(before(host, ":"), {loopback, "localhost"}) &&
                        std::ranges::all_of(after(host, ":"), is_digit);
  const size_t origins = request.get_header_value_count("Origin");
  return is_local && (origins == 0 || (origins == 1 && lower(request.get_header_value("Origin")) == "http://" + host));
}

void HttpServer::route(const httplib::Request& request, httplib::Response& response) {
  if (!is_from_here(request)) return say(response, 403, "check-docs answers only its own page, at " + url());
  if (request.method != "GET" && request.method != "HEAD") {
    response.set_header("Allow", "GET, HEAD");
    return say(response, 405, "only GET and HEAD are served");
  }
  if (request.path == "/healthz") return say(response, 200, "ok");
  if (request.path == "/api/events") return stream_events(response);
  const auto* found = std::ranges::find(routes, request.path, &Route::path);
  if (found == routes.end()) return say(response, 404, "no such route");
  send_text(response, *found, board_.newest().edition);
}

void HttpServer::stream_events(httplib::Response& response) {
  if (++streams_ > most_streams) {
    --streams_;
    return say(response, 503, "too many event streams are open");
  }
  const auto write_next = [this, seen = board_.newest().number](size_t written, httplib::DataSink& sink) mutable {
    const size_t newest = written == 0 ? seen : board_.await_other_than(seen, heartbeat);
    const bool is_news = std::exchange(seen, newest) != newest;
    const std::string text = is_news ? fmt::format("data: {{\"audit\": {}}}\n\n", newest) : ": listening\n\n";
    // The stream is cut, not finished: the library's closing chunk is a shared static whose guard ThreadSanitizer
    // cannot see.
    return sink.write(text.data(), text.size()) && !board_.is_closed();
  };
  response.set_chunked_content_provider("text/event-stream", write_next, [this](bool /*finished*/) { --streams_; });
}

}  // namespace checkdocs::serve
