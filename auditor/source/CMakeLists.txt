pkg_check_modules(GIT2 REQUIRED IMPORTED_TARGET libgit2)
find_package(ZLIB REQUIRED)
add_layer(source USES model LIBRARIES PkgConfig::GIT2 ZLIB::ZLIB)
