types:
  Node:
    fields:
      name: const char *
