upcasts: implicit

types:
  Author:
    fields:
      name: string
