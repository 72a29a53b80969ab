doc: Every kind of type and field, for the checks.

externs:
  Label: {c: char *, include: kinds_label.h, copy: label_copy, free: label_free}

interfaces:
  Named: {methods: {initial: {returns: int, const: true}}}
  Solid: {methods: {radius: {returns: float}, bump: {params: {force: int}}}}

callbacks:
  OnHit: {params: {part: Part}}

types:
  Part: {fields: {size: {type: int, default: 0}}}
  Box: Part
  Choice: {one_of: {part: Part, other: Part, number: int, text: string, label: Label, none: }}
  Whole:
    implements: [Named, Solid]
    fields:
      required: Part
      single: optional<Part>
      common: {type: optional<Part>, clone: share}
      any: optional<Ref>
      solid: optional<Solid>
      seen: weak<Part>
      parts: list<Part>
      numbers: list<int>
      members: set<Part>
      by_name: map<string, Part>
      choice: optional<Choice>
      hit: signal<OnHit>
      on_hit: optional<OnHit>
      number: {type: int, default: 0}
      maybe: optional<int>
      pair: {type: "array<int, 2>", default: [0, 0]}
      text: {type: string, default: ""}
      remark: optional<string>
      data: optional<bytes>
      label: optional<Label>
    methods:
      bump: {params: {force: int}}
