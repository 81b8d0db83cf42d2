add_layer(config USES model)

file(GLOB profiles CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/profiles/*.toml)
embed_files(config built_in_profiles ${profiles})
