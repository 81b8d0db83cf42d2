#include "probes/addresses.h"

#include <arpa/inet.h>

#include <array>
#include <span>

#include "base/strings.h"

namespace checkdocs {
namespace {

using Bytes = std::span<const unsigned char>;

struct Subnet {
  const char* address;
  size_t bits;
};

bool is_in(Bytes address, const Subnet& subnet) {
  std::array<unsigned char, 16> prefix{};
  inet_pton(address.size() == 4 ? AF_INET : AF_INET6, subnet.address, prefix.data());
  for (size_t bit = 0; bit < subnet.bits; ++bit) {
    if (((address[bit / 8] ^ prefix[bit / 8]) & (0x80U >> (bit % 8))) != 0) return false;
  }
  return true;
}

bool is_in_any(Bytes address, std::initializer_list<Subnet> subnets) {
  return std::ranges::any_of(subnets, [&](const Subnet& subnet) { return is_in(address, subnet); });
}

bool is_public_v4(Bytes address) {
  return !is_in_any(address, {{"0.0.0.0", 8},
                              {"10.0.0.0", 8},
                              {"100.64.0.0", 10},
                              {"127.0.0.0", 8},
                              {"168.63.129.16", 32},  // Azure's platform services
                              {"169.254.0.0", 16},
                              {"172.16.0.0", 12},
                              {"192.0.0.0", 24},
                              {"192.0.2.0", 24},
                              {"192.168.0.0", 16},
                              {"198.18.0.0", 15},
                              {"198.51.100.0", 24},
                              {"203.0.113.0", 24},
                              {"224.0.0.0", 3}});
}

bool is_public_v6(Bytes address) {
  // These carry an IPv4 address: mapped, NAT64 and 6to4.
  if (is_in_any(address, {{"::ffff:0:0", 96}, {"64:ff9b::", 96}})) return is_public_v4(address.subspan(12));
  if (is_in(address, {"2002::", 16})) return is_public_v4(address.subspan(2, 4));
  return is_in(address, {"2000::", 3}) && !is_in_any(address, {{"2001::", 23}, {"2001:db8::", 32}});
}

}  // namespace

bool is_public_address(std::string_view address) {
  const std::string text(address);
  std::array<unsigned char, 16> bytes{};
  if (inet_pton(AF_INET, text.c_str(), bytes.data()) == 1) return is_public_v4(Bytes(bytes).first(4));
  return inet_pton(AF_INET6, text.c_str(), bytes.data()) == 1 && is_public_v6(bytes);
}

bool is_private_name(std::string_view host) {
  host = without_suffix(host, ".");
  if (contains(host, ':')) return false;
  return !contains(host, '.') || is_one_of(after_last(host, "."), {"localhost", "local", "localdomain", "internal",
                                                                   "intranet", "lan", "corp", "home", "arpa", "svc"});
}

bool bypasses_proxy(std::string_view host, std::string_view no_proxy) {
  return std::ranges::any_of(split(no_proxy, ","), [&](std::string_view entry) {
    const std::string domain = lower(trim(entry, " .[]"));
    return domain == "*" || (!domain.empty() && (host == domain || host.ends_with("." + domain)));
  });
}

}  // namespace checkdocs
