doc: The plain types that the other schemas store.

enums:
  Level: {values: {zero: 0, one: -1, two: -2}}

structs:
  Rgb: {fields: {red: uint8, green: uint8, blue: uint8}}
  Padded: {fields: {flag: bool, number: double, parts: "array<int16, 3>"}}
