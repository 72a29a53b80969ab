types:
  Node:
    fields:
      on_hit: callback<int>
