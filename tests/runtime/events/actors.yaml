imports: [listeners.yaml, probe.yaml]

types:
  Actor:
    fields:
      health: {type: int, default: 10}
      parts: list<Actor>
      hit: signal<OnHit>
      touched: signal<OnTouch>
      anything: signal<OnAnything>
      shouted: {type: signal<OnHit>, clone: share}
      whispered: {type: signal<OnHit>, clone: reset, readonly: true}
      on_death: optional<OnHit>
      handlers: map<string, OnHit>
      probe: optional<Probe>
  Lever: {extends: Button, fields: {door: optional<Actor>}}
  Trap: {fields: {spring: OnHit}}
  Reaction: {one_of: {call: OnHit, none: }}
