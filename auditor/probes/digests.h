#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace checkdocs {

// "sha256-...", "sha384-..." and "sha512-...", in base64. None if OpenSSL's libcrypto is not installed.
std::vector<std::string> integrity_digests(std::string_view content);

}  // namespace checkdocs
