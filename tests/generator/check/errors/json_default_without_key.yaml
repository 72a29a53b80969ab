types:
  Layer: {json: {default: true}}
