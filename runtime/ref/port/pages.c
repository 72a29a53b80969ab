/* Returning pages to the system. */
#include "port.h"

#if defined(_WIN32)
INTERNAL void port_discard(void *start, size_t size) {
    VirtualAlloc(start, size, MEM_RESET, PAGE_READWRITE);
}
#elif (defined(__unix__) || defined(__APPLE__)) && !defined(__wasm__)
#include <sys/mman.h>
#if defined(__aarch64__) && defined(__linux__)
#include <sys/auxv.h>
#endif

INTERNAL void port_discard(void *start, size_t size) {
#if defined(__aarch64__) && defined(__linux__)
    /* Discarding may clear the pages' memory tags, and then malloc's tagged pointer would fault. */
    const unsigned long has_memory_tags = 1UL << 18; /* HWCAP2_MTE */
    if ((uint64_t)(uintptr_t)start >> 56 && getauxval(AT_HWCAP2) & has_memory_tags) {
        return;
    }
#endif
#if defined(MADV_FREE_REUSABLE) /* on Apple's systems nothing else lowers a process's footprint */
    madvise(start, size, MADV_FREE_REUSABLE);
#elif defined(MADV_FREE) && !defined(__linux__) /* where MADV_DONTNEED keeps the contents */
    madvise(start, size, MADV_FREE);
#else
    madvise(start, size, MADV_DONTNEED);
#endif
}
#else
INTERNAL void port_discard(void *start, size_t size) {
    (void)start;
    (void)size;
}
#endif

INTERNAL void port_reuse(void *start, size_t size) {
#ifdef MADV_FREE_REUSE
    madvise(start, size, MADV_FREE_REUSE);
#else
    (void)start;
    (void)size;
#endif
}

#ifdef __GLIBC__
#include <malloc.h>

INTERNAL void port_trim_malloc(void) {
    malloc_trim(0);
}
#else
INTERNAL void port_trim_malloc(void) {}
#endif
