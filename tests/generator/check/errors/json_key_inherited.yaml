json: {case: camel}
types:
  Node: {fields: {z_order: int}}
  Sprite: {extends: Node, fields: {depth: {type: int, json: {key: zOrder}}}}
