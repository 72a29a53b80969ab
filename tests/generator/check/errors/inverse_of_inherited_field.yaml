types:
  Node:
    fields:
      children: list<Node>
      parent: {type: weak<Group>, inverse: children}
  Group: {extends: Node}
