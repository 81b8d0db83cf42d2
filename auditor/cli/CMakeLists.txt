find_package(CLI11 REQUIRED)
add_layer(cli USES engine reports lsp serve LIBRARIES CLI11::CLI11)
set_source_files_properties(options.cpp PROPERTIES COMPILE_DEFINITIONS CHECK_DOCS_VERSION="${PROJECT_VERSION}"
                                                   SKIP_PRECOMPILE_HEADERS ON)

add_executable(check-docs main.cpp)
target_link_libraries(check-docs PRIVATE cli)
if(SKBUILD)
  install(TARGETS check-docs DESTINATION ${SKBUILD_SCRIPTS_DIR})
else()
  install(TARGETS check-docs)
endif()
include(${PROJECT_SOURCE_DIR}/packaging/Static.cmake)
