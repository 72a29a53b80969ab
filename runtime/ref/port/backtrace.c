/* Backtraces, as far as the system has them. */
#include "port.h"

#if defined(__GLIBC__) || defined(__APPLE__)
#include <execinfo.h>
#endif

#if defined(__GLIBC__) && defined(__linux__) && !defined(REF__ONE_THREAD)
#include "glibc_backtrace.c" /* NOLINT(bugprone-suspicious-include) */
#else
INTERNAL int port_backtrace(void **frames, int capacity) {
#if defined(_WIN32)
    return CaptureStackBackTrace(0, (DWORD)capacity, frames, NULL);
#elif defined(__GLIBC__) || defined(__APPLE__)
    return backtrace(frames, capacity);
#else
    (void)frames;
    (void)capacity;
    return 0;
#endif
}

INTERNAL void port_free_backtrace_cache(void) {}
#endif

INTERNAL void port_print_frame(void *frame) {
#if defined(_WIN32)
    MEMORY_BASIC_INFORMATION region;
    char path[MAX_PATH + 1] = "";
    if (VirtualQuery(frame, &region, sizeof region) &&
        GetModuleFileNameA(region.AllocationBase, path, MAX_PATH)) {
        fprintf(stderr, "%s(+0x%" PRIxPTR ")", path,
                (uintptr_t)frame - (uintptr_t)region.AllocationBase);
    }
    fprintf(stderr, "[0x%" PRIxPTR "]\n", (uintptr_t)frame);
#elif defined(__GLIBC__) || defined(__APPLE__)
    fflush(stderr);
    backtrace_symbols_fd(&frame, 1, fileno(stderr));
#else
    fprintf(stderr, "%p\n", frame);
#endif
}
