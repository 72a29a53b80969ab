json: {case: kebab}
