types:
  Node:
    methods:
      add: {params: {others: list<Node>}}
