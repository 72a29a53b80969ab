/* Memory follows what is alive, however long the program runs. The argument divides the sizes. */
#include "workers.h"

/* A few of the blocks that slabs are cut from. The objects made here would fill hundreds. */
#define FLAT_BYTES (8L * 1024 * 1024)

static long object_count = 10000000;
static long thread_count = 10000;

static void assert_flat(const char *what) {
    printf("%s: at most %ld KiB\n", what, heap.peak_bytes / 1024);
    assert_true(heap.peak_bytes >= 1 && heap.peak_bytes <= FLAT_BYTES);
    heap.peak_bytes = 0;
}

#define BATCH 1000
#define BATCHES 8

static struct {
    Job *batches[BATCHES][BATCH];
    long produced, consumed; /* batches; atomic */
    bool shares;
} line;

static void wait_until(const long *counter, long least) {
    while (__atomic_load_n(counter, __ATOMIC_ACQUIRE) < least) {
        sched_yield();
    }
}

/* A shared job is also in the producer's pool, so either thread may be the one to destroy it. */
static void *produce(void *unused) {
    for (long batch = 0; batch < object_count / BATCH; batch++) {
        wait_until(&line.consumed, batch - BATCHES + 1);
        for (long i = 0; i < BATCH; i++) {
            Job *job = line.batches[batch % BATCHES][i] = job_new((batch * BATCH) + i);
            assert_true(i % 8 || job_set_text(job, LONG_TEXT));
            assert_true(!line.shares || (ref_share(job) && ref_autorelease(ref_retain(job))));
        }
        __atomic_store_n(&line.produced, batch + 1, __ATOMIC_RELEASE);
        if (line.shares) {
            ref_pool_clear(ref_pool_current());
        }
    }
    return unused;
}

static void pass_objects(bool shares) {
    line.produced = line.consumed = 0;
    line.shares = shares;
    pthread_t producer = start(produce, NULL);
    for (long batch = 0; batch < object_count / BATCH; batch++) {
        wait_until(&line.produced, batch + 1);
        for (long i = 0; i < BATCH; i++) {
            Job *job = line.batches[batch % BATCHES][i];
            assert_true(job_get_number(job) == (batch * BATCH) + i);
            ref_release(job);
        }
        __atomic_store_n(&line.consumed, batch + 1, __ATOMIC_RELEASE);
    }
    finish(producer);
}

static void test_a_producer_hands_objects_to_a_consumer(void **state) {
    (void)state;
    pass_objects(false);
    assert_flat("handed over");
}

static void test_a_producer_shares_objects_with_a_consumer(void **state) {
    (void)state;
    pass_objects(true);
    assert_flat("shared");
}

static void *make_jobs_and_keep_one(void *unused) {
    (void)unused;
    ref_pool_push("left open");
    for (int i = 0; i < 50; i++) {
        assert_true(job_set_text(job_create(i), LONG_TEXT));
    }
    return job_new(7);
}

/* With no `survivors`, each thread's last job is released as soon as the thread has gone. */
static void run_short_threads(RefArray *survivors) {
    pthread_t threads[WORKERS];
    for (long i = 0; i < thread_count + WORKERS; i++) {
        if (i >= WORKERS) {
            Job *job = finish(threads[i % WORKERS]);
            assert_true(!survivors || ref_array_append(survivors, REF(job)));
            ref_release(job);
        }
        if (i < thread_count) {
            threads[i % WORKERS] = start(make_jobs_and_keep_one, NULL);
        }
    }
}

static void test_short_threads_leave_nothing(void **state) {
    (void)state;
    run_short_threads(NULL);
    assert_flat("short threads");
}

static void test_the_survivors_of_short_threads_are_packed_together(void **state) {
    (void)state;
    run_short_threads(ref_array_create());
    assert_int_equal(jobs_alive, thread_count);
    assert_flat("short threads with survivors");
}

int main(int argc, char **argv) {
    long divisor = argc > 1 ? atol(argv[1]) : 1;
    object_count /= divisor;
    thread_count /= divisor;
    const struct CMUnitTest tests[] = {
        TEST(test_a_producer_hands_objects_to_a_consumer),
        TEST(test_a_producer_shares_objects_with_a_consumer),
        TEST(test_short_threads_leave_nothing),
        TEST(test_the_survivors_of_short_threads_are_packed_together),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
