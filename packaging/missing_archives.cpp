// What the static link needs, and Debian ships only in shared libraries.
#include <fmt/format-inl.h>
#include <fmt/format.h>

#include <cstdlib>

// toml++ compiles its implementation into whichever file asks for it.
#define TOML_HEADER_ONLY 0
#define TOML_IMPLEMENTATION
#include <toml++/toml.h>

// fmt's headers leave these to its library.
namespace fmt::detail {
template auto dragonbox::to_decimal(float) noexcept -> dragonbox::decimal_fp<float>;
template auto dragonbox::to_decimal(double) noexcept -> dragonbox::decimal_fp<double>;
template auto thousands_sep_impl(locale_ref) -> thousands_sep_result<char>;
template auto decimal_point_impl(locale_ref) -> char;
template void vformat_to(buffer<char>&, string_view, format_args, locale_ref);
}  // namespace fmt::detail

// Only libgit2's own fetch would call GSSAPI, and we fetch by running git.
extern "C" {
void* GSS_C_NT_HOSTBASED_SERVICE = nullptr;
void gss_delete_sec_context() { std::abort(); }
void gss_display_status() { std::abort(); }
void gss_import_name() { std::abort(); }
void gss_indicate_mechs() { std::abort(); }
void gss_init_sec_context() { std::abort(); }
void gss_release_buffer() { std::abort(); }
void gss_release_name() { std::abort(); }
void gss_release_oid_set() { std::abort(); }
}
