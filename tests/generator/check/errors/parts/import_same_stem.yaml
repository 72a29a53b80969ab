doc: Its stem is that of the file that imports it.
