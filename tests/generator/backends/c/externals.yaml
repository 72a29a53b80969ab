externs:
  Copied: {c: struct resource *, include: resource.h, copy: resource_copy, free: resource_free}
  Unique: {c: struct resource *, include: resource.h, free: resource_free}
  Interned: {c: const char *, include: resource.h, copy: label_intern}
  Borrowed: {c: void *}
  Wide: {c: Wide, include: resource.h}
  Callback: {c: Callback, include: resource.h}
  Letter: {c: char}
  Offset: {c: ptrdiff_t, include: <stddef.h>}

types:
  Owner:
    fields:
      first: Copied
      name: string
      second: optional<Copied>
      unique: {type: optional<Unique>, clone: reset}
      scratch: {type: optional<Copied>, clone: reset}
      label: optional<Interned>
      next: optional<Owner>
  SubOwner: {extends: Owner}
  Device: {clonable: false, fields: {handle: optional<Unique>}}
  Bits:
    fields:
      pointer: Borrowed
      offset: Offset
      wide: Wide
      spare_pointer: optional<Borrowed>
      spare_wide: optional<Wide>
      spare_offset: optional<Offset>
      spare_letter: optional<Letter>
      callback: optional<Callback>
  NestingBits: {extends: Bits, fields: {child: optional<Ref>}}
