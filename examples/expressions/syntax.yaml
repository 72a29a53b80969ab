doc: Arithmetic expressions, and an editor that can undo changes to one.
upcasts: implicit

enums:
  Operator:
    values: {add: {text: "+"}, subtract: {text: "-"}, multiply: {text: "*"}, divide: {text: "/"}}

types:
  Expr:
    doc: |
      A node of a syntax tree. A pass changes the tree in place, and gives the node that takes this
      one's place, which the caller does not own. It gives NULL if memory runs out.
    abstract: true
    methods:
      fold:
        doc: Works out what is constant.
        returns: Expr
      substitute:
        doc: Puts a clone of the value wherever the named variable stands.
        params: {name: string, value: Expr}
        returns: Expr

  Number:
    extends: Expr
    fields: {value: double}

  Variable:
    extends: Expr
    fields: {name: string}
    overrides: [substitute]

  Binary:
    extends: Expr
    fields: {op: Operator, left: Expr, right: Expr}
    overrides: [fold, substitute]

  Editor:
    fields:
      current: Expr
      history: {type: list<Expr>, doc: "Earlier versions, oldest first."}
