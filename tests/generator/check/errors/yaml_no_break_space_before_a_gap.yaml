doc: A scene.

# The types.
types:
  Count: int
