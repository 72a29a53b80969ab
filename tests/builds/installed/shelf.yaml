types: {Book: {fields: {title: string}}}
