doc: "a */ b /* c ??/"

enums:
  Answer: [YES, NO, on, off, null, 2d, image/png, '"%s"', "??/", "*/x", "é", "a\nb"]

structs:
  Cell:
    fields: {x: int, y: int, class: int, errno: int, linux: int, not: int, stdin: int, self: int, time: int}

types:
  Nothing:
  HTTPServer:
    abstract: true
    fields:
      {class: int, int: int, int_: int, errno: int, linux: int, assert: int, major: int, self: int,
       create: int, clone: int, on: int, no: int, null: int, default: int, ref: int, size: int,
       object: int, value: int, filled: string, arg_self: int, NULL: int, __x: int, Nothing: int,
       nothing_create: int, ref__base: int, size_t: int, has_size: bool}
    methods:
      handle:
        params: {new: int, this: int, self: int, stdin: int, object: int, arg_new: int}
        abstract: true
  Server2D: {extends: HTTPServer, overrides: [handle]}
  Twins:
    doc: "ends in a backslash \\"
    fields:
      x: optional<int>
      has_x: optional<string>
      m_x: optional<Nothing>
      X: list<int>
      switch: map<int, int>
      cell: optional<Cell>
  Literals:
    fields:
      escapes: {type: string, default: "??= ??/ ???' \"q\" \\ \\n \t \r\n %s %n {{ x }} /* */ //"}
      digits: {type: string, default: "\x01a \x017 éa1 \x7f0 \u2028 😀"}
      nuls: {type: string, default: "\0001\0"}
      backslash: {type: optional<string>, default: "\\"}
      words: {type: list<string>, default: [NO, null, 1.10, ~, "??/", 0x10]}
      version: {type: string, default: 1.10}
      answer: {type: Answer, default: null}
