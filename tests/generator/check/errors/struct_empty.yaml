structs:
  Vec0: {fields: {}}
