# Debian's tree-sitter runtime is too old for these grammars, so both are compiled from the locked npm packages.
set(packages ${CMAKE_CURRENT_SOURCE_DIR}/node_modules)
need_node_modules(${CMAKE_CURRENT_SOURCE_DIR})

set(runtime ${packages}/tree-sitter/vendor/tree-sitter/lib)
add_library(grammars STATIC ${runtime}/src/lib.c)
foreach(language python cuda bash)
  target_sources(grammars PRIVATE ${packages}/tree-sitter-${language}/src/parser.c
                                  ${packages}/tree-sitter-${language}/src/scanner.c)
endforeach()
target_include_directories(grammars SYSTEM PUBLIC ${runtime}/include PRIVATE ${runtime}/src)
target_compile_options(grammars PRIVATE -w -O2)
target_compile_definitions(grammars PRIVATE NDEBUG)
