upcasts: true
