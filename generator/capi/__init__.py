"""The C API of a schema, as data: every name, type and signature that users see."""
