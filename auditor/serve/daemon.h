#pragma once

#include <functional>
#include <string>

#include "engine/request.h"

namespace checkdocs::serve {

struct Announcements {
  std::function<void(const std::string& url)> listening;  // once the first audit can be fetched
  std::function<void(const std::string& why)> cannot_audit;
};

// Audits the working tree whenever it changes, and serves the results, until SIGINT or SIGTERM. Call it before any
// thread is started. Throws an Error if the port is taken or the first audit cannot run.
void run_daemon(Request request, int port, const Announcements& announce);

}  // namespace checkdocs::serve
