enums:
  Size:
    values: {medium: 1, small: 0, large: }
