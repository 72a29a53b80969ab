types:
  Node:
    fields:
      target: {type: weak<Node>, clone: link}
