types:
  Timer: {}
