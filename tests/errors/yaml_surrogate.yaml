doc: "\ud83d"
