#include "probes/http.h"

#define CURL_DISABLE_TYPECHECK
#include <curl/curl.h>
#include <fmt/format.h>
#include <netdb.h>

#include <array>
#include <cstdlib>
#include <memory>

#include "base/regex.h"
#include "base/strings.h"
#include "base/url.h"
#include "probes/addresses.h"
#include "probes/library.h"

namespace checkdocs {
namespace {

using Outcome = HttpReply::Outcome;

constexpr long connect_seconds = 10;
constexpr long total_seconds = 30;
constexpr size_t largest_body = size_t{32} << 20;
constexpr size_t glimpse = size_t{64} << 10;  // libcurl tells where a redirect leads only after its whole body
constexpr const char* private_reason = "its host is private; pass --allow-private-hosts to ask it";

struct Curl {
  Library library{"libcurl.so.4", "libcurl-gnutls.so.4", "libcurl.4.dylib"};
  decltype(curl_global_init)* global_init = library.find<decltype(curl_global_init)>("curl_global_init");
  decltype(curl_easy_init)* init = library.find<decltype(curl_easy_init)>("curl_easy_init");
  decltype(curl_easy_setopt)* set = library.find<decltype(curl_easy_setopt)>("curl_easy_setopt");
  decltype(curl_easy_perform)* perform = library.find<decltype(curl_easy_perform)>("curl_easy_perform");
  decltype(curl_easy_getinfo)* get = library.find<decltype(curl_easy_getinfo)>("curl_easy_getinfo");
  decltype(curl_easy_strerror)* describe = library.find<decltype(curl_easy_strerror)>("curl_easy_strerror");
  decltype(curl_easy_cleanup)* cleanup = library.find<decltype(curl_easy_cleanup)>("curl_easy_cleanup");
  bool is_ready = global_init && global_init(CURL_GLOBAL_DEFAULT) == CURLE_OK;
};

const Curl& curl() {
  static const Curl loaded;
  return loaded;
}

std::string setting(std::initializer_list<const char*> names) {
  for (const char* name : names) {
    if (const char* value = std::getenv(name); value && *value) return value;
  }
  return "";
}

// We choose it ourselves, since the guard has to know whether a connection is to the proxy or to the link's host.
std::string proxy_for(const Url& url) {
  if (bypasses_proxy(url.host(), setting({"no_proxy", "NO_PROXY"}))) return "";
  return lower(url.scheme) == "https" ? setting({"https_proxy", "HTTPS_PROXY", "all_proxy", "ALL_PROXY"})
                                      : setting({"http_proxy", "all_proxy", "ALL_PROXY"});
}

bool is_public(const sockaddr* address, socklen_t size) {
  std::array<char, NI_MAXHOST> text{};
  return getnameinfo(address, size, text.data(), text.size(), nullptr, 0, NI_NUMERICHOST) == 0 &&
         is_public_address(text.data());
}

// Nothing if the request may go out.
std::optional<HttpReply> check_host(const Url& url, bool allow_private, bool has_proxy) {
  // With so few characters, libcurl cannot read another host into it than we do.
  static const Regex plain(R"((?:[\w.-]+|\[[0-9a-fA-F:.]+\])(?::\d+)?)");
  if (!url.is_web() || !plain.is_all_of(url.authority)) {
    return HttpReply{.outcome = Outcome::refused, .why = "its host is not a plain name or address"};
  }
  const HttpReply refusal{.outcome = Outcome::refused, .why = private_reason};
  if (!allow_private && is_private_name(url.host())) return refusal;
  addrinfo* found = nullptr;
  const int error = getaddrinfo(url.host().c_str(), nullptr, nullptr, &found);
  const std::unique_ptr<addrinfo, void (*)(addrinfo*)> addresses(found, freeaddrinfo);
  for (const addrinfo* one = found; one && !allow_private; one = one->ai_next) {
    if (!is_public(one->ai_addr, one->ai_addrlen)) return refusal;
  }
  // Behind a proxy, our own resolver may know no public name.
  if (error == 0 || has_proxy) return std::nullopt;
  return HttpReply{.outcome = error == EAI_NONAME ? Outcome::no_such_host : Outcome::failed,
                   .why = "its host's name did not resolve"};
}

// A name may resolve differently the second time.
curl_socket_t open_public_socket(void* /*context*/, curlsocktype /*purpose*/, curl_sockaddr* target) {
  return is_public(&target->addr, target->addrlen) ? socket(target->family, target->socktype, target->protocol)
                                                   : CURL_SOCKET_BAD;
}

struct Body {
  std::string& text;
  size_t limit;
};

size_t keep_body(char* data, size_t size, size_t count, void* context) {
  const auto* body = static_cast<Body*>(context);
  if (body->text.size() > body->limit) return 0;
  body->text.append(data, size * count);
  return size * count;
}

void read_answer(CURL* handle, HttpReply& reply) {
  char* location = nullptr;
  curl_off_t wait = 0;
  reply.outcome = Outcome::answered;
  curl().get(handle, CURLINFO_RESPONSE_CODE, &reply.status);
  if (curl().get(handle, CURLINFO_REDIRECT_URL, &location) == CURLE_OK && location) reply.location = location;
  if (curl().get(handle, CURLINFO_RETRY_AFTER, &wait) == CURLE_OK && wait > 0) reply.retry_after.emplace(wait);
}

}  // namespace

std::string http_problem() { return curl().is_ready ? "" : "libcurl could not be loaded; install libcurl4"; }

HttpReply send_http(const HttpRequest& request) {
  const Url url = split_url(request.url);
  const std::string proxy = proxy_for(url);
  if (auto refusal = check_host(url, request.allow_private_hosts, !proxy.empty())) return std::move(*refusal);

  HttpReply reply;
  const bool downloads = request.method == HttpRequest::Method::download;
  Body body{reply.body, downloads ? largest_body : glimpse};
  const std::unique_ptr<CURL, void (*)(CURL*)> handle(curl().init(), curl().cleanup);
  const auto set = [&](CURLoption option, auto value) { curl().set(handle.get(), option, value); };
  set(CURLOPT_URL, replace_all(request.url, " ", "%20").c_str());
  set(CURLOPT_NOBODY, request.method == HttpRequest::Method::head ? 1L : 0L);
  set(CURLOPT_USERAGENT, "check-docs (link check)");
  set(CURLOPT_PROXY, proxy.c_str());
  set(CURLOPT_NOPROXY, "");
  set(CURLOPT_NOSIGNAL, 1L);
  set(CURLOPT_CONNECTTIMEOUT, connect_seconds);
  set(CURLOPT_TIMEOUT, total_seconds);
  set(CURLOPT_ACCEPT_ENCODING, "");
  set(CURLOPT_WRITEFUNCTION, keep_body);
  set(CURLOPT_WRITEDATA, &body);
  if (!request.allow_private_hosts && proxy.empty()) set(CURLOPT_OPENSOCKETFUNCTION, open_public_socket);

  const CURLcode code = curl().perform(handle.get());
  if (code == CURLE_OK || (code == CURLE_WRITE_ERROR && !downloads)) {
    read_answer(handle.get(), reply);
  } else {
    reply.why = fmt::format("the request failed: {}", lower(curl().describe(code)));
  }
  return reply;
}

}  // namespace checkdocs
