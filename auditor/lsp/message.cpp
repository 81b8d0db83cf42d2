#include "lsp/message.h"

#include <fmt/format.h>

#include "base/limits.h"
#include "base/regex.h"
#include "base/strings.h"

namespace checkdocs::lsp {
namespace {

// An editor's text may hold half of a UTF-16 pair. Refusing the message would lose an edit, and U+FFFD is as long.
std::string without_lone_surrogates(std::string body) {
  static const Regex escape(R"((?i)\\ud[89ab]..\\ud[c-f]..|(\\ud[89a-f]..)|\\.)");
  if (!contains(body, "\\ud") && !contains(body, "\\uD")) return body;
  for (size_t from = 0; const auto match = escape.find(body, from);) {
    const auto at = static_cast<size_t>(match[0].data() - body.data());
    if (!match[1].empty()) std::string_view("\\ufffd").copy(&body[at], 6);
    from = at + match[0].size();
  }
  return body;
}

Message malformed(Code code, std::string why, Json id = {}) {
  return {.kind = Message::Kind::malformed, .method = std::move(why), .id = std::move(id), .code = code};
}

size_t count_field(const Json& object, const std::string& path) {
  const Json& value = field(object, path);
  if (!value.is_number_unsigned()) throw Refusal(Code::invalid_params, fmt::format("`{}` must be a count", path));
  return value.get<size_t>();
}

}  // namespace

Message parse_message(const Frame& frame) {
  if (!frame.problem.empty()) return malformed(Code::invalid_request, frame.problem);
  bool is_too_deep = false;
  const auto keeps = [&](int depth, Json::parse_event_t /*event*/, Json& /*value*/) {
    is_too_deep |= depth > static_cast<int>(limits::nesting);
    return !is_too_deep;
  };
  Json json = Json::parse(without_lone_surrogates(frame.body), keeps, false);
  if (is_too_deep) return malformed(Code::parse_error, "the message is nested too deeply");
  if (json.is_discarded()) return malformed(Code::parse_error, "the message is not JSON in UTF-8");
  if (!json.is_object()) return malformed(Code::invalid_request, "a message must be an object");

  const Json& id = field(json, "id");
  const Json& method = field(json, "method");
  if (method.is_null() && (json.contains("result") || json.contains("error"))) return {.kind = Message::Kind::reply};
  if (json.contains("id") && !id.is_string() && !id.is_number()) {
    return malformed(Code::invalid_request, "`id` must be a number or a string");
  }
  if (!method.is_string()) return malformed(Code::invalid_request, "`method` must be a string", id);
  return {id.is_null() ? Message::Kind::notification : Message::Kind::request, method.get<std::string>(), id,
          std::move(json["params"])};
}

const Json& field(const Json& object, std::string_view path) {
  static const Json null;
  const Json* value = &object;
  for (const auto key : split(path, ".")) {
    const auto found = value->find(key);
    if (found == value->end()) return null;
    value = &*found;
  }
  return *value;
}

const std::string& text_field(const Json& object, std::string_view path) {
  const Json& value = field(object, path);
  if (!value.is_string()) throw Refusal(Code::invalid_params, fmt::format("`{}` must be a string", path));
  return value.get_ref<const std::string&>();
}

Point point_field(const Json& object, const std::string& path) {
  return {count_field(object, path + ".line"), count_field(object, path + ".character")};
}

Range range_field(const Json& object, const std::string& path) {
  return {point_field(object, path + ".start"), point_field(object, path + ".end")};
}

}  // namespace checkdocs::lsp
