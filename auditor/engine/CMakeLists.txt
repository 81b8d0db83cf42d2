add_layer(engine USES rules probes)
