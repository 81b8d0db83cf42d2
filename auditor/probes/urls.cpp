#include "probes/urls.h"

#include <fmt/format.h>

#include <atomic>
#include <charconv>
#include <ctime>
#include <map>
#include <mutex>
#include <thread>

#include "base/cache.h"
#include "base/url.h"
#include "probes/digests.h"

namespace checkdocs {
namespace {

using namespace std::chrono_literals;
using Method = HttpRequest::Method;
using Outcome = UrlAnswer::Outcome;

constexpr size_t hosts_at_once = 8;
constexpr int most_redirects = 10;
constexpr int most_failures = 3;  // in a row, after which a host is left alone
constexpr auto pause = 100ms;     // between two requests to one host
constexpr auto longest_wait = 60s;

bool is_busy(const HttpReply& reply) { return reply.status == 429 || (reply.status == 503 && reply.retry_after); }

class Prober {
 public:
  Prober(const Network& network, bool allow_private_hosts) : network_(network), allow_private_(allow_private_hosts) {}

  UrlAnswer ask(const UrlQuestion& question) {
    HttpReply reply = follow(question.url, question.wants_digests ? Method::download : Method::head);
    // Many servers answer HEAD wrongly, or hang up on it.
    const bool is_refusal = reply.outcome == HttpReply::Outcome::answered && reply.status >= 400 && !is_busy(reply);
    if (!question.wants_digests && (is_refusal || reply.outcome == HttpReply::Outcome::failed)) {
      reply = follow(question.url, Method::get);
    }
    if (reply.outcome == HttpReply::Outcome::no_such_host) return {Outcome::dead, "there is no such host"};
    if (reply.outcome != HttpReply::Outcome::answered) return {Outcome::unknown, reply.why};
    UrlAnswer answer{Outcome::unknown, fmt::format("the server answers {}", reply.status)};
    if (reply.status == 404 || reply.status == 410) answer.outcome = Outcome::dead;
    if (reply.status / 100 == 2) answer.outcome = Outcome::alive;
    if (reply.status == 200 && question.wants_digests) answer.digests = integrity_digests(reply.body);
    return answer;
  }

  // Whether we tried, and no server answered at all.
  bool is_cut_off() const { return tried_ && !answered_; }

 private:
  struct Host {
    std::mutex turn;
    bool was_asked = false;
    int failures = 0;
  };

  HttpReply follow(std::string url, Method method) {
    for (int hop = 0; hop <= most_redirects; ++hop) {
      HttpReply reply = send({url, method, allow_private_});
      if (reply.status / 100 != 3 || reply.location.empty()) return reply;
      url = reply.location;
    }
    return {.outcome = HttpReply::Outcome::refused, .why = "it redirects without end"};
  }

  Host& host_of(std::string_view url) {
    const std::lock_guard lock(mutex_);
    return hosts_[lower(split_url(url).authority)];
  }

  HttpReply send(const HttpRequest& request) {
    Host& host = host_of(request.url);
    const std::lock_guard turn(host.turn);
    if (host.failures >= most_failures) return {.why = "its host does not answer, or asks us to stay away"};
    if (host.was_asked) network_.wait(pause);
    HttpReply reply = network_.send(request);
    if (const auto wait = reply.retry_after.value_or(2s); is_busy(reply) && wait <= longest_wait) {
      network_.wait(wait);
      reply = network_.send(request);
    } else if (is_busy(reply)) {
      host.failures = most_failures;
    }
    host.failures = is_busy(reply) || reply.outcome == HttpReply::Outcome::failed ? host.failures + 1 : 0;
    host.was_asked = reply.outcome == HttpReply::Outcome::answered;
    if (reply.outcome != HttpReply::Outcome::refused) tried_ = true;
    if (reply.outcome == HttpReply::Outcome::answered) answered_ = true;
    return reply;
  }

  const Network& network_;
  bool allow_private_;
  std::mutex mutex_;
  std::map<std::string, Host> hosts_;
  std::atomic<bool> tried_ = false;
  std::atomic<bool> answered_ = false;
};

// Only good news is cached, so a finding is always fresh.
bool answered_lately(const Cache& cache, std::string_view key) {
  const std::string entry = cache.get("url", key).value_or("0");
  std::time_t time = 0;
  std::from_chars(entry.data(), entry.data() + entry.size(), time);
  const std::chrono::seconds age(std::time(nullptr) - time);
  return age >= 0s && age < 24h;
}

// These threads only wait, so their number does not follow --jobs.
void for_each_host(const std::map<std::string, std::vector<size_t>>& by_host, const std::function<void(size_t)>& ask) {
  std::vector<const std::vector<size_t>*> queues;
  queues.reserve(by_host.size());
  for (const auto& [host, queue] : by_host) queues.push_back(&queue);
  std::atomic<size_t> next = 0;
  std::vector<std::jthread> threads;
  while (threads.size() < std::min(hosts_at_once, queues.size())) {
    threads.emplace_back([&] {
      for (size_t queue = next++; queue < queues.size(); queue = next++) std::ranges::for_each(*queues[queue], ask);
    });
  }
}

}  // namespace

UrlAnswers probe_urls(const std::vector<UrlQuestion>& questions, const ProbeRequest& request, const Network& network) {
  UrlAnswers result{std::vector<UrlAnswer>(questions.size())};
  Cache cache;
  cache.open(request.cache_folder.empty() ? "" : request.cache_folder + "/entries");
  const auto key_of = [&](size_t index) { return (request.allow_private_hosts ? "any " : "") + questions[index].url; };
  std::map<std::string, std::vector<size_t>> by_host;
  std::optional<size_t> witness;  // a cached URL that is asked all the same, to show that the network is up
  for (size_t index = 0; index < questions.size(); ++index) {
    if (!questions[index].wants_digests && answered_lately(cache, key_of(index))) {
      result.answers[index] = {Outcome::alive, "it answered within the last day"};
      witness = index;
    } else {
      by_host[split_url(questions[index].url).host()].push_back(index);
    }
  }
  Prober prober(network, request.allow_private_hosts);
  for_each_host(by_host, [&](size_t index) { result.answers[index] = prober.ask(questions[index]); });
  if (prober.is_cut_off() && witness) prober.ask(questions[*witness]);
  if (prober.is_cut_off()) result.problem = "no server answered, so the network seems to be down";
  for (const auto& [host, queue] : by_host) {
    for (const size_t index : queue) {
      if (prober.is_cut_off()) result.answers[index] = {Outcome::unknown, result.problem};
      if (result.answers[index].outcome == Outcome::alive)
        cache.put("url", key_of(index), std::to_string(std::time(nullptr)));
    }
  }
  cache.trim();
  return result;
}

UrlAnswers probe_urls(const std::vector<UrlQuestion>& questions, const ProbeRequest& request) {
  if (const std::string problem = http_problem(); !problem.empty()) {
    return {std::vector<UrlAnswer>(questions.size(), {Outcome::unknown, problem}), problem};
  }
  return probe_urls(questions, request, {send_http, [](auto time) { std::this_thread::sleep_for(time); }});
}

}  // namespace checkdocs
