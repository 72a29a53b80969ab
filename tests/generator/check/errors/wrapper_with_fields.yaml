types:
  Count: {wraps: int, fields: {unit: string}}
