find_package(nlohmann_json REQUIRED)
pkg_check_modules(PUGIXML REQUIRED IMPORTED_TARGET pugixml)
add_layer(reports USES model LIBRARIES nlohmann_json::nlohmann_json PkgConfig::PUGIXML)
set_source_files_properties(sarif.cpp PROPERTIES COMPILE_DEFINITIONS CHECK_DOCS_VERSION="${PROJECT_VERSION}"
                                                 SKIP_PRECOMPILE_HEADERS ON)
