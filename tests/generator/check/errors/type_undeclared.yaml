types:
  Node:
    fields:
      image: Picture
