/* WASI has no folder for temporary files, so the tests' are in the current one. */
#pragma clang system_header
#include_next <stdio.h>

FILE *temporary_file(void);
#define tmpfile temporary_file
