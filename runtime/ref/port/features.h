/* Asks the C library for more than C11. It comes before any system header. */
#ifndef _DEFAULT_SOURCE
#define _DEFAULT_SOURCE
#endif

#if defined(_MSC_VER) && !defined(_CRT_RAND_S)
#define _CRT_RAND_S /* NOLINT(bugprone-reserved-identifier) */
#endif

/* Microsoft's headers call standard functions such as getenv() deprecated. */
#if defined(_MSC_VER) && !defined(_CRT_SECURE_NO_WARNINGS)
#define _CRT_SECURE_NO_WARNINGS /* NOLINT(bugprone-reserved-identifier) */
#endif
