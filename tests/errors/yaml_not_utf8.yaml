# café au lait
types: {}
