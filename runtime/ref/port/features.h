/* Asks the C library for POSIX under -std=c11. It comes before any system header. */
#ifndef _DEFAULT_SOURCE
#define _DEFAULT_SOURCE
#endif
