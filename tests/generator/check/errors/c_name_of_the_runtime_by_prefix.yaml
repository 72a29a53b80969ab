prefix: Re
types:
  fPool: int
