/* Finding out whether a tool watches the program's memory, and telling it what is out of bounds. */
#include "port.h"

#ifndef __has_feature
#define __has_feature(feature) 0
#endif

#if defined(__SANITIZE_ADDRESS__) || __has_feature(address_sanitizer)
#include <sanitizer/asan_interface.h>

INTERNAL bool port_under_sanitizer(void) {
    return true;
}

static void sanitizer_mark(void *start, size_t size, bool is_forbidden) {
    (is_forbidden ? __asan_poison_memory_region : __asan_unpoison_memory_region)(start, size);
}
#elif defined(__ELF__) && defined(__unix__)
/* These exist if any part of the program was built with a sanitizer, even though this was not. */
/* NOLINTBEGIN(bugprone-reserved-identifier) */
__attribute__((__weak__)) void __asan_poison_memory_region(const volatile void *, size_t);
__attribute__((__weak__)) void __asan_unpoison_memory_region(const volatile void *, size_t);
__attribute__((__weak__)) void __hwasan_init(void);
__attribute__((__weak__)) void __lsan_do_leak_check(void);
__attribute__((__weak__)) void __msan_init(void);
/* NOLINTEND(bugprone-reserved-identifier) */

INTERNAL bool port_under_sanitizer(void) {
    return __asan_poison_memory_region || __hwasan_init || __lsan_do_leak_check || __msan_init;
}

static void sanitizer_mark(void *start, size_t size, bool is_forbidden) {
    if (__asan_poison_memory_region) {
        (is_forbidden ? __asan_poison_memory_region : __asan_unpoison_memory_region)(start, size);
    }
}
#else
INTERNAL bool port_under_sanitizer(void) {
    return false;
}

static void sanitizer_mark(void *start, size_t size, bool is_forbidden) {
    (void)start;
    (void)size;
    (void)is_forbidden;
}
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

/* Valgrind's other tools do not answer this request, so a profile shows the slabs at work. */
SELDOM INTERNAL bool port_under_memcheck(void) {
    char byte = 0;
    return VALGRIND_MAKE_MEM_DEFINED(&byte, sizeof byte) != 0;
}

SELDOM INTERNAL void port_forbid(void *start, size_t size) {
    sanitizer_mark(start, size, true);
    (void)VALGRIND_MAKE_MEM_NOACCESS(start, size);
}

SELDOM INTERNAL void port_allow(void *start, size_t size) {
    sanitizer_mark(start, size, false);
    (void)VALGRIND_MAKE_MEM_DEFINED(start, size);
}
