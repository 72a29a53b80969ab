types:
  Layer: {json: {number: true}}
