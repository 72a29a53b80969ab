/* Entropy and backtraces everywhere but on Windows, as far as the system has them. */

#if defined(__APPLE__) || defined(__ANDROID__) || defined(__NetBSD__)
/* iOS has no getentropy(), nor have Android before API 28 and NetBSD before 10. */
INTERNAL void port_random(uint64_t *words, size_t count) {
    arc4random_buf(words, count * sizeof *words);
}
#elif defined(__unix__) || defined(__wasi__)
#include <unistd.h>

INTERNAL void port_random(uint64_t *words, size_t count) {
    (void)!getentropy(words, count * sizeof *words);
}
#else
INTERNAL void port_random(uint64_t *words, size_t count) {
    (void)words;
    (void)count;
}
#endif

#if defined(__GLIBC__) || defined(__APPLE__)
#include <execinfo.h>

#if defined(__GLIBC__) && defined(__linux__) && !defined(REF__ONE_THREAD)
#include "glibc_backtrace.c" /* NOLINT(bugprone-suspicious-include) */
#else
INTERNAL int port_backtrace(void **frames, int capacity) {
    return backtrace(frames, capacity);
}
#endif

INTERNAL void port_print_frame(void *frame) {
    fflush(stderr);
    backtrace_symbols_fd(&frame, 1, fileno(stderr));
}
#else
INTERNAL int port_backtrace(void **frames, int capacity) {
    (void)frames;
    (void)capacity;
    return 0;
}

INTERNAL void port_print_frame(void *frame) {
    fprintf(stderr, "%p\n", frame);
}
#endif
