add_layer(config USES model)
