types:
  Gift:
    immutable: true
    fields:
      inside: int
  Voucher: {extends: Gift, immutable: false}
