"""From YAML to checked shapes: the reader, the grammar and its JSON Schema."""
