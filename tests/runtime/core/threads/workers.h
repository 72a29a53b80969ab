/*
 * What the thread tests have in common. For programs of one source file.
 * Tallies are relaxed atomics, which order nothing and so hide no race from ThreadSanitizer.
 */
#ifndef WORKERS_H
#define WORKERS_H

#include "jobs.h"
#include "ref_values.h"

#include <malloc.h>
#include <pthread.h>
#include <sched.h>
#include <setjmp.h>
#include <stdarg.h>
#include <stdlib.h>
#include <string.h>

#include <cmocka.h>

#define WORKERS 4
#define LONG_TEXT "text that is too long to be stored inline"

#define TALLY(counter, change) __atomic_add_fetch(&(counter), (change), __ATOMIC_RELAXED)
#define TALLIED(counter) __atomic_load_n(&(counter), __ATOMIC_RELAXED)

/* The runtime's use of malloc. The linker's --wrap sends its calls here. */
static struct { long calls, bytes, peak_bytes; } heap;

#ifdef _WIN32
#define malloc_usable_size(block) ((block) ? _msize(block) : 0)

/* MinGW's start-up code is linked in, and so its copy of the arguments has been counted. */
__attribute__((constructor)) static void forget_start_up(void) {
    heap.bytes = 0;
}
#endif

/* NOLINTBEGIN(bugprone-reserved-identifier) */
void *__real_realloc(void *block, size_t size);
void __real_free(void *block);

void *__wrap_realloc(void *block, size_t size) {
    long before = (long)malloc_usable_size(block);
    void *resized = __real_realloc(block, size);
    long bytes = TALLY(heap.bytes, (long)malloc_usable_size(resized) - before);
    if (bytes > TALLIED(heap.peak_bytes)) {
        __atomic_store_n(&heap.peak_bytes, bytes, __ATOMIC_RELAXED);
    }
    TALLY(heap.calls, 1);
    return resized;
}

void *__wrap_malloc(size_t size) {
    return __wrap_realloc(NULL, size);
}

void __wrap_free(void *block) {
    TALLY(heap.bytes, -(long)malloc_usable_size(block));
    __real_free(block);
}
/* NOLINTEND(bugprone-reserved-identifier) */

static long jobs_alive;
static _Thread_local long jobs_destroyed_here;
static void (*on_job_destroyed)(Job *);

bool job_on_init(Job *self) {
    (void)self;
    TALLY(jobs_alive, 1);
    return true;
}

bool job_on_clone(Job *copy, const Job *source) {
    (void)source;
    return job_on_init(copy);
}

/* Writes to the object, so that any thread still reading it is a race. */
void job_on_destroy(Job *self) {
    if (on_job_destroyed) {
        on_job_destroyed(self);
    }
    job_set_number(self, -1);
    jobs_destroyed_here++;
    TALLY(jobs_alive, -1);
}

static inline pthread_t start(void *(*work)(void *), void *argument) {
    pthread_t thread;
    assert_int_equal(pthread_create(&thread, NULL, work, argument), 0);
    return thread;
}

static inline void *finish(pthread_t thread) {
    void *result;
    assert_int_equal(pthread_join(thread, &result), 0);
    return result;
}

static inline void run_workers(void *(*work)(void *), void *argument) {
    pthread_t threads[WORKERS];
    for (size_t i = 0; i < WORKERS; i++) {
        threads[i] = start(work, argument);
    }
    for (size_t i = 0; i < WORKERS; i++) {
        finish(threads[i]);
    }
}

static inline int leaves_nothing(void **state) {
    (void)state;
    ref_shutdown();
    on_job_destroyed = NULL;
    assert_int_equal(jobs_alive, 0);
    assert_int_equal(heap.bytes, 0);
    return 0;
}

#define TEST(name) cmocka_unit_test_teardown(name, leaves_nothing)

#endif
