enums:
  Blend: ["a\0"]
