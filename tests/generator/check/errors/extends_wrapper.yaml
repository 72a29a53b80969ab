types:
  Count: int
  Total: {extends: Count}
