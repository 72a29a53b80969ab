enums:
  Kind: {values: [other, file], json: {fallback: others}}
