
structs:
  Span: {fields: {from: int, to: int}}

interfaces:
  Lockable:

callbacks:
  OnOpen: {params: {crate: Crate}}
  Weigh: {params: {span: Span, unit: string}, returns: double}
  OnShut:
  Make: {returns: optional<Crate>}

types:
  Crate:
    fields:
      span: {type: Span, default: {}}
      slots: {type: "array<Span, 2>", default: [{to: 2}, {to: 4}]}
      contents: list<Crate>
      lid: optional<Crate>
      opened: signal<OnOpen>
      on_shut: optional<OnShut>
  Chest: {extends: Crate, implements: [Lockable]}
  Parcel: {fields: {crate: Crate, span: Span}}
  Labels: {wraps: {type: list<string>, default: [a, b]}}
