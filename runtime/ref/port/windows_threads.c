/* Windows' own threads, so that a program needs no threads library. */
#include "port.h"

static SRWLOCK locks[LOCK_COUNT]; /* zero is SRWLOCK_INIT */

INTERNAL void port_lock(Lock lock) {
    AcquireSRWLockExclusive(&locks[lock]);
}

INTERNAL void port_unlock(Lock lock) {
    ReleaseSRWLockExclusive(&locks[lock]);
}

INTERNAL void port_once(void (*start)(void)) {
    static INIT_ONCE once = INIT_ONCE_STATIC_INIT;
    BOOL is_first;
    if (InitOnceBeginInitialize(&once, 0, &is_first, NULL) && is_first) {
        start();
        InitOnceComplete(&once, 0, NULL);
    }
}

/*
 * Thread-local storage. GCC only emulates `__thread` here: it allocates on first use, and may have
 * freed the variables before a thread's pools are drained. The loader's own storage has neither
 * fault. It gives each thread a copy of the module's .tls section, which outlasts the callbacks.
 */

/* The place in a thread's environment block, in words, of the array of each module's copy. */
#define TEB_TLS_ARRAY 11

extern const IMAGE_TLS_DIRECTORY _tls_used;
extern ULONG _tls_index;

INTERNAL inline void *port_own_copy(const void *variable) {
    char ***environment;
#ifdef __x86_64__ /* NtCurrentTeb() draws a false -Warray-bounds from GCC 12 */
    __asm__("mov{q %%gs:0x30, %0| %0, qword ptr gs:[0x30]}" : "=r"(environment));
#else
    environment = (char ***)(void *)NtCurrentTeb();
#endif
    char *section = environment[TEB_TLS_ARRAY][_tls_index];
    return section + ((uintptr_t)variable - _tls_used.StartAddressOfRawData);
}

/* A thread's exit */

static void (*on_thread_exit)(void *value);
static PER_THREAD void *thread_value;

INTERNAL void port_start(void (*on_exit)(void *value)) {
    on_thread_exit = on_exit;
}

INTERNAL void *port_thread_value(void) {
    return OWN(thread_value);
}

INTERNAL bool port_set_thread_value(void *value) {
    OWN(thread_value) = value;
    return true;
}

static void NTAPI on_thread_event(void *module, DWORD event, void *reserved) {
    (void)module;
    (void)reserved;
    if (event == DLL_THREAD_DETACH && OWN(thread_value)) {
        on_thread_exit(OWN(thread_value));
    }
}

/* Callbacks run in the order of these names, and XLD frees the variables that hooks may use. */
__attribute__((__section__(".CRT$XLB"), __used__)) static const PIMAGE_TLS_CALLBACK tls_hook =
    on_thread_event;
