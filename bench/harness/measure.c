/* Turns a round into a time: the least of many samples, each a batch of rounds. */
#include "harness.h"

#include <math.h>
#include <pthread.h>
#include <stdio.h>
#include <time.h>

/* Reading a thread's CPU clock is a system call, which must be a negligible part of a sample. */
static const double SAMPLE_SECONDS = 0.001;

/* A machine's slow spells outlast a process, so many short searches beat a few long ones. */
enum { SEARCH_SAMPLES = 10 };
static const double SEARCH_SECONDS = 0.08;

/* Waking a thread is slower still, so samples on two threads are longer. */
enum { THREAD_SAMPLES = 10, THREAD_BATCH = 2000 };

static double now(clockid_t clock) {
    struct timespec time;
    clock_gettime(clock, &time);
    return (double)time.tv_sec + (double)time.tv_nsec * 1e-9;
}

/* Not inlined, so that callgrind can be told to count inside it alone. */
__attribute__((noinline)) static void run_rounds(Round *round, void *state, size_t count) {
    for (size_t i = 0; i < count; i++) {
        round(state);
    }
}

static double best_seconds(Round *round, void *state) {
    double best = INFINITY;
    double spent = 0;
    size_t batch = 1;
    int samples = 0;
    while (samples < SEARCH_SAMPLES && spent < SEARCH_SECONDS) {
        double start = now(CLOCK_THREAD_CPUTIME_ID);
        run_rounds(round, state, batch);
        double seconds = now(CLOCK_THREAD_CPUTIME_ID) - start;
        if (seconds < SAMPLE_SECONDS) {
            batch *= 2;
        } else {
            best = fmin(best, seconds / (double)batch);
            spent += seconds;
            samples++;
        }
    }
    return best;
}

void measure(Request request, Round *round, void *state) {
    if (request.rounds == 0) {
        printf("seconds %.6e\n", best_seconds(round, state));
        return;
    }
    /* These times let perf leave out the samples of the set-up. */
    double start = now(CLOCK_MONOTONIC);
    run_rounds(round, state, request.rounds);
    printf("start %.6f\nstop %.6f\n", start, now(CLOCK_MONOTONIC));
}

void measure_without_tidying(Request request, Round *round, Round *tidy, void *state) {
    size_t rounds = request.rounds ? request.rounds : SEARCH_SAMPLES;
    double best = INFINITY;
    double spent = 0;
    double first = now(CLOCK_MONOTONIC);
    for (size_t i = 0; i < rounds && (request.rounds || spent < SEARCH_SECONDS); i++) {
        double start = now(CLOCK_THREAD_CPUTIME_ID);
        run_rounds(round, state, 1);
        double seconds = now(CLOCK_THREAD_CPUTIME_ID) - start;
        best = fmin(best, seconds);
        spent += seconds;
        tidy(state);
    }
    if (request.rounds == 0) {
        printf("seconds %.6e\n", best);
    } else {
        /* Unlike callgrind, perf sees the tidying too. */
        printf("start %.6f\nstop %.6f\n", first, now(CLOCK_MONOTONIC));
    }
}

typedef struct {
    Round *round;
    void *state;
    pthread_barrier_t barrier;
} Race;

/* Both threads begin together, and the batch is over when the slower one is done. */
static void run_batch_in_step(Race *race) {
    pthread_barrier_wait(&race->barrier);
    run_rounds(race->round, race->state, THREAD_BATCH);
    pthread_barrier_wait(&race->barrier);
}

static void *run_second_thread(void *race) {
    for (int i = 0; i < THREAD_SAMPLES; i++) {
        run_batch_in_step(race);
    }
    return NULL;
}

/* Wall time, because CPU time would hide a thread that sleeps on a lock. */
void measure_on_two_threads(Round *round, void *state) {
    Race race = {.round = round, .state = state};
    pthread_barrier_init(&race.barrier, NULL, 2);
    pthread_t second;
    check(pthread_create(&second, NULL, run_second_thread, &race) == 0, "a thread starts");
    double best = INFINITY;
    for (int i = 0; i < THREAD_SAMPLES; i++) {
        double start = now(CLOCK_MONOTONIC);
        run_batch_in_step(&race);
        best = fmin(best, now(CLOCK_MONOTONIC) - start);
    }
    pthread_join(second, NULL);
    pthread_barrier_destroy(&race.barrier);
    printf("seconds %.6e\n", best / THREAD_BATCH);
}
