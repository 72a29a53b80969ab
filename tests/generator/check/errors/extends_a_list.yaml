types:
  B: {}
  C: {}
  A: {extends: [B, C]}
