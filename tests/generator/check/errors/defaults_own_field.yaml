types:
  Rock:
    fields: {speed: float}
    defaults: {speed: 0}
