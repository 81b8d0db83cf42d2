find_package(nlohmann_json REQUIRED)
add_layer(reports USES model LIBRARIES nlohmann_json::nlohmann_json)
