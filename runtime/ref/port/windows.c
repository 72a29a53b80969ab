/*
 * Windows, for MinGW: platform.c's functions, and the little of POSIX threads that the other parts
 * use, so that a program needs no threads library.
 */

#ifndef WIN32_LEAN_AND_MEAN
#define WIN32_LEAN_AND_MEAN
#endif
#ifndef NOGDI
#define NOGDI
#endif
#include <windows.h>

int rand_s(unsigned *number); /* declared only if a macro is set before <stdlib.h> */

static void platform_random(uint64_t *words, size_t count) {
    for (size_t i = 0; i < count; i++) {
        unsigned high, low;
        if (rand_s(&high) == 0 && rand_s(&low) == 0) {
            words[i] = (uint64_t)high << 32 | low;
        }
    }
}

static int platform_backtrace(void **frames, int capacity) {
    return CaptureStackBackTrace(0, (DWORD)capacity, frames, NULL);
}

static void platform_print_frame(void *frame) {
    MEMORY_BASIC_INFORMATION region;
    char path[MAX_PATH + 1] = "";
    if (VirtualQuery(frame, &region, sizeof region) &&
        GetModuleFileNameA(region.AllocationBase, path, MAX_PATH)) {
        fprintf(stderr, "%s(+0x%" PRIxPTR ")", path,
                (uintptr_t)frame - (uintptr_t)region.AllocationBase);
    }
    fprintf(stderr, "[0x%" PRIxPTR "]\n", (uintptr_t)frame);
}

/*
 * Thread-local storage. GCC only emulates `__thread` here: it allocates on first use, and may have
 * freed the variables before a thread's pools are drained. The loader's own storage has neither
 * fault. It gives each thread a copy of the module's .tls section, which outlasts the callbacks.
 */

#define PER_THREAD __attribute__((__section__(".tls$REF"), __used__))

/* The place in a thread's environment block, in words, of the array of each module's copy. */
#define TEB_TLS_ARRAY 11

extern const IMAGE_TLS_DIRECTORY _tls_used;
extern ULONG _tls_index;

/* This thread's copy of a PER_THREAD variable. */
static inline void *own_copy(const void *variable) {
    char ***environment;
#ifdef __x86_64__ /* NtCurrentTeb() draws a false -Warray-bounds from GCC 12 */
    __asm__("mov{q %%gs:0x30, %0| %0, qword ptr gs:[0x30]}" : "=r"(environment));
#else
    environment = (char ***)(void *)NtCurrentTeb();
#endif
    char *section = environment[TEB_TLS_ARRAY][_tls_index];
    return section + ((uintptr_t)variable - _tls_used.StartAddressOfRawData);
}

/* Locks */

#define pthread_mutex_t SRWLOCK
#define PTHREAD_MUTEX_INITIALIZER SRWLOCK_INIT
#define pthread_mutex_lock AcquireSRWLockExclusive
#define pthread_mutex_unlock ReleaseSRWLockExclusive

#define pthread_once_t INIT_ONCE
#define PTHREAD_ONCE_INIT INIT_ONCE_STATIC_INIT

static void pthread_once(INIT_ONCE *once, void (*start)(void)) {
    BOOL is_first;
    if (InitOnceBeginInitialize(once, 0, &is_first, NULL) && is_first) {
        start();
        InitOnceComplete(once, 0, NULL);
    }
}

/* For values/c_locale.h, which keeps windows.h out of the files that include it. */
void ref__locale_lock(bool take) {
    static SRWLOCK lock = SRWLOCK_INIT;
    (take ? AcquireSRWLockExclusive : ReleaseSRWLockExclusive)(&lock);
}

/* A thread's exit. The runtime has one key, and a key is its destructor. */

typedef void (*pthread_key_t)(void *value);

typedef struct Farewell {
    pthread_key_t destructor;
    void *value;
} Farewell;

static PER_THREAD Farewell farewell;

static int pthread_key_create(pthread_key_t *key, void (*destructor)(void *value)) {
    *key = destructor;
    return 0;
}

static int pthread_setspecific(pthread_key_t key, void *value) {
    Farewell *own = own_copy(&farewell);
    own->destructor = key;
    own->value = value;
    return 0;
}

static void NTAPI on_thread_event(void *module, DWORD event, void *reserved) {
    (void)module;
    (void)reserved;
    const Farewell *own = own_copy(&farewell);
    if (event == DLL_THREAD_DETACH && own->value) {
        own->destructor(own->value);
    }
}

/* Callbacks run in the order of these names, and XLD frees the variables that hooks may use. */
__attribute__((__section__(".CRT$XLB"), __used__)) static const PIMAGE_TLS_CALLBACK callback =
    on_thread_event;
