pkg_check_modules(GIT2 REQUIRED IMPORTED_TARGET libgit2)
pkg_check_modules(DEFLATE REQUIRED IMPORTED_TARGET libdeflate)
find_package(ZLIB REQUIRED)
add_layer(source USES model LIBRARIES PkgConfig::GIT2 PkgConfig::DEFLATE ZLIB::ZLIB)
