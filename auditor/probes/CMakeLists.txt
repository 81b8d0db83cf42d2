add_layer(probes USES graph LIBRARIES ${CMAKE_DL_LIBS})
