/* Chooses the files that answer port.h. */
#include "port.h"

/* NOLINTBEGIN(bugprone-suspicious-include) */
#ifdef _WIN32
#include "windows.c"
#else
#include "posix.c"
#endif

#include "pages.c"
#include "sanitizers.c"

#if defined(REF__ONE_THREAD)
#include "no_threads.c"
#elif defined(_WIN32)
#include "windows_threads.c"
#else
#include "posix_threads.c"
#endif

#ifndef REF_NO_DEBUG
#include "backtrace.c"
#if defined(__GLIBC__) && defined(__linux__)
#include "glibc_symbols.c"
#else
#include "no_symbols.c"
#endif
#endif
/* NOLINTEND(bugprone-suspicious-include) */
