# Imported by world.yaml.
enums:
  Metal: [iron, gold]

interfaces:
  Solid:
    methods:
      radius: {returns: float, const: true}

types:
  Gear:
    fields:
      metal: {type: Metal, default: iron}
      teeth: {type: int, default: 8}
