types:
  Count: integer
