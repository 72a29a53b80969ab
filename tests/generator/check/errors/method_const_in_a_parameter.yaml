types:
  Node:
    methods:
      look: {params: {at: const Node}}
