/* Entropy and backtraces on Windows. */

#ifndef WIN32_LEAN_AND_MEAN
#define WIN32_LEAN_AND_MEAN
#endif
#ifndef NOGDI
#define NOGDI
#endif
#include <windows.h>

#ifdef __MINGW32__ /* it is declared only if a macro is set before <stdlib.h> */
int rand_s(unsigned *number);
#endif

INTERNAL void port_random(uint64_t *words, size_t count) {
    for (size_t i = 0; i < count; i++) {
        unsigned high, low;
        if (rand_s(&high) == 0 && rand_s(&low) == 0) {
            words[i] = (uint64_t)high << 32 | low;
        }
    }
}

INTERNAL int port_backtrace(void **frames, int capacity) {
    return CaptureStackBackTrace(0, (DWORD)capacity, frames, NULL);
}

INTERNAL void port_print_frame(void *frame) {
    MEMORY_BASIC_INFORMATION region;
    char path[MAX_PATH + 1] = "";
    if (VirtualQuery(frame, &region, sizeof region) &&
        GetModuleFileNameA(region.AllocationBase, path, MAX_PATH)) {
        fprintf(stderr, "%s(+0x%" PRIxPTR ")", path,
                (uintptr_t)frame - (uintptr_t)region.AllocationBase);
    }
    fprintf(stderr, "[0x%" PRIxPTR "]\n", (uintptr_t)frame);
}

/* For c_locale.h, which keeps windows.h out of the files that include it. */
void ref__locale_lock(bool take) {
    static SRWLOCK lock = SRWLOCK_INIT;
    (take ? AcquireSRWLockExclusive : ReleaseSRWLockExclusive)(&lock);
}
