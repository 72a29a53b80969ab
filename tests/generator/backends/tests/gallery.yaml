doc: Every kind of field, with every policy, and no hooks.
imports: [gallery_parts.yaml]
prefix: Ga

enums:
  Only: [one]

structs:
  Mount: {fields: {size: Size, finishes: "array<Finish, 2>", lit: bool, class: double}}

externs:
  File: {c: "FILE *", include: <stdio.h>}
  Quotient: {c: div_t, include: <stdlib.h>}
  Moment: {c: time_t, include: <time.h>}
  Caption: {c: "char *", include: captions.h, copy: caption_copy, free: caption_free}
  Owned: {c: "char *", include: captions.h, free: caption_free}

types:
  Sizes: list<Size>
  Gilt: {extends: Frame, fields: {carats: {type: int8, default: 24}}}

  Values:
    fields:
      shown: {type: bool, default: true}
      lowest: int64
      highest: {type: uint64, readonly: true}
      ratio: {type: float, default: .nan, compare: false}
      title: {type: string, example: Nocturne}
      thumbnail: bytes
      only: {type: Only, default: one}
      mount: Mount
      year: {type: optional<int16>, default: 1900}
      note: optional<string>
      seal: optional<bytes>
      corners: {type: "array<Size, 4>", example: [{width: 1}, {width: 2}, {width: 3}, {}]}
      words: {type: list<string>, example: [oil, canvas]}
      blanks: {type: list<double>, example: []}
      finishes: set<Finish>
      prices: map<uint8, double>
      sizes: Sizes
      log: File
      quotient: optional<Quotient>
      bought: Moment
      caption: Caption

  Resets:
    fields:
      visits: {type: int, default: 3, clone: reset}
      dirty: {type: bool, default: false, clone: reset}
      cache: {type: string, default: "a\0b", clone: reset}
      size: {type: Size, default: {width: 2}, clone: reset}
      guess: {type: optional<int>, default: 4, clone: reset}
      zeroes: {type: "array<Size, 2>", clone: reset}
      steps: {type: list<int>, default: [1, 2], clone: reset}
      seen: {type: set<string>, clone: reset}
      preview: {type: optional<Sizes>, clone: reset}
      viewer: {type: weak<Ref>, clone: reset}
      owned: {type: optional<Owned>, clone: reset}

  Room:
    fields:
      frame: Frame
      licence: Licence
      next: optional<Room>
      anything: optional<Ref>
      annexes: {type: list<optional<Room>>, readonly: true}
      frames: set<Frame>
      by_name: map<string, Frame>
      loans: {type: list<Frame>, clone: share}
      parent: {type: weak<Room>, clone: detach}
      favourite: weak<Frame>
      original: {type: weak<Room>, clone: share}
      neighbours: map<Finish, weak<Room>>

  # A cycle that takes three types, and a diamond that takes two levels.
  Artist: {fields: {agent: optional<Agent>}}
  Agent: {fields: {dealer: Dealer}}
  Dealer: {fields: {artist: optional<Artist>}}
  Sale: {fields: {agent: Agent, dealer: Dealer}}
  # It leads to a cycle of one type, which cannot hold it.
  Tour: {fields: {first: Stop}}
  Stop: {fields: {next: optional<Stop>}}
