# Debian's tree-sitter runtime is too old for these grammars, so both are compiled from the locked npm packages.
set(packages ${CMAKE_CURRENT_SOURCE_DIR}/node_modules)
if(NOT EXISTS ${packages}/tree-sitter)
  find_program(NPM npm REQUIRED)
  execute_process(COMMAND ${NPM} ci --silent --no-audit --no-fund
                  WORKING_DIRECTORY ${CMAKE_CURRENT_SOURCE_DIR} COMMAND_ERROR_IS_FATAL ANY)
endif()

set(runtime ${packages}/tree-sitter/vendor/tree-sitter/lib)
add_library(grammars STATIC ${runtime}/src/lib.c)
foreach(language python cuda bash)
  target_sources(grammars PRIVATE ${packages}/tree-sitter-${language}/src/parser.c
                                  ${packages}/tree-sitter-${language}/src/scanner.c)
endforeach()
target_include_directories(grammars SYSTEM PUBLIC ${runtime}/include PRIVATE ${runtime}/src)
target_compile_options(grammars PRIVATE -w -O2)
target_compile_definitions(grammars PRIVATE NDEBUG)
