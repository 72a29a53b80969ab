/* A program that runs the scenario which $SCENARIO names. For programs of one source file. */
#ifndef SCENARIOS_H
#define SCENARIOS_H

#include "notes.h"
#include "ref_values.h"

#include <pthread.h>
#include <stdlib.h>
#include <string.h>

static void (*chosen)(void);

#define SCENARIO(name)                                                                             \
    static void name(void);                                                                        \
    __attribute__((constructor)) static void offer_##name(void) {                                  \
        const char *wanted = getenv("SCENARIO");                                                   \
        chosen = wanted && strcmp(wanted, #name) == 0 ? name : chosen;                             \
    }                                                                                              \
    static void name(void)

static inline void require(bool condition) {
    if (!condition) {
        exit(EXIT_FAILURE);
    }
}

/* The output shows how far the scenario got. */
#define MISTAKE(call)                                                                              \
    do {                                                                                           \
        puts("before");                                                                            \
        fflush(stdout);                                                                            \
        (void)(call);                                                                              \
        puts("after");                                                                             \
        fflush(stdout);                                                                            \
    } while (0)

static inline void *on_a_thread(void *(*work)(void *), void *argument) {
    pthread_t thread;
    void *result;
    require(pthread_create(&thread, NULL, work, argument) == 0);
    require(pthread_join(thread, &result) == 0);
    return result;
}

void note_touch_impl(Note *self) {
    (void)self;
}

Extent note_measure_impl(Note *self) {
    return (Extent){.right = note_get_stars(self)};
}

bool draft_on_init(Draft *self) {
    return draft_get_accepted(self);
}

bool draft_on_clone(Draft *copy, const Draft *source) {
    (void)source;
    return draft_get_accepted(copy);
}

/* A dying object is not yet a destroyed one. */
void draft_on_destroy(Draft *self) {
    ref_release(ref_retain(self));
    require(!ref_autorelease(self) && ref_id(self));
    ref_autorelease(ref_retain(draft_get_note(self)));
}

int main(void) {
    require(chosen != NULL);
    chosen();
    ref_shutdown();
    return 0;
}

#endif
