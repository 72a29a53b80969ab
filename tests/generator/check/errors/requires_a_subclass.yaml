types:
  Node: {abstract: true, fields: {owner: Group}}
  Group: {extends: Node}
