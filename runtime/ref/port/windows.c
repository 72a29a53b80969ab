/* Windows' headers, its entropy and a lock for its locale. */
#include "port.h"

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

/* For c_locale.h, which keeps windows.h out of the files that include it. */
void ref__locale_lock(bool take) {
    static SRWLOCK lock = SRWLOCK_INIT;
    (take ? AcquireSRWLockExclusive : ReleaseSRWLockExclusive)(&lock);
}
