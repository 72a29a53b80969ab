types:
  Node:
    fields:
      colour:
        type: string
        default: #ff0000
