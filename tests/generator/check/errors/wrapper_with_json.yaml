types:
  Count: {wraps: int, json: {tag_key: type}}
