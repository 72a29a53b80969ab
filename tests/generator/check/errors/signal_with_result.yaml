callbacks:
  Filter: {returns: bool}
types:
  Node:
    fields:
      asked: signal<Filter>
