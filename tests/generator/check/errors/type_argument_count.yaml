types:
  Node:
    fields:
      tags: map<string>
