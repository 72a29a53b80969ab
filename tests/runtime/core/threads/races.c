/* Threads that work on the same objects, or the same memory, at the same time. */
#include "workers.h"

#define OBJECTS 1000

static Job *jobs[OBJECTS];

/* Each job is shared, and has this many references. */
static void make_jobs(int references) {
    for (int i = 0; i < OBJECTS; i++) {
        jobs[i] = job_new(i);
        assert_true(job_set_text(jobs[i], LONG_TEXT) && ref_share(jobs[i]));
        for (int held = 1; held < references; held++) {
            ref_retain(jobs[i]);
        }
    }
}

/* Keeps the workers within a few objects of each other, without ordering their memory. */
static void keep_in_step(long *arrivals, int step) {
    if (step % 16 == 0) {
        TALLY(*arrivals, 1);
        while (TALLIED(*arrivals) < (long)(step / 16 + 1) * WORKERS) {
            sched_yield();
        }
    }
}

static void *create_at_once(void *arrivals) {
    keep_in_step(arrivals, 0);
    RefDictionary *dictionary = ref_dictionary_create();
    assert_true(ref_dictionary_put(dictionary, "key", REF(job_create(1))));
    assert_non_null(ref_dictionary_get(dictionary, "key"));
    return NULL;
}

static void test_threads_start_the_runtime_together(void **state) {
    (void)state;
    run_workers(create_at_once, &(long){0});
}

/* Without this, a clean run would say nothing about the slabs. */
static void test_the_slabs_are_on_unless_something_watches_memory(void **state) {
    (void)state;
    long calls = heap.calls;
    make_jobs(1);
    assert_int_equal(heap.calls - calls < OBJECTS / 20, getenv("EXPECT_SLABS") != NULL);
    for (int i = 0; i < OBJECTS; i++) {
        ref_release(jobs[i]);
    }
}

static void *read_and_release(void *arrivals) {
    for (int i = 0; i < OBJECTS; i++) {
        keep_in_step(arrivals, i);
        REF_POOL_SCOPE("job");
        assert_int_equal(job_get_number(ref_autorelease(ref_retain(jobs[i]))), i);
        ref_release(jobs[i]);
    }
    return NULL;
}

static void test_the_last_of_several_releases_destroys_once(void **state) {
    (void)state;
    make_jobs(WORKERS);
    run_workers(read_and_release, &(long){0});
    assert_int_equal(jobs_alive, 0);
}

static struct {
    long arrivals, workers;
    RefWeak weak[WORKERS][OBJECTS];
    Crew *crew;
} watching;

/* The workers take turns to be the one that releases. Whoever is last frees the block. */
static void *read_weakly(void *unused) {
    long worker = TALLY(watching.workers, 1) - 1;
    for (int i = 0; i < OBJECTS; i++) {
        keep_in_step(&watching.arrivals, i);
        RefWeak *weak = &watching.weak[worker][i];
        bool was_alive = true;
        for (int read = 0; read < 8; read++) {
            REF_POOL_SCOPE("read");
            bool through_a_field = i % 2 && read % 2;
            Job *job = through_a_field ? crew_observers_at(watching.crew, (size_t)i / 2)
                                       : job_cast(ref_weak_get(weak));
            if (read == 3 && i % WORKERS == worker) {
                assert_non_null(job);
                ref_release(job);
            }
            assert_true(!job || (was_alive && job_get_number(job) == i));
            was_alive = job != NULL;
        }
        ref_weak_clear(weak);
    }
    return unused;
}

static void test_weak_reads_race_the_last_release(void **state) {
    (void)state;
    make_jobs(1);
    watching.crew = crew_create(job_create(0));
    assert_true(ref_share(watching.crew));
    for (int i = 0; i < OBJECTS; i++) {
        assert_true(i % 2 == 0 || crew_observers_append(watching.crew, jobs[i]));
        for (int worker = 0; worker < WORKERS; worker++) {
            assert_true(ref_weak_set(&watching.weak[worker][i], jobs[i]));
        }
    }
    run_workers(read_weakly, NULL);
    assert_int_equal(jobs_alive, 1);
}

static struct {
    long arrivals;
    uint64_t ids[OBJECTS];
    long heard[OBJECTS];
} script;

static void hear_death(Ref *object, void *heard) {
    assert_int_equal(ref_id(object), TALLIED(script.ids[job_get_number(job_cast(object))]));
    ++*(long *)heard;
}

static void *name_and_watch(void *unused) {
    for (int i = 0; i < OBJECTS; i++) {
        keep_in_step(&script.arrivals, i);
        uint64_t id = ref_id(jobs[i]);
        uint64_t other = __atomic_exchange_n(&script.ids[i], id, __ATOMIC_RELAXED);
        assert_true(id && (!other || other == id));
        assert_true(ref_watch(jobs[i], hear_death, &script.heard[i]));
        assert_true(ref_watch(jobs[i], hear_death, &id));
        assert_true(ref_unwatch(jobs[i], hear_death, &id));
        ref_release(jobs[i]);
    }
    return unused;
}

static void test_all_threads_see_one_id_and_each_watcher_hears_once(void **state) {
    (void)state;
    make_jobs(WORKERS);
    run_workers(name_and_watch, NULL);
    for (int i = 0; i < OBJECTS; i++) {
        assert_int_equal(script.heard[i], WORKERS);
        for (int earlier = 0; earlier < i; earlier++) {
            assert_true(script.ids[earlier] != script.ids[i]);
        }
    }
}

static long cloning_arrivals;

static void *clone_and_compare(void *crew) {
    for (int i = 0; i < OBJECTS; i++) {
        keep_in_step(&cloning_arrivals, i);
        REF_POOL_SCOPE("clone");
        NightCrew *copy = night_crew_clone(crew);
        assert_true(ref_equal(copy, (NightCrew *)crew));
        assert_int_equal(ref_hash(copy), ref_hash((NightCrew *)crew));
        Job *observer = crew_observers_at(as_crew(copy), (size_t)i % 8);
        assert_true(!observer || job_get_number(observer) >= 0);
        if (i % 64 == 0 && i / 64 < 8) {
            ref_release(jobs[i / 64]);
        }
    }
    return NULL;
}

static void test_a_graph_is_cloned_while_its_weak_targets_die(void **state) {
    (void)state;
    NightCrew *crew = night_crew_create(job_create(0));
    assert_true(night_crew_set_lent(crew, REF(job_create(1))));
    assert_true(crew_by_name_put(as_crew(crew), LONG_TEXT, crew_get_leader(as_crew(crew))));
    for (int i = 0; i < 8; i++) {
        jobs[i] = job_new(i);
        assert_true(crew_observers_append(as_crew(crew), jobs[i]));
        for (int held = 1; held < WORKERS; held++) {
            ref_retain(jobs[i]);
        }
    }
    assert_true(ref_share(crew));
    run_workers(clone_and_compare, crew);
}

static pthread_mutex_t crew_lock = PTHREAD_MUTEX_INITIALIZER;

static void *swap_jobs_under_a_lock(void *crew) {
    for (int i = 0; i < OBJECTS; i++) {
        REF_POOL_SCOPE("swap");
        Job *ours = job_create(i);
        assert_true(job_set_next(ours, job_create(i)));
        pthread_mutex_lock(&crew_lock);
        Job *theirs = ref_retain(crew_by_shift_get(crew, i % 7));
        assert_true(crew_by_shift_put(crew, i % 7, ours));
        pthread_mutex_unlock(&crew_lock);
        assert_true(!theirs || job_get_number(job_get_next(theirs)) % 7 == i % 7);
        ref_release(theirs);
    }
    return NULL;
}

static void test_objects_stored_under_a_lock_are_released_outside_it(void **state) {
    (void)state;
    Crew *crew = crew_create(job_create(0));
    assert_true(ref_share(crew));
    run_workers(swap_jobs_under_a_lock, crew);
}

static RefInteger *numbers[WORKERS][OBJECTS];
static RefInteger *common[OBJECTS];

/* Objects with no hooks die in runs. These are broken up by others' objects and shared ones. */
static void *drain_a_mixed_pool(void *workers) {
    RefInteger **foreign = numbers[TALLY(*(long *)workers, 1) - 1];
    for (int i = 0; i < OBJECTS; i++) {
        for (int own = 0; own < i % 4; own++) {
            ref_integer_create(i);
        }
        assert_int_equal(ref_integer_get_value(ref_autorelease(foreign[i])), i);
        assert_int_equal(ref_integer_get_value(ref_autorelease(common[i])), i);
        if (i % 50 == 0) {
            ref_pool_clear(ref_pool_current());
            sched_yield();
        }
    }
    return NULL;
}

static void test_pools_hold_objects_of_several_threads(void **state) {
    (void)state;
    for (int i = 0; i < OBJECTS; i++) {
        assert_true(ref_share(common[i] = ref_integer_create(i)));
        for (size_t worker = 0; worker < WORKERS; worker++) {
            numbers[worker][i] = ref_integer_new(i);
            ref_retain(common[i]);
        }
    }
    ref_pool_clear(ref_pool_current());
    run_workers(drain_a_mixed_pool, &(long){0});
}

static RefString *mailboxes[64];

/* Each string is handed over whole, so it needs no ref_share(). */
static void *swap_strings(void *unused) {
    static long swaps;
    for (int i = 0; i < 200; i++) {
        long swap = TALLY(swaps, 1);
        RefString *ours = ref_string_new("");
        assert_true(ref_string_append_format(ours, "%*d", (int)(swap % 5 * 100), 7));
        RefString *theirs = __atomic_exchange_n(&mailboxes[swap % 64], ours, __ATOMIC_ACQ_REL);
        int64_t number = 7;
        assert_true(!theirs || (ref_string_to_integer(theirs, &number) && number == 7));
        ref_release(theirs);
        if (i % 16 == 0) {
            sched_yield();
        }
    }
    return unused;
}

static void *start_short_threads(void *unused) {
    for (int i = 0; i < 20; i++) {
        finish(start(swap_strings, NULL));
    }
    return unused;
}

static void test_blocks_are_freed_while_their_threads_come_and_go(void **state) {
    (void)state;
    run_workers(start_short_threads, NULL);
    for (size_t i = 0; i < 64; i++) {
        ref_release(mailboxes[i]);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        TEST(test_threads_start_the_runtime_together), /* first, while it has not started */
        TEST(test_the_slabs_are_on_unless_something_watches_memory),
        TEST(test_the_last_of_several_releases_destroys_once),
        TEST(test_weak_reads_race_the_last_release),
        TEST(test_all_threads_see_one_id_and_each_watcher_hears_once),
        TEST(test_a_graph_is_cloned_while_its_weak_targets_die),
        TEST(test_objects_stored_under_a_lock_are_released_outside_it),
        TEST(test_pools_hold_objects_of_several_threads),
        TEST(test_blocks_are_freed_while_their_threads_come_and_go),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
