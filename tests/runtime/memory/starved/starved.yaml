doc: Everything that allocates, for the tests that make allocation fail.

externs:
  Blob: {c: "struct blob *", include: starved_blob.h, copy: blob_copy, free: blob_free}

types:
  Catalog: {clonable: false, hooks: [init, destroy]}
  Part:
    hooks: [init, clone, destroy]
    fields:
      name: string
      motto: {type: string, default: a default that is too long to be stored inline}
      cache: {type: list<string>, default: [short, an element that is too long to be inline], clone: reset}
      note: optional<string>
      data: optional<bytes>
      blob: optional<Blob>
      next: optional<Part>
      owner: weak<Part>
      catalog: optional<Catalog>
      numbers: list<int32>
      words: list<string>
      parts: list<Part>
      lent: {type: list<Part>, clone: share}
      observers: {type: list<weak<Part>>, clone: detach}
      labels: set<string>
      group: set<Part>
      glossary: map<string, string>
      by_name: map<string, Part>
      by_number: map<int32, weak<Part>>
  Machine:
    extends: Part
    hooks: [init, clone, destroy]
    fields:
      firmware: bytes
      program: Blob
      engine: Part
  Link:
    fields:
      next: optional<Link>
      back: weak<Link>
      label: {type: string, default: a label that is too long to be stored inline}
