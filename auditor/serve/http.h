#pragma once

#include <atomic>
#include <memory>
#include <string>
#include <thread>

#include "serve/board.h"

namespace httplib {
class Server;
struct Request;
struct Response;
}  // namespace httplib

namespace checkdocs::serve {

// The routes, on loopback. They serve what is on the board, and never a file.
class HttpServer {
 public:
  // Takes the port, or a free one for 0. Throws an Error if it cannot.
  HttpServer(const Board& board, int port);
  // Close the board first, which ends the event streams.
  ~HttpServer();

  std::string url() const;
  // The board must hold an edition.
  void start();

 private:
  static bool is_from_here(const httplib::Request& request);
  void route(const httplib::Request& request, httplib::Response& response);
  void stream_events(httplib::Response& response);

  const Board& board_;
  std::unique_ptr<httplib::Server> server_;
  int port_;
  std::atomic<size_t> streams_ = 0;
  std::atomic<bool> has_stopped_ = false;
  std::thread listener_;
};

}  // namespace checkdocs::serve
