interfaces:
  Solid:
    fields: {radius: float}
