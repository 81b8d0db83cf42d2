// JSON-RPC messages. It brings in nlohmann/json, so only this layer includes it.
#pragma once

#include <nlohmann/json.hpp>
#include <stdexcept>
#include <string>
#include <string_view>

#include "lsp/framing.h"
#include "lsp/positions.h"

namespace checkdocs::lsp {

using Json = nlohmann::json;

enum class Code {
  parse_error = -32700,
  invalid_request = -32600,
  method_not_found = -32601,
  invalid_params = -32602,
  internal_error = -32603,
  not_initialized = -32002,
  cancelled = -32800,
};

// Becomes an error reply.
struct Refusal : std::runtime_error {
  Refusal(Code refusal_code, const std::string& why) : std::runtime_error(why), code(refusal_code) {}
  Code code;
};

struct Message {  // NOLINT(bugprone-exception-escape): a null Json allocates nothing
  enum class Kind { request, notification, reply, malformed };

  Kind kind = Kind::notification;
  std::string method;  // of a malformed one, what is wrong with it
  Json id;
  Json params;
  Code code = Code::invalid_request;  // of a malformed one
};

Message parse_message(const Frame& frame);

// The value at a path of keys such as "textDocument.uri"; null if there is none.
const Json& field(const Json& object, std::string_view path);
// These throw a Refusal that names the field.
const std::string& text_field(const Json& object, std::string_view path);
Point point_field(const Json& object, const std::string& path);
Range range_field(const Json& object, const std::string& path);

}  // namespace checkdocs::lsp
