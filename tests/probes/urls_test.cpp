// Every request here goes to a server that the test starts on loopback, or to a function.
#include "probes/urls.h"

#include <fmt/format.h>
#include <gmock/gmock.h>
#include <httplib.h>

#include <mutex>
#include <thread>

#include "base/process.h"
#include "probes/addresses.h"
#include "tests/support/scratch.h"

namespace checkdocs {
namespace {

using namespace std::chrono_literals;
using testing::ElementsAre;
using testing::HasSubstr;
using testing::Not;
using Answer = UrlAnswer::Outcome;

// `/404` answers 404, `/to/404` redirects there, `/shy` refuses HEAD, and anything else is "abc".
class Server {
 public:
  Server() : port_(server_.bind_to_any_port("127.0.0.1")) {
    server_.set_pre_routing_handler([&](const httplib::Request& request, httplib::Response& response) {
      answer(request, response);
      return httplib::Server::HandlerResponse::Handled;
    });
    thread_ = std::thread([&] { server_.listen_after_bind(); });
    while (!server_.is_running()) std::this_thread::yield();
  }
  ~Server() {
    server_.stop();
    thread_.join();
  }

  std::string url(std::string_view path) const { return fmt::format("http://127.0.0.1:{}{}", port_, path); }
  std::vector<std::string> take_requests() {
    const std::lock_guard lock(mutex_);
    return std::exchange(requests_, {});
  }

 private:
  void answer(const httplib::Request& request, httplib::Response& response) {
    const std::lock_guard lock(mutex_);
    requests_.push_back(request.method + " " + request.path);
    response.set_content("abc", "text/plain");
    response.status = request.path == "/shy" && request.method == "HEAD" ? 404 : 200;
    if (request.path.starts_with("/4")) response.status = std::stoi(request.path.substr(1));
    if (request.path.starts_with("/to/")) response.set_redirect(request.path.substr(3));
  }

  httplib::Server server_;
  int port_;
  std::thread thread_;
  std::mutex mutex_;
  std::vector<std::string> requests_;
};

// Whatever proxy the machine has is left out.
ProcessOutput audit_online(const Scratch& repository, const std::vector<std::string>& options,
                           std::vector<std::string> environment = {}) {
  std::vector<std::string> command{binary_path(), "--repo", repository.path(), "--online", "--select", "dead-url"};
  command.insert(command.end(), options.begin(), options.end());
  environment.insert(environment.end(), {"http_proxy", "all_proxy", "ALL_PROXY", "no_proxy", "NO_PROXY"});
  return run_process(command, environment);
}

TEST(Online, ReportsOnlyDefiniteAnswers) {
  Server server;
  const Scratch repository;
  std::string page;
  for (const auto* path : {"/fine#part", "/fine", "/shy", "/403", "/to/fine", "/404", "/410", "/to/404"}) {
    page += server.url(path) + "\n";
  }
  repository.write("README.md", page);
  repository.write("docs/conf.py",
                   fmt::format("project = 'a'\nintersphinx_mapping = {{'b': ('{}', None), 'c': ('{}', None)}}\n",
                               server.url("/404/"), server.url("/c")));
  const auto output = audit_online(repository, {"--allow-private-hosts", "--no-cache"});
  for (const auto* words : {"README.md:6:1", "README.md:7:1", "README.md:8:1", "/404/objects.inv", "4 warnings"}) {
    EXPECT_THAT(output.out + output.error, HasSubstr(words));
  }
  const auto requests = server.take_requests();
  EXPECT_THAT(requests, testing::IsSupersetOf({"HEAD /shy", "GET /shy", "HEAD /c/objects.inv"}));
  EXPECT_THAT(requests, Not(testing::Contains("GET /fine")));
}

TEST(Online, ChecksIntegrityHashes) {
  Server server;
  const Scratch repository;
  const auto script = [&](std::string_view hash) {
    return fmt::format("<script src=\"{}\" integrity=\"{}\"></script>\n", server.url("/a.js"), hash);
  };
  repository.write("README.md", script("sha256-ungWv48Bz+pBQUDeXa4iI7ADYaOWF3qctBD/YfIAFa0=") + script("sha384-AAAA"));
  const auto output = audit_online(repository, {"--allow-private-hosts", "--no-cache"});
  EXPECT_THAT(output.out, HasSubstr("README.md:2:14"));
  EXPECT_THAT(output.out, HasSubstr("sha384-ywB1P0WjXou1oD1pmsZQBycsMqsO3tFjGotgWkP/W+2AhgcroefMI1i67KE0yCWn"));
  EXPECT_THAT(output.out, Not(HasSubstr("README.md:1:")));
}

TEST(Online, LeavesLoopbackAloneUnlessAllowed) {
  Server server;
  const Scratch repository;
  repository.write("README.md", server.url("/404"));
  EXPECT_EQ(audit_online(repository, {"--no-cache"}).status, 0);
  EXPECT_EQ(repository.check_docs({}).status, 0);
  EXPECT_THAT(server.take_requests(), testing::IsEmpty());
}

TEST(Online, CachesOnlyWhatWasAlive) {
  Server server;
  const Scratch repository;
  const Scratch cache;
  repository.write("README.md", server.url("/fine") + "\n" + server.url("/404"));
  const auto audit = [&] {
    return audit_online(repository, {"--allow-private-hosts"}, {"XDG_CACHE_HOME=" + cache.path()});
  };
  const std::string first = audit().out;
  server.take_requests();
  EXPECT_EQ(audit().out, first);
  EXPECT_THAT(server.take_requests(), ElementsAre("HEAD /404", "GET /404"));
}

TEST(Online, UsesTheEnvironmentsProxy) {
  Server server;
  Server proxy;
  const Scratch repository;
  repository.write("README.md", server.url("/fine"));
  audit_online(repository, {"--allow-private-hosts", "--no-cache"}, {"http_proxy=" + proxy.url("")});
  EXPECT_THAT(proxy.take_requests(), ElementsAre("HEAD " + server.url("/fine")));
  EXPECT_THAT(server.take_requests(), testing::IsEmpty());
}

HttpReply answered(long status) { return {.outcome = HttpReply::Outcome::answered, .status = status}; }

std::vector<Answer> outcomes(const std::vector<UrlQuestion>& questions, const Network& network) {
  std::vector<Answer> found;
  for (const auto& answer : probe_urls(questions, {}, network).answers) found.push_back(answer.outcome);
  return found;
}

TEST(Prober, WaitsAsLongAsTheServerAsks) {
  std::vector<std::chrono::milliseconds> waits;
  const auto send = [&](const HttpRequest& request) {
    HttpReply busy = answered(429);
    busy.retry_after = request.url.ends_with("/soon") ? 7s : 3600s;
    return request.url.ends_with("/soon") && !waits.empty() ? answered(200) : busy;
  };
  EXPECT_THAT(outcomes({{"http://a/soon"}, {"http://a/late"}, {"http://a/soon"}},
                       {send, [&](auto time) { waits.push_back(time); }}),
              ElementsAre(Answer::alive, Answer::unknown, Answer::unknown));
  EXPECT_THAT(waits, ElementsAre(7s, 100ms));
}

TEST(Prober, TrustsAMissingHostOnlyWhileAnotherAnswers) {
  const auto send = [](const HttpRequest& request) {
    return request.url == "http://up/" ? answered(200) : HttpReply{.outcome = HttpReply::Outcome::no_such_host};
  };
  const Network network{send, [](auto) {}};
  EXPECT_THAT(outcomes({{"http://gone/"}, {"http://up/"}}, network), ElementsAre(Answer::dead, Answer::alive));
  EXPECT_THAT(outcomes({{"http://gone/"}}, network), ElementsAre(Answer::unknown));
}

TEST(Prober, GuardsEachRedirectAndEndsLoops) {
  size_t guarded = 0;
  const auto send = [&](const HttpRequest& request) {
    guarded += request.allow_private_hosts ? 0 : 1;
    HttpReply reply = answered(302);
    reply.location = "http://b/";
    return reply;
  };
  EXPECT_THAT(outcomes({{"http://a/"}}, {send, [](auto) {}}), ElementsAre(Answer::unknown));
  EXPECT_EQ(guarded, 11);
}

TEST(Guard, TellsPublicFromPrivate) {
  for (const auto* address : {"9.9.9.9", "172.32.0.1", "2620:fe::fe", "::ffff:9.9.9.9"}) {
    EXPECT_TRUE(is_public_address(address)) << address;
  }
  for (const auto* address :
       {"127.0.0.1", "0.0.0.0", "10.1.2.3", "172.31.0.1", "192.168.0.1", "169.254.1.1", "100.64.0.1", "255.255.255.255",
        "::", "::1", "fe80::1", "fd00::1", "::ffff:10.0.0.1", "64:ff9b::7f00:1", "2002:a00:1::", "words"}) {
    EXPECT_FALSE(is_public_address(address)) << address;
  }
  for (const auto* host : {"localhost", "wiki", "a.localhost.", "db.internal"})
    EXPECT_TRUE(is_private_name(host)) << host;
  EXPECT_FALSE(is_private_name("local.example.org"));
  EXPECT_TRUE(bypasses_proxy("docs.example.org", "other, .example.org"));
  EXPECT_FALSE(bypasses_proxy("badexample.org", "example.org"));
}

}  // namespace
}  // namespace checkdocs
