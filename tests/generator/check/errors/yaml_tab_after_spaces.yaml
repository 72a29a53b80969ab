types:
  Node:
    fields:
      a: int
    	b: int
