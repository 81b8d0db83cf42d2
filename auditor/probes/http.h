#pragma once

#include <chrono>
#include <optional>
#include <string>

namespace checkdocs {

struct HttpRequest {
  enum class Method { head, get, download };  // `get` stops early

  std::string url;
  Method method = Method::head;
  bool allow_private_hosts = false;
};

struct HttpReply {
  enum class Outcome { answered, no_such_host, refused, failed };  // `refused` is our own doing

  Outcome outcome = Outcome::failed;
  std::string why;  // it was not answered
  long status = 0;
  std::string location;  // of a redirect, made absolute
  std::optional<std::chrono::seconds> retry_after;
  std::string body;
};

// Why `send_http` cannot work; empty if it can.
std::string http_problem();

// One request through libcurl. It follows no redirect, so that each address passes the guard.
HttpReply send_http(const HttpRequest& request);

}  // namespace checkdocs
