
types:
  Author:
    fields:
      name: string
