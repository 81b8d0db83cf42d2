add_layer(model USES base)
