enums:
  Mode: {points: 0}
