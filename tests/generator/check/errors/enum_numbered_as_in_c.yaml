enums:
  Mode: [points = 0, lines = 1]
