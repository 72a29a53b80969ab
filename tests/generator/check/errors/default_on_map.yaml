types:
  Node:
    fields:
      tags: {type: map<string, int>, default: {}}
