tracked: true
types:
  Shape: {fields: {size: int}}
