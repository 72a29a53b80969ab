types:
  Node:
    abstract: maybe
