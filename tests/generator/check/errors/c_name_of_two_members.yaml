structs:
  Cell: {fields: {class: int, class_: int}}
