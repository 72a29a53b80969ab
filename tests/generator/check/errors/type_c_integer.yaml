types:
  Node:
    fields:
      id: uint32_t
