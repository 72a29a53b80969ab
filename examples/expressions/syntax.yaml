doc: Arithmetic expressions. They never change, so many versions can share their parts.

enums:
  Operator:
    values: {add: {text: "+"}, subtract: {text: "-"}, multiply: {text: "*"}, divide: {text: "/"}}

types:
  Expr: {abstract: true, immutable: true}
  Number: {extends: Expr, fields: {value: double}}
  Variable: {extends: Expr, fields: {name: string}}
  Binary: {extends: Expr, fields: {op: Operator, left: Expr, right: Expr}}

  Versions: list<Expr>
