types:
  Node:
    fields:
      label: RefStrng
