types:
  Node:
  Rock: {implements: [Node]}
