callbacks:
  OnOpen: {}
types:
  Gift:
    immutable: true
    fields:
      inside: signal<OnOpen>
