types: &all
  Node: *all
