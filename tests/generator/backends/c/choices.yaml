imports: [probe.yaml]

enums:
  Edge: {flags: true, values: [left, right, top]}
  Right:
    flags: true
    values: {read: 4, write: , all-of-it: {number: 0x80000000, text: "*", aliases: [root]}}
  Sign:
    values:
      plus: {text: "+", aliases: [add, "\"?\\"]}
      minus: {number: -5, text: "-"}
      times:
      blank: {text: ""}

structs:
  Slab: {fields: {cells: "array<double, 40>", edges: {type: Edge, default: [top]}}}

externs:
  Duplicate: {c: struct resource *, include: resource.h, copy: resource_copy, free: resource_free}
  Lone: {c: struct resource *, include: resource.h, free: resource_free}
  Address: {c: void *}
  Broad: {c: Wide, include: resource.h}
  Narrow: {c: char}

types:
  Any:
    one_of:
      number: int64
      other_number: int64
      truth: bool
      real: double
      sign: Sign
      edges: Edge
      slab: Slab
      text: string
      data: bytes
      probe: Probe
      kept: {type: Probe, clone: share}
      cached: {type: int, compare: false}
      many: Anys
      duplicate: Duplicate
      address: Address
      none:
      unknown:
  Anys: list<Any>
  Slot: {clonable: false, one_of: {lone: Lone, empty: }}
  Tiny: {one_of: {letter: Narrow, none: }}
  Roomy: {one_of: {broad: Broad, text: string}}
  Even: {one_of: {value: int}, hooks: [init]}
  Panel:
    fields:
      edges: {type: Edge, default: [left, top]}
      rights: {type: Right, default: all-of-it}
      maybe: optional<Edge>
      history: list<Edge>
      seen: set<Right>
      signs: map<Right, Sign>
      corners: array<Edge, 3>
