/* What stays resident once a burst is over. For Linux, with the slabs on. */
#define _DEFAULT_SOURCE
#include "testing.h"

#include <malloc.h>
#include <pthread.h>
#include <unistd.h>

enum { THREADS = 24, JOB_SIZE = 20000 };

static long resident_kib(void) {
    char text[128] = "";
    FILE *file = fopen("/proc/self/statm", "r");
    assert_non_null(fgets(text, sizeof text, file));
    fclose(file);
    return strtol(strchr(text, ' '), NULL, 10) * (sysconf(_SC_PAGESIZE) / 1024);
}

static pthread_barrier_t together;

static RefString *text_of_some_size(int i) {
    RefString *text = ref_string_new("");
    ref_string_set_value_n(text, memset((char[512]){0}, 'x', 512), (size_t)i * 37 % 489);
    return text;
}

static void job_in_a_pool(void) {
    REF_POOL_SCOPE("job");
    for (int i = 0; i < JOB_SIZE; i++) {
        ref_autorelease(text_of_some_size(i));
    }
    pthread_barrier_wait(&together);
}

static void job_with_no_pool(void) {
    RefArray *texts = ref_array_new();
    for (int i = 0; i < JOB_SIZE; i++) {
        RefString *text = text_of_some_size(i);
        ref_array_append(texts, REF(text));
        ref_release(text);
    }
    pthread_barrier_wait(&together);
    ref_release(texts);
}

static const struct Job {
    const char *name;
    void (*run)(void);
} jobs[] = {{"in_a_pool", job_in_a_pool}, {"with_no_pool", job_with_no_pool}};

static void *work_then_idle(void *unused) {
    ((const struct Job *)test_case)->run();
    pthread_barrier_wait(&together);
    pthread_barrier_wait(&together);
    return unused;
}

TEST_EACH(idle_threads_keep_little, jobs) {
    pthread_t threads[THREADS];
    malloc_trim(0);
    long before = resident_kib();
    pthread_barrier_init(&together, NULL, THREADS + 1);
    for (int i = 0; i < THREADS; i++) {
        assert_int_equal(pthread_create(&threads[i], NULL, work_then_idle, NULL), 0);
    }
    pthread_barrier_wait(&together);
    pthread_barrier_wait(&together);
    malloc_trim(0);
    long each = (resident_kib() - before) / THREADS;
    pthread_barrier_wait(&together);
    for (int i = 0; i < THREADS; i++) {
        pthread_join(threads[i], NULL);
    }
    pthread_barrier_destroy(&together);
    assert_true(each < 1200); /* a slab of each size would be 2,800 */
}

TEST(trimming_leaves_only_the_slabs_of_the_survivors) {
    RefArray *survivors = ref_array_new();
    ref_trim();
    long before = resident_kib();
    for (int i = 0; i < 2000000; i++) {
        RefInteger *number = ref_integer_create(i);
        assert_true(i % 40000 || ref_array_append(survivors, REF(number)));
    }
    end_frame();
    ref_trim();
    assert_true(resident_kib() - before < (50 * 64) + 1024);
    for (size_t i = 0; i < 50; i++) {
        RefInteger *number = ref_integer_cast(ref_array_at(survivors, i));
        assert_int_equal(ref_integer_get_value(number), i * 40000);
    }
    ref_release(survivors);
}

static void trim(Probe *self) {
    (void)self;
    ref_trim();
}

TEST(trimming_changes_no_pool_even_during_a_clear) {
    dying_does(probe_create("last"), trim);
    RefPool pool = ref_pool_push("empty");
    ref_trim();
    assert_string_equal(ref_pool_name(pool), "empty");
    dying_does(probe_create("first"), trim);
    ref_trim();
    assert_int_equal(ref_pool_count(pool), 1);
    ref_pool_pop(pool);
    end_frame();
    assert_notes("first last");
}
