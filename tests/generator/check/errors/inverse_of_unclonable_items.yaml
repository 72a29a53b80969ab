types:
  Desk: {fields: {windows: list<Window>}}
  Window:
    clonable: false
    fields:
      desk: {type: weak<Desk>, inverse: windows}
