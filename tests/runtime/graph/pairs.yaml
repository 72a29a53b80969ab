enums:
  Suit: [clubs, hearts]

structs:
  Spot: {fields: {x: double, flags: "array<bool, 2>"}}
  Extent: {fields: {width: float, height: int16}}

externs:
  Stream: {c: FILE *, include: <stdio.h>}

types:
  Pair:
    fields:
      left: optional<Ref>
      right: optional<Ref>
  Triple:
    extends: Pair
    fields:
      rest: list<optional<Ref>>
      by_name: map<string, Ref>
      members: set<Ref>
      kept: {type: optional<Ref>, clone: share, compare: false}
      owner: weak<Ref>
      seen: list<weak<Ref>>
  Tally: {fields: {order: list<int>, seen: set<int>}}
  Card:
    fields:
      suit: {type: Suit, default: hearts}
      lowest: {type: int64, default: -9223372036854775808}
      highest: {type: uint64, default: 0xFFFFFFFFFFFFFFFF}
      small: {type: int8, default: -1}
      spot: {type: Spot, default: {x: 1234.5, flags: [true, false]}}
      absent: optional<int>
      names: {type: list<string>, default: [a, b]}
      scores: map<Suit, float>
      log: optional<Stream>
  Lineup: {extends: Pair, fields: {rest: list<Ref>}}
  Sample:
    doc: Has every form of value that a class's `compared` list can name.
    extends: Pair
    fields:
      flag: {type: bool, default: false}
      wide: {type: int64, default: 0}
      real: {type: double, default: 0}
      extent: {type: Extent, default: {width: 0, height: 0}}
      label: {type: string, default: ""}
      counts: list<int16>
      others: list<Ref>
      absent: optional<int>
      ignored: {type: int, default: 0, compare: false}
