doc: Arithmetic expressions, and an editor that can undo changes to one.

enums:
  Operator:
    values: {add: {text: "+"}, subtract: {text: "-"}, multiply: {text: "*"}, divide: {text: "/"}}

types:
  Expr: {abstract: true}

  Number:
    extends: Expr
    fields: {value: double}

  Variable:
    extends: Expr
    fields: {name: string}

  Binary:
    extends: Expr
    fields: {op: Operator, left: Expr, right: Expr}

  Editor:
    fields:
      current: Expr
      history: {type: list<Expr>, doc: "Earlier versions, oldest first."}
