doc: What gallery.yaml imports.
prefix: Gp

enums:
  Finish: {values: {matt: 0, gloss: 4, satin: -1}}

structs:
  Size: {fields: {width: uint16, height: uint16}}

types:
  Frame:
    abstract: true
    fields:
      finish: Finish
      maker: {type: optional<RefString>, clone: share}
      hook: {type: weak<Ref>, clone: detach}
  Oak: {extends: Frame, fields: {rings: uint8}}
  Licence: {clonable: false, fields: {text: string}}
