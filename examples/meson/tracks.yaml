
types:
  Track:
    fields:
      title: string
      seconds: uint32
