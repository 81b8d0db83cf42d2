find_package(GTest REQUIRED)
find_package(nlohmann_json REQUIRED)
pkg_check_modules(HTTPLIB REQUIRED IMPORTED_TARGET cpp-httplib)

file(GLOB_RECURSE sources CONFIGURE_DEPENDS *_test.cpp support/*.cpp fuzz/*_target.cpp)
add_executable(check-docs-tests ${sources})
target_link_libraries(check-docs-tests PRIVATE cli GTest::gmock nlohmann_json::nlohmann_json PkgConfig::HTTPLIB)
target_compile_options(check-docs-tests PRIVATE -O0)
target_precompile_headers(check-docs-tests PRIVATE ${standard_headers} <gmock/gmock.h>)
add_dependencies(check-docs-tests check-docs)

# Two shards, since a process for each of the many small cases would cost more than the cases.
foreach(shard 0 1)
  add_test(NAME unit-and-cases-${shard} COMMAND check-docs-tests --gtest_brief=1 WORKING_DIRECTORY ${PROJECT_SOURCE_DIR})
  set_tests_properties(unit-and-cases-${shard} PROPERTIES ENVIRONMENT "GTEST_TOTAL_SHARDS=2;GTEST_SHARD_INDEX=${shard}")
endforeach()

# Tests that drive the binary from another program: each is an executable script that takes its path.
file(GLOB scripts CONFIGURE_DEPENDS end_to_end/*_test.sh)
foreach(script ${scripts})
  get_filename_component(name ${script} NAME_WE)
  add_test(NAME ${name} COMMAND ${script} $<TARGET_FILE:check-docs> WORKING_DIRECTORY ${PROJECT_SOURCE_DIR})
  # As a hook or a CI job would set them, but unusable: a test that lets them through fails.
  set_tests_properties(${name} PROPERTIES ENVIRONMENT "GIT_DIR=/dev/null/git;GITHUB_STEP_SUMMARY=/dev/null/summary")
endforeach()
