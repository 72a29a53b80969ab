types:
  Count: int
  Name string
  Size: int
