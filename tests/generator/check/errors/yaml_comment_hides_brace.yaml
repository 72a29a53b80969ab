types:
  Style:
    fields:
      colour: {type: string, default: #fff}
