interfaces:
  Solid:
    radius: {returns: float}
