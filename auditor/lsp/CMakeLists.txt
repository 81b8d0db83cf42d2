find_package(nlohmann_json REQUIRED)
add_layer(lsp USES engine reports LIBRARIES nlohmann_json::nlohmann_json)
set_source_files_properties(server.cpp PROPERTIES COMPILE_DEFINITIONS CHECK_DOCS_VERSION="${PROJECT_VERSION}"
                                                  SKIP_PRECOMPILE_HEADERS ON)
