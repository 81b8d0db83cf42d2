#pragma once

#include <chrono>
#include <functional>
#include <vector>

#include "probes/http.h"
#include "probes/open.h"

namespace checkdocs {

// The outside world, which a test replaces.
struct Network {
  std::function<HttpReply(const HttpRequest&)> send;
  std::function<void(std::chrono::milliseconds)> wait;
};

// Asks several hosts at once, and each host one question at a time.
UrlAnswers probe_urls(const std::vector<UrlQuestion>& questions, const ProbeRequest& request);
UrlAnswers probe_urls(const std::vector<UrlQuestion>& questions, const ProbeRequest& request, const Network& network);

}  // namespace checkdocs
