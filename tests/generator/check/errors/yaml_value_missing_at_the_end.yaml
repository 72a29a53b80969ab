types:
  Style:
    fields:
      colour: {type:
