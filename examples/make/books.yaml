imports: [people.yaml]

types:
  Book:
    fields:
      title: string
      author: {type: Author, clone: link}
