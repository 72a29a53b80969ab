externs:
  Name: {c: const char *const}
