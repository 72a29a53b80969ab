"""From checked shapes to the model: imports, types, inheritance and the rules."""
