prefix: GL

types:
  Colour: string
