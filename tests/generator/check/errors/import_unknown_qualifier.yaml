imports: [parts/pictures.yaml]
types:
  Node:
    fields:
      image: photos.Image
