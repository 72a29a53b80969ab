imports: [parts/gallery.yaml]
types:
  Node:
    fields:
      image: Image
