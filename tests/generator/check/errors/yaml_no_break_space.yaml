prefix: Sc
types: {}
