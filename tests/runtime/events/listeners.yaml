doc: Callbacks, in a file with a prefix and no implicit upcasts.
upcasts: explicit
prefix: Ev
imports: [probe.yaml]

structs:
  Extent: {fields: {width: int, height: int}}

callbacks:
  OnTick:
  OnHit: {params: {damage: int}}
  OnTouch: {params: {by: Ref, tool: optional<Probe>}}
  Namer: {returns: string}
  Finder: {returns: optional<Ref>}
  Measure:
    doc: Its parameters are named like those that generated code adds.
    params: {self: bool, context: string, function: bytes, target: Extent, value: double}
    returns: Extent
  OnAnything: {params: {self: int, value: Ref, object: string, signal: Extent}}

types:
  Button: {fields: {clicked: signal<OnTick>}}
