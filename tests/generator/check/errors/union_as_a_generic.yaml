types:
  Node:
    fields:
      id: union<int64, string>
