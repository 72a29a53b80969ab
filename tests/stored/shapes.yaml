doc: What only a graph can hold.

interfaces:
  Solid: {}

types:
  Part:
    fields:
      name: string
      next: optional<Part>
      parts: list<Part>
      group: set<Part>
      named: map<string, Part>
      target: weak<Part>
      fans: list<weak<Part>>
      values: list<optional<Ref>>
      orders: list<Order>
      spare: optional<Spare>
      solid: optional<Solid>
  Rock: {extends: Part, implements: [Solid], fields: {mass: double}}
  Spare: optional<int>
  Order: {one_of: {wait: , walk: int, jump: int, follow: Part}}
