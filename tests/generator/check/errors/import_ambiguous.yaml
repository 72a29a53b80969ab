imports: [parts/pictures.yaml, parts/disks.yaml]
types:
  Node:
    fields:
      image: Image
