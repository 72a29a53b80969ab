types:
  class: {}
