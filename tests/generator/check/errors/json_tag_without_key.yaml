types:
  Node:
    json: {tag: node}
