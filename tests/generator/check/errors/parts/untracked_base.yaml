types:
  Shape: {fields: {size: int}}
