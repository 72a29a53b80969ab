imports: [drawing.yaml]

types:
  Ring: {extends: Circle, overrides: [area, describe]}
