pkg_check_modules(HTTPLIB REQUIRED IMPORTED_TARGET cpp-httplib)
add_layer(serve USES engine reports LIBRARIES PkgConfig::HTTPLIB)
