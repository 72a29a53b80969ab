types:
  Node:
    fields:
      a: &a {type: int}
      b:
        <<: *a
        <<: *a
