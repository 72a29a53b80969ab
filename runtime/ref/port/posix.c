/* Entropy everywhere but on Windows, as far as the system has it. */
#include "port.h"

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
