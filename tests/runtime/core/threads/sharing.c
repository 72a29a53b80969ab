/* What ref_share() reaches, then and later. */
#include "workers.h"

/* A weak read puts only a shared object in the pool. */
static bool is_shared(Ref *object) {
    REF_POOL_SCOPE("probe");
    RefWeak weak = {0};
    assert_true(ref_weak_set(&weak, object));
    assert_ptr_equal(ref_weak_get(&weak), object);
    ref_weak_clear(&weak);
    return ref_pool_contains(ref_pool_current(), object);
}

/* It leads to a second job strongly, and that one to a third weakly. */
typedef struct Trio {
    Job *jobs[3];
} Trio;

static Trio trio_create(void) {
    Trio trio = {{job_create(0), job_create(1), job_create(2)}};
    assert_true(job_set_next(trio.jobs[0], trio.jobs[1]));
    assert_true(job_set_owner(trio.jobs[1], trio.jobs[2]));
    return trio;
}

static size_t trio_shared(Trio trio) {
    size_t shared = 0;
    for (size_t i = 0; i < 3; i++) {
        shared += is_shared(REF(trio.jobs[i]));
    }
    return shared;
}

static void *trio_count_up_and_down(void *argument) {
    const Trio *trio = argument;
    REF_POOL_SCOPE("counting");
    for (size_t i = 0; i < 90; i++) {
        ref_release(ref_retain(trio->jobs[i % 3]));
        ref_autorelease(ref_retain(trio->jobs[i % 3]));
    }
    return NULL;
}

#define STORES 16

static bool store(size_t way, NightCrew *night, Job *job) {
    Crew *crew = as_crew(night);
    switch (way) {
    case 0:
        return crew_set_leader(crew, job);
    case 1:
        return crew_set_deputy(crew, job);
    case 2:
        return crew_set_patron(crew, job);
    case 3:
        return crew_queue_append(crew, job);
    case 4:
        return crew_queue_insert(crew, 0, job);
    case 5:
        return crew_queue_append(crew, job_create(9)) && crew_queue_set(crew, 0, job);
    case 6:
        return crew_slots_append(crew, NULL) && crew_slots_set(crew, 0, job);
    case 7:
        return crew_observers_append(crew, job);
    case 8:
        return crew_observers_append(crew, NULL) && crew_observers_set(crew, 0, job);
    case 9:
        return crew_members_add(crew, job);
    case 10:
        return crew_by_name_put(crew, "key", job);
    case 11:
        return crew_by_name_put(crew, "key", job_create(9)) && crew_by_name_put(crew, "key", job);
    case 12:
        return crew_by_shift_put(crew, 1, NULL) && crew_by_shift_put(crew, 1, job);
    case 13:
        return crew_by_number_put(crew, 1, job);
    case 14:
        return night_crew_set_lent(night, REF(job));
    default: {
        RefArray *array = ref_array_create();
        return night_crew_set_lent(night, REF(array)) && ref_array_append(array, REF(job));
    }
    }
}

static void test_sharing_goes_through_every_kind_of_field(void **state) {
    (void)state;
    for (size_t way = 0; way < STORES; way++) {
        NightCrew *crew = night_crew_create(job_create(9));
        Trio trio = trio_create();
        assert_true(store(way, crew, trio.jobs[0]));
        assert_int_equal(trio_shared(trio), 0);
        assert_true(ref_share(crew));
        assert_int_equal(trio_shared(trio), 3);
    }
}

static void test_whatever_is_stored_later_is_shared(void **state) {
    (void)state;
    for (size_t way = 0; way < STORES; way++) {
        NightCrew *crew = night_crew_create(job_create(9));
        Trio trio = trio_create();
        assert_true(ref_share(crew) && store(way, crew, trio.jobs[0]));
        assert_int_equal(trio_shared(trio), 3);
        uint32_t count = ref_count(trio.jobs[0]);
        run_workers(trio_count_up_and_down, &trio);
        assert_int_equal(ref_count(trio.jobs[0]), count);
        assert_int_equal(ref_count(trio.jobs[1]), 2);
        assert_int_equal(ref_count(trio.jobs[2]), 1);
    }
}

static void test_sharing_is_for_good_and_does_not_reach_holders(void **state) {
    (void)state;
    Trio trio = trio_create();
    assert_true(ref_share(trio.jobs[1]) && ref_share(trio.jobs[1]));
    assert_true(job_set_owner(trio.jobs[1], NULL));
    assert_false(is_shared(REF(trio.jobs[0])));
    assert_int_equal(trio_shared(trio), 2);
    assert_int_equal(ref_count(trio.jobs[1]), 2);
}

static void test_a_clone_is_not_shared(void **state) {
    (void)state;
    NightCrew *crew = night_crew_create(job_create(1));
    assert_true(night_crew_set_lent(crew, REF(job_create(2))) && ref_share(crew));
    NightCrew *copy = night_crew_clone(crew);
    assert_false(is_shared(REF(copy)));
    assert_false(is_shared(REF(crew_get_leader(as_crew(copy)))));
    assert_true(is_shared(night_crew_get_lent(copy)));
}

static void test_a_dead_weak_target_stays_dead(void **state) {
    (void)state;
    Job *job = job_create(1);
    Job *owner = job_new(2);
    assert_true(job_set_owner(job, owner));
    ref_release(owner);
    assert_true(ref_share(job));
    assert_null(job_get_owner(job));
}

static void refuse_to_share(Job *job) {
    assert_false(ref_share(job));
    assert_int_equal(ref_last_error(), REF_ERROR_ARGUMENT);
}

static void test_null_and_dying_objects_are_refused(void **state) {
    (void)state;
    refuse_to_share(NULL);
    on_job_destroyed = refuse_to_share;
    ref_release(job_new(1));
}

static void *share(void *job) {
    assert_true(ref_share((Job *)job));
    return NULL;
}

static void test_a_long_ring_is_shared_on_a_small_stack(void **state) {
    (void)state;
    Job *last = job_new(0);
    Job *first = ref_retain(last);
    for (int i = 0; i < 20000; i++) {
        Job *job = job_new(i);
        assert_true(job_set_next(job, first));
        ref_release(first);
        first = job;
    }
    assert_true(job_set_next(last, first));
    pthread_attr_t small;
    pthread_t thread;
    pthread_attr_init(&small);
    assert_int_equal(pthread_attr_setstacksize(&small, (size_t)256 * 1024), 0);
    assert_int_equal(pthread_create(&thread, &small, share, first), 0);
    pthread_attr_destroy(&small);
    finish(thread);
    assert_true(is_shared(REF(last)));
    job_clear_next(last);
    ref_release(last);
    ref_release(first);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        TEST(test_sharing_goes_through_every_kind_of_field),
        TEST(test_whatever_is_stored_later_is_shared),
        TEST(test_sharing_is_for_good_and_does_not_reach_holders),
        TEST(test_a_clone_is_not_shared),
        TEST(test_a_dead_weak_target_stays_dead),
        TEST(test_null_and_dying_objects_are_refused),
        TEST(test_a_long_ring_is_shared_on_a_small_stack),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
