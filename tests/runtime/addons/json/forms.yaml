doc: Unions, flags, aliases, the kinds of tag, and what only a graph can hold.
imports: [kinds.yaml]

enums:
  Side: {flags: true, values: {left: {aliases: [port]}, right: {}, top: {}}}
  Mask: {flags: true, values: [read, write], json: {number: true}}
  Sign: {values: {plus: {text: "+", aliases: [add]}, other: {}}, json: {fallback: other}}
  Code: {values: {other: 0, file: 1}, json: {number: true, fallback: other}}
  Pace: {values: {fast: 3, slow: 4}}

structs:
  Spot: {fields: {x: int, y: int, z: {type: int, default: 9}}, json: {array: true}}
  Inner: {fields: {width: {type: int, default: 7}, pace: Pace}}
  Outer: {fields: {x: int, inner: {type: Inner, json: {skip: true}}}}

interfaces:
  Solid: {}

callbacks:
  OnHit: {}

types:
  Sides: Side
  Masks: Mask
  Signs: set<Sign>
  Codes: list<Code>
  Spots: list<Spot>
  OneOuter: Outer
  Item:
    fields:
      title: {type: string, json: {aliases: [name, label]}}
      parts: {type: list<int>, json: {required: true}}
      answer: optional<Answer>
      a_key_that_is_too_long_for_the_quick_path: optional<int>

  Point: {fields: {x: int}}
  Pair: {fields: {x: int, y: {type: int, default: 0}, next: optional<Point>}}
  Answer:
    one_of:
      none:
      small: int8
      whole: int64
      real: double
      blend: Blend
      text: string
      point: Point
      pair: Pair
      spot: Spot
      many: Answers
  Answers: list<Answer>
  Twin: {one_of: {first: int, second: int, handle: Text}}
  Fork: {one_of: {left: Left, right: Right}}
  Left: {fields: {next: optional<Fork>, left: int}}
  Right: {fields: {next: optional<Fork>, right: int}}
  Pick: {one_of: {both: Both, node: Lone}}
  Both: {fields: {a: Node, b: Node}}
  Lone: {fields: {a: Node}}

  Layer: {abstract: true, json: {tag_key: ty, number: true}}
  Plain: {extends: Layer, json: {default: true}}
  Drawn: {extends: Layer, json: {tag: 4, aliases: [40]}}
  Hidden: {extends: Layer, json: {tag: -1}}
  Unknown:
    extends: Layer
    json: {fallback: true}
    fields: {rest: {type: "map<string, Ref>", json: {rest: true}}}
  Layers: list<Layer>
  Message: {abstract: true, json: {tag_key: type}}
  Request: {extends: Message, abstract: true, json: {tag: request, tag_key: command}}
  Reply: {extends: Message, json: {tag: reply, aliases: [response], tag_key: command}}
  NextRequest: {extends: Request, json: {tag: next}}
  OddRequest:
    extends: Request
    json: {fallback: true}
    fields: {rest: {type: "map<string, Ref>", json: {rest: true}}}
  NextReply: {extends: Reply, json: {tag: next}}
  Dollar: {json: {tag_key: $type}, fields: {id: {type: optional<int>, json: {key: $id}}}}

  Part:
    fields:
      next: optional<Part>
      parts: {type: list<Part>, json: {omit_empty: true}}
      group: {type: set<Part>, json: {omit_empty: true}}
      named: {type: "map<string, Part>", json: {omit_empty: true}}
      target: weak<Part>
      fans: list<weak<Part>>
      data: optional<Ref>
      maybes: {type: list<optional<Ref>>, json: {omit_empty: true}}
      maybe: optional<MaybeInt>
      solid: optional<Solid>
      hit: signal<OnHit>
  Rock: {extends: Part, implements: [Solid], json: {aliases: [Stone]}}
  Socket: {clonable: false}
  Ship: {extends: Part, hooks: [init, load, clone, destroy], fields: {name: string}}
  Fans: list<weak<Part>>
  Armed: {fields: {on_hit: OnHit}}
  Loose:
    fields:
      owner: weak<Loose>
      rest: {type: "map<string, Ref>", json: {rest: true}}
  Nulls:
    fields:
      any: {type: optional<Ref>, json: {null: true}}
      answers: list<optional<Answer>>
      maybe: optional<MaybeInt>

  # A case that takes any nested text, one that fails at its bottom, and one that ignores it.
  Mail: {one_of: {chain: Chain, answer: MailAnswer, other: Ref}}
  Chain: {fields: {to: optional<Chain>}}
  MailAnswer: {fields: {to: Mail}}
  Expr: {one_of: {name: Point, call: Application}}
  Application: {fields: {callee: Expr, arguments: list<Expr>}}

  Money: {immutable: true, fields: {cents: int}}
  Purse: {immutable: true, fields: {coins: set<Money>}}
  Prices: "map<Money, string>"
  Till:
    fields:
      counts: {type: "map<Money, int>", json: {omit_empty: true}}
      purses: {type: "map<Purse, weak<Till>>", json: {omit_empty: true}}
      all: {type: list<Purse>, json: {omit_empty: true}}
  Branch:
    fields:
      chosen: optional<Branch>
      twigs: {type: list<Branch>, json: {omit_empty: true}}
      parent: {type: weak<Branch>, inverse: twigs}
