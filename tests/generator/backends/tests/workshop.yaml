doc: Types with hooks. workshop_hooks.c defines them.

externs:
  Buffer: {c: "unsigned char *"}

types:
  Tool: {fields: {name: string}}
  Saw: {extends: Tool, fields: {teeth: int}}

  Job:
    abstract: true
    fields:
      hours: int
      urgent: bool
      client: {type: string, example: ada@example.invalid}

  Repair:
    doc: Its clone hook makes the mistake that the environment asks for.
    extends: Job
    fields:
      cost: {type: double, compare: false}
      notes: list<string>
      tool: Tool
      spares: list<Tool>
      bench: {type: optional<Tool>, clone: share}
      last_used: {type: weak<Tool>, clone: detach}
      follow_up: optional<Repair>
    hooks: [init, clone]

  Drawer:
    fields:
      cabinet: {type: weak<Cabinet>, clone: reset}
      level: {type: int, default: 0, clone: reset}

  Cabinet:
    doc: Its hooks do what real ones do, and must all be allowed.
    fields:
      capacity: uint32
      drawers: list<Drawer>
      slot: {type: int, default: 0, readonly: true, clone: reset}
      weight: {type: int, default: -1, readonly: true}
      buffer: optional<Buffer>
      manual: {type: optional<Tool>, clone: share}
    hooks: [init, clone, destroy]

  Safe:
    doc: Its init hook wants a value that the schema does not give.
    fields: {code: string}
    hooks: [init]

  Vault: {fields: {safe: Safe}}
  Office: {fields: {safe: optional<Safe>, floor: int}}
