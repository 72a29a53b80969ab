/* Everything that differs between systems. */

#ifdef _WIN32
#include "windows.c" /* NOLINT(bugprone-suspicious-include) */
#else
#include <pthread.h>
#ifdef __APPLE__
#include <sys/random.h>
#else
#include <unistd.h>
#endif

#define PER_THREAD REF__THREAD_LOCAL

/* On failure the words stay as they were. */
static void platform_random(uint64_t *words, size_t count) {
    (void)!getentropy(words, count * sizeof *words);
}

#if defined(__GLIBC__) || defined(__APPLE__)
#include <execinfo.h>

static int platform_backtrace(void **frames, int capacity) {
    return backtrace(frames, capacity);
}

static void platform_print_frame(void *frame) {
    fflush(stderr);
    backtrace_symbols_fd(&frame, 1, fileno(stderr));
}
#else
static int platform_backtrace(void **frames, int capacity) {
    (void)frames;
    (void)capacity;
    return 0;
}

static void platform_print_frame(void *frame) {
    fprintf(stderr, "%p\n", frame);
}
#endif
#endif /* not Windows */

#ifndef __has_feature
#define __has_feature(feature) 0
#endif

#if defined(__SANITIZE_ADDRESS__) || __has_feature(address_sanitizer)
#include <sanitizer/asan_interface.h>
#define UNDER_ADDRESS_SANITIZER true
#else
#define UNDER_ADDRESS_SANITIZER false
#define ASAN_POISON_MEMORY_REGION(start, size) ((void)(start), (void)(size))
#define ASAN_UNPOISON_MEMORY_REGION(start, size) ((void)(start), (void)(size))
#endif
