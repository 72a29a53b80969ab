types:
  Parcel: {fields: {weight: int}}
  Gift: {extends: Parcel, immutable: true}
