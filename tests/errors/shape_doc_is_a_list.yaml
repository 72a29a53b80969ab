types:
  Node:
    doc: [deprecated]
