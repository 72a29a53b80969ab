imports: [game-assets.yaml]

types:
  Actor:
    fields:
      image: Image
