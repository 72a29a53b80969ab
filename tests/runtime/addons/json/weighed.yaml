doc: What weigh.c reads.

types:
  Counts: map<string, int>
  Numbers: list<int>
  Names: list<string>
  Cell: {fields: {n: {type: int, default: 0}, cells: list<Cell>}}
  Sheet:
    abstract: true
    json: {tag_key: type}
  Table: {extends: Sheet, json: {tag: table}, fields: {rows: list<Numbers>, sheets: list<Sheet>}}
  Cells: list<Cell>
  Either: {one_of: {names: Names, numbers: Numbers, cells: Cells, more: Eithers}}
  Eithers: list<Either>
