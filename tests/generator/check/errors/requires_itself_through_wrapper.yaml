types:
  Node: {fields: {next: Link}}
  Link: Node
