# The mistake is this file's name.
types:
  Text: string
