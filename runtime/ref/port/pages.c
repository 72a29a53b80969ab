/* Giving pages back to the system, and hiding memory from the program under a memory checker. */

#if defined(_WIN32)
INTERNAL void port_discard(void *start, size_t size) {
    VirtualAlloc(start, size, MEM_RESET, PAGE_READWRITE);
}
#elif (defined(__unix__) || defined(__APPLE__)) && !defined(__wasm__)
#include <sys/mman.h>

INTERNAL void port_discard(void *start, size_t size) {
#if defined(MADV_FREE) && !defined(__linux__) /* where MADV_DONTNEED keeps the contents */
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

#ifdef __GLIBC__
#include <malloc.h>

INTERNAL void port_trim_malloc(void) {
    malloc_trim(0);
}
#else
INTERNAL void port_trim_malloc(void) {}
#endif

#if defined(__linux__) && __has_include(<valgrind/memcheck.h>)
#include <valgrind/memcheck.h>
#endif
#if !defined(VALGRIND_MAKE_MEM_DEFINED) || defined(NVALGRIND)
#undef VALGRIND_MAKE_MEM_DEFINED
#undef VALGRIND_MAKE_MEM_NOACCESS
#define VALGRIND_MAKE_MEM_DEFINED(start, size) ((void)(start), (void)(size), 0)
#define VALGRIND_MAKE_MEM_NOACCESS(start, size) ((void)(start), (void)(size), 0)
#endif

#if UNDER_ADDRESS_SANITIZER
#include <sanitizer/asan_interface.h>
#else
#define ASAN_POISON_MEMORY_REGION(start, size) ((void)0)
#define ASAN_UNPOISON_MEMORY_REGION(start, size) ((void)0)
#endif

/* Valgrind's other tools do not answer this request, so a profile shows the slabs at work. */
INTERNAL bool port_under_memcheck(void) {
    char byte = 0;
    return VALGRIND_MAKE_MEM_DEFINED(&byte, sizeof byte) != 0;
}

INTERNAL void port_forbid(void *start, size_t size) {
    ASAN_POISON_MEMORY_REGION(start, size);
    (void)VALGRIND_MAKE_MEM_NOACCESS(start, size);
}

INTERNAL void port_allow(void *start, size_t size) {
    ASAN_UNPOISON_MEMORY_REGION(start, size);
    (void)VALGRIND_MAKE_MEM_DEFINED(start, size);
}
