callbacks:
  Finder: {returns: weak<Ref>}
