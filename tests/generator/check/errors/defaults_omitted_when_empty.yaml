types:
  Node:
    fields:
      tags: {type: list<int>, default: [], json: {omit_empty: true}}
  Rock:
    extends: Node
    defaults: {tags: [1]}
