types:
  Node:
    fields:
      red: {type: uint8, default: 256}
