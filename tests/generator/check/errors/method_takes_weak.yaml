types:
  Node:
    methods:
      follow: {params: {other: weak<Node>}}
