types:
  Node:
    fields:
      - name: string
      - age: int
