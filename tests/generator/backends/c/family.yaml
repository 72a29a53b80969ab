imports: [items.yaml]

externs:
  Cursor: {c: int *}

# Subclasses come before their parents, and the sizes leave padding for them to tread on.
types:
  Puppy:
    extends: Dog
    fields: {weeks: uint8, toys: list<string>}
    overrides: [speak]
  Dog:
    extends: Mammal
    fields: {tame: bool, owner: optional<string>, breed: string}
    methods:
      fetch: {params: {what: string}, returns: bool}
    overrides: [speak, legs]
  Mammal:
    extends: Animal
    abstract: true
    fields: {furry: {type: bool, default: true}}
  Animal:
    abstract: true
    fields: {name: string, friend: optional<Animal>, age: uint8}
    methods:
      speak: {}
      legs: {returns: int, abstract: true}
      choose: {params: {a: Animal, b: optional<Animal>}, returns: optional<Animal>}
  Beagle: {extends: Puppy, overrides: [legs, fetch, choose]}
  Bird: {extends: Animal, overrides: [legs]}
  Stone:
    wraps: int
    methods:
      weigh:
        params: {a: int8, b: double, c: Level, d: Padded, e: bytes, f: Cursor, g: optional<string>, h: Ref}
        returns: Padded
      label: {returns: string}
