doc: Generated apart from plugin.yaml, so nothing stops it from taking one of the same tags.
imports: [kinds.yaml]

types:
  Meteor: {extends: Shape, json: {tag: taken}}
