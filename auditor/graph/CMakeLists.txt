find_package(Boost REQUIRED)
add_layer(graph USES config source code prose LIBRARIES Boost::headers)
