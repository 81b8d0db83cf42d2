# The libFuzzer binary of the `fuzz` preset. The ordinary tests compile the same targets.
find_package(nlohmann_json REQUIRED)

file(GLOB targets CONFIGURE_DEPENDS *_target.cpp)
# Linking the language server's layer would build the whole auditor, for three files that need only `base`.
set(protocol framing.cpp message.cpp positions.cpp)
list(TRANSFORM protocol PREPEND ${PROJECT_SOURCE_DIR}/auditor/lsp/)

add_executable(check-docs-fuzzer main.cpp ${targets} ${protocol} ../support/scratch.cpp)
target_link_libraries(check-docs-fuzzer PRIVATE code prose nlohmann_json::nlohmann_json)
target_link_options(check-docs-fuzzer PRIVATE -fsanitize=fuzzer)
