imports: [nowhere/sounds.yaml]
types:
  Effect: Sound
