enums:
  Mode: {values: {points: 0, dots: 0}}
