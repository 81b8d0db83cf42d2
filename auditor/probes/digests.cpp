#include "probes/digests.h"

#include <fmt/format.h>

#include <array>

#include "probes/library.h"

namespace checkdocs {

std::vector<std::string> integrity_digests(std::string_view content) {
  using Hash = unsigned char*(const void*, size_t, unsigned char*);
  using Base64 = int(char*, const unsigned char*, int);
  static const Library crypto{"libcrypto.so.3", "libcrypto.so.1.1", "libcrypto.3.dylib"};
  auto* const encode = crypto.find<Base64>("EVP_EncodeBlock");
  std::vector<std::string> digests;
  for (const int bits : {256, 384, 512}) {
    auto* const hash = crypto.find<Hash>(fmt::format("SHA{}", bits).c_str());
    if (!hash || !encode) return {};
    std::array<unsigned char, 64> digest{};
    std::array<char, 128> text{};
    encode(text.data(), hash(content.data(), content.size(), digest.data()), bits / 8);
    digests.push_back(fmt::format("sha{}-{}", bits, text.data()));
  }
  return digests;
}

}  // namespace checkdocs
