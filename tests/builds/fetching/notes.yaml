types:
  Note:
    fields:
      text: string
