types:
  Node:
    fields:
      name: weak<string>
