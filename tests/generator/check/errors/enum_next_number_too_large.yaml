enums:
  Size:
    values: {huge: 2147483647, larger: }
