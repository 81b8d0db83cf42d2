// A stranger may have written the docs, so their links must not steer us into the network that we run in.
#pragma once

#include <string>
#include <string_view>

namespace checkdocs {

// Whether an IPv4 or IPv6 address, as text, is on the public internet. Anything that is no address is not.
bool is_public_address(std::string_view address);

// Whether a host's name is one that only a private network gives out.
bool is_private_name(std::string_view host);

// Whether `no_proxy` lists a host.
bool bypasses_proxy(std::string_view host, std::string_view no_proxy);

}  // namespace checkdocs
