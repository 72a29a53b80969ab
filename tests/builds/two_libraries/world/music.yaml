doc: The program names nothing in this module, but reads its tag.
imports: [game-assets.yaml]

types:
  Song: {extends: Sound}
