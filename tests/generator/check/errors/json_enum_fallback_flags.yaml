enums:
  Side: {flags: true, values: [left, other], json: {fallback: other}}
