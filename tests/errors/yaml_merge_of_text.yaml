types:
  Node:
    fields:
      <<: common
