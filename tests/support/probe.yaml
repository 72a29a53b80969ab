externs:
  Action: {c: ProbeAction, include: probe_action.h}

types:
  Probe:
    doc: Notes its name as it dies, and then runs its action.
    fields:
      name: string
      next: optional<Probe>
      action: optional<Action>
    hooks: [clone, destroy]
