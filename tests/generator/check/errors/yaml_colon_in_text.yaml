doc: Note: this is text
