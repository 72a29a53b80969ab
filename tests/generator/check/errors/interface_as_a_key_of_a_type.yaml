types:
  Solid: {interface: true}
