add_layer(code USES base LIBRARIES grammars)
