types:
  Term: {one_of: {negation: Negation}}
  Negation: {fields: {of: Term}}
