/* What a thread owns, and what happens to it when the thread ends. */
#include "workers.h"

static void *leave_pools_open(void *exits_early) {
    job_create(1);
    ref_pool_push("outer");
    job_create(2);
    ref_pool_push("inner");
    job_create(3);
    if (exits_early) {
        pthread_exit(NULL);
    }
    return NULL;
}

static int64_t death_order;

static void record_death(Job *job) {
    death_order = (death_order * 10) + job_get_number(job);
}

static void test_an_exit_drains_every_pool_newest_first(void **state) {
    on_job_destroyed = record_death;
    finish(start(leave_pools_open, NULL));
    finish(start(leave_pools_open, (void *)state));
    assert_int_equal(death_order, 321321);
    assert_int_equal(jobs_alive, 0);
}

static void leave_more_behind(Job *job) {
    if (job_get_number(job) > 0) {
        ref_pool_push("left open by a hook");
        assert_non_null(job_create(job_get_number(job) - 1));
    }
}

static void test_an_exit_drains_what_hooks_add_meanwhile(void **state) {
    (void)state;
    on_job_destroyed = leave_more_behind;
    finish(start(leave_pools_open, NULL));
    assert_int_equal(jobs_alive, 0);
}

static pthread_key_t late_key;

static void use_the_runtime_late(void *job) {
    assert_non_null(job_create(4));
    assert_non_null(ref_autorelease((Job *)job));
}

static void *keep_a_job_in_a_key(void *unused) {
    job_create(1);
    pthread_setspecific(late_key, job_new(2));
    return unused;
}

static void test_a_destructor_that_runs_after_the_drain_may_use_the_runtime(void **state) {
    (void)state;
    job_create(0); /* so the runtime's key is the older one, whose destructor comes first */
    assert_int_equal(pthread_key_create(&late_key, use_the_runtime_late), 0);
    finish(start(keep_a_job_in_a_key, NULL));
    assert_int_equal(jobs_alive, 1);
    pthread_key_delete(late_key);
}

#define KEPT 3000

static void *make_jobs_and_keep_some(void *unused) {
    (void)unused;
    RefArray *kept = ref_array_new();
    for (int i = 0; i < 2 * KEPT; i++) {
        Job *job = job_create(i);
        assert_true(job_set_text(job, &LONG_TEXT[i % 30]));
        assert_true(i % 2 || ref_array_append(kept, REF(job)));
    }
    return kept;
}

static void *check_and_release(void *kept) {
    for (size_t i = 0; i < KEPT; i++) {
        Job *job = job_cast(ref_array_at(kept, i));
        assert_int_equal(job_get_number(job), 2 * i);
        assert_string_equal(job_get_text(job), &LONG_TEXT[2 * i % 30]);
        assert_true(job_set_text(job, "another " LONG_TEXT));
    }
    ref_release((RefArray *)kept);
    assert_int_equal(jobs_destroyed_here, KEPT);
    return NULL;
}

static void test_objects_outlive_their_thread(void **state) {
    (void)state;
    RefArray *first = finish(start(make_jobs_and_keep_some, NULL));
    RefArray *second = finish(start(make_jobs_and_keep_some, NULL)); /* in the gaps of the first */
    assert_int_equal(jobs_alive, 2 * KEPT);
    pthread_t other = start(check_and_release, first);
    finish(start(check_and_release, second));
    finish(other);
    assert_int_equal(jobs_alive, 0);
}

static void *release(void *object) {
    ref_release((Ref *)object);
    return NULL;
}

static void test_a_thread_that_only_releases_needs_no_memory(void **state) {
    (void)state;
    RefArray *kept = make_jobs_and_keep_some(NULL);
    ref_pool_clear(ref_pool_current());
    long calls = heap.calls;
    finish(start(release, kept));
    assert_int_equal(heap.calls, calls);
}

static void *meddle_with_a_pool(void *argument) {
    RefPool theirs = *(RefPool *)argument;
    assert_int_equal(ref_last_error(), REF_ERROR_NONE);
    assert_string_equal(ref_pool_name(ref_pool_current()), "default");
    RefPool ours = ref_pool_push("ours");
    job_create(2);
    assert_null(ref_pool_name(theirs));
    ref_pool_pop(theirs);
    assert_int_equal(ref_pool_count(ours), 1);
    return NULL;
}

static void test_pools_and_errors_belong_to_one_thread(void **state) {
    (void)state;
    RefPool pool = ref_pool_push("main");
    job_create(1);
    assert_null(ref_string_create(NULL));
    finish(start(meddle_with_a_pool, &pool));
    assert_int_equal(ref_pool_count(pool), 1);
    assert_int_equal(ref_last_error(), REF_ERROR_ARGUMENT);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        TEST(test_an_exit_drains_every_pool_newest_first),
        TEST(test_an_exit_drains_what_hooks_add_meanwhile),
        TEST(test_a_destructor_that_runs_after_the_drain_may_use_the_runtime),
        TEST(test_objects_outlive_their_thread),
        TEST(test_a_thread_that_only_releases_needs_no_memory),
        TEST(test_pools_and_errors_belong_to_one_thread),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
