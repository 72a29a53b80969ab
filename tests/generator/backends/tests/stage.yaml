doc: Interfaces, callbacks, signals, unions and flags, for the generated tests.
imports: [stage_parts.yaml]

types:
  Pebble: {extends: Rock, defaults: {route: [2, 3], level: 4}, deprecated: use Rock}
  Wall: {clonable: false, implements: [Solid]}
  Negation: {fields: {operand: Expression}}
  Expression:
    one_of:
      negation: Negation
      op: Op
      at: Spot
      data: bytes
      id: {type: Id, deprecated: ""}
      body: {type: Solid, clone: share}
      handler: OnHit
      nothing:
  Stage:
    implements: [Solid]
    fields:
      choose: Choose
      sides: Side
      by_op: map<Op, Spot>
      bodies: list<Solid>
      nearest: weak<Solid>
      handlers: map<string, OnHit>
      formulas: list<Expression>
      shared_handler: {type: optional<OnHit>, clone: share}
      logged: {type: signal<OnHit>, clone: share}
      ticked: {type: signal<OnHit>, clone: reset}
      secret: {type: signal<OnHit>, readonly: true}
