enums:
  Mode: {values: {all: 0xFFFFFFFF}}
