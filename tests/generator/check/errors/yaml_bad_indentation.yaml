types:
    Count: int
  Name: string
