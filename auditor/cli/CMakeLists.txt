find_package(CLI11 REQUIRED)
set(drivers "")
foreach(layer lsp serve)
  if(TARGET ${layer})
    list(APPEND drivers ${layer})
  endif()
endforeach()
add_layer(cli USES engine reports ${drivers} LIBRARIES CLI11::CLI11)
set_source_files_properties(options.cpp PROPERTIES COMPILE_DEFINITIONS CHECK_DOCS_VERSION="${PROJECT_VERSION}"
                                                   SKIP_PRECOMPILE_HEADERS ON)

add_executable(check-docs main.cpp)
target_link_libraries(check-docs PRIVATE -Wl,--whole-archive cli rules -Wl,--no-whole-archive)
install(TARGETS check-docs)
