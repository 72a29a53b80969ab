interfaces:
  Named:
    methods:
      class: {returns: string}
