types:
  Count: {wraps: int, abstract: true}
