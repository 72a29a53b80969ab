doc: The game's own types. rules.lua says what happens to them.
imports: [engine.yaml]
tracked: true # as the types that they extend are

enums:
  Keys: {flags: true, values: [left, right, fire]}

interfaces:
  Solid:
    doc: What a rock can run into.
    methods:
      distance: {params: {point: Vec2}, returns: float, const: true}

callbacks:
  OnHurt: {params: {share: float}, doc: Told what share of its health a body has left.}
  OnTick:
  OnTouch: {params: {rock: Rock, other: Solid}}

types:
  Body:
    extends: Sprite
    fields:
      health: int
      gauge: {type: Sprite, clone: link, doc: The child that shows the damage.}
      damage: {type: int, default: 0}
      hurt: signal<OnHurt>
    methods:
      hit: {returns: bool, doc: True if that was the end of it.}
    hooks: [init, load]

  Rock: {extends: Body}
  Ship: {extends: Body, implements: [Solid]}
  Shot: {extends: Sprite, implements: [Solid]}
  Ground: {extends: Sprite, implements: [Solid]}

  Game:
    doc: Everything that is saved.
    fields:
      seed: uint32
      stage: Node
      ship: {type: weak<Ship>, doc: The one on the stage that the player steers.}
      prefabs: map<string, Node>
      frame: {type: int, default: 0}
      score: {type: int, default: 0}
      keys: {type: Keys, default: []}
      ticked: signal<OnTick>
      touched: signal<OnTouch>
    methods:
      random: {params: {low: int, high: int}, returns: int}
      tick: {doc: Plays one frame.}
