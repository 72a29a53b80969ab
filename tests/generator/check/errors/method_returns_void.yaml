types:
  Node:
    methods:
      draw: {returns: void}
