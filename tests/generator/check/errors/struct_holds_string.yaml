structs:
  Label: {fields: {text: string}}
