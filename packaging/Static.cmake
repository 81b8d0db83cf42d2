# check-docs-static: the objects of this build, linked against Debian's static archives so that it needs only libc.
# libc itself stays shared, because --online loads the system's libcurl. scripts/package builds it.
get_target_property(layers cli VISIBLE_LAYERS)
list(APPEND layers grammars)
list(TRANSFORM layers REPLACE ".+" "$<TARGET_FILE:\\0>" OUTPUT_VARIABLE archives)
set(libraries git2 ssh2 ssl crypto brotlienc brotlidec brotlicommon mbedtls mbedx509 mbedcrypto http_parser pcre2-8 z deflate re2 utf8proc yaml-cpp pugixml
              cmark-gfm-extensions cmark-gfm)
list(TRANSFORM libraries REPLACE ".+" "-l:lib\\0.a")

# With the options that the layers saw, since they change the layout of its classes.
pkg_check_modules(STATIC_HTTPLIB QUIET cpp-httplib)
set(httplib ${CMAKE_CURRENT_BINARY_DIR}/httplib.cc)
add_custom_command(OUTPUT ${httplib} COMMAND ${CMAKE_CURRENT_LIST_DIR}/httplib-source.sh ${httplib})
set_source_files_properties(${httplib} PROPERTIES COMPILE_OPTIONS "${STATIC_HTTPLIB_CFLAGS}")

add_executable(check-docs-static EXCLUDE_FROM_ALL main.cpp ${CMAKE_CURRENT_LIST_DIR}/missing_archives.cpp ${httplib})
add_dependencies(check-docs-static ${layers})
target_include_directories(check-docs-static PRIVATE $<TARGET_PROPERTY:common,INTERFACE_INCLUDE_DIRECTORIES>)
target_link_libraries(check-docs-static PRIVATE -Wl,--start-group ${archives} -Wl,--end-group ${libraries}
                                                Threads::Threads ${CMAKE_DL_LIBS})
set_target_properties(check-docs-static PROPERTIES LINK_DEPENDS "${archives}")
# The list of what was linked tells package.py whose licences to include.
target_link_options(check-docs-static PRIVATE -static-libstdc++ -static-libgcc -s -Wl,--as-needed
                                              -Wl,--dependency-file=${PROJECT_BINARY_DIR}/check-docs-static.inputs)
