find_package(nlohmann_json REQUIRED)
pkg_check_modules(PUGIXML REQUIRED IMPORTED_TARGET pugixml)
add_layer(reports USES model LIBRARIES nlohmann_json::nlohmann_json PkgConfig::PUGIXML)
set_source_files_properties(sarif.cpp PROPERTIES COMPILE_DEFINITIONS CHECK_DOCS_VERSION="${PROJECT_VERSION}"
                                                 SKIP_PRECOMPILE_HEADERS ON)

set(cytoscape ${CMAKE_CURRENT_SOURCE_DIR}/explorer/node_modules/cytoscape)
need_node_modules(${CMAKE_CURRENT_SOURCE_DIR}/explorer)
file(GLOB page CONFIGURE_DEPENDS explorer/*.js explorer/*.css explorer/*.html)
embed_files(reports explorer_files ${page} ${cytoscape}/dist/cytoscape.esm.min.mjs ${cytoscape}/LICENSE)

if(SKBUILD)
  install(DIRECTORY sphinx/check_docs DESTINATION ${SKBUILD_PLATLIB_DIR} PATTERN __pycache__ EXCLUDE)
  install(FILES ${cytoscape}/LICENSE DESTINATION ${SKBUILD_METADATA_DIR}/licenses/libraries/cytoscape)
endif()
