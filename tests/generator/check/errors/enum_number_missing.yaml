enums:
  Mode: {values: {points: 0, lines}}
