add_layer(rules USES graph)
file(GLOB pages CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/docs/rules/*.md)
embed_files(rules rule_pages ${pages})
