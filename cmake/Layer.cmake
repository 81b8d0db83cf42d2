find_package(fmt REQUIRED)

# What every target of ours compiles with.
add_library(common INTERFACE)
target_include_directories(common INTERFACE ${PROJECT_SOURCE_DIR} ${PROJECT_SOURCE_DIR}/auditor)
target_compile_options(common INTERFACE -Wall -Wextra -Wno-missing-field-initializers)
target_link_libraries(common INTERFACE fmt::fmt Threads::Threads)

set(standard_headers <algorithm> <array> <atomic> <functional> <map> <memory> <mutex> <optional> <set> <span> <string>
                     <string_view> <unordered_map> <unordered_set> <vector> <fmt/format.h>)

# add_layer(NAME [USES layer...] [LIBRARIES library...])
# Makes a library of the current folder. A layer may include only its own headers and those of the layers that it uses.
function(add_layer name)
  cmake_parse_arguments(ARG "" "" "USES;LIBRARIES" ${ARGN})
  file(GLOB_RECURSE sources CONFIGURE_DEPENDS *.cpp)
  list(FILTER sources EXCLUDE REGEX "/main\\.cpp$|/node_modules/")
  add_library(${name} STATIC ${sources})
  target_link_libraries(${name} PUBLIC common ${ARG_USES} PRIVATE ${ARG_LIBRARIES})
  target_precompile_headers(${name} PRIVATE ${standard_headers})

  set(visible ${name})
  foreach(layer ${ARG_USES})
    get_target_property(inherited ${layer} VISIBLE_LAYERS)
    list(APPEND visible ${inherited})
  endforeach()
  list(REMOVE_DUPLICATES visible)
  set_target_properties(${name} PROPERTIES VISIBLE_LAYERS "${visible}")
  refuse_foreign_includes("${visible}")
endfunction()

function(refuse_foreign_includes visible)
  file(GLOB_RECURSE files *.cpp *.h)
  list(FILTER files EXCLUDE REGEX "/node_modules/")
  list(JOIN visible "|" allowed)
  foreach(file ${files})
    file(STRINGS ${file} includes REGEX "^#include \"")
    list(FILTER includes EXCLUDE REGEX "\"(${allowed})/")
    if(includes)
      message(SEND_ERROR "${file} reaches into a layer that it does not use: ${includes}")
    endif()
  endforeach()
endfunction()
