/* The runtime as a whole: the last error, the allocator and shutdown. */
#include "testing.h"

#ifndef NO_TEST_THREADS
#include <pthread.h>

static void *fail_elsewhere(void *errors) {
    ((RefError *)errors)[0] = ref_last_error();
    probe_create(NULL);
    ((RefError *)errors)[1] = ref_last_error();
    return NULL;
}

TEST(the_last_error_is_per_thread_and_success_keeps_it) {
    RefArray *array = ref_array_create();
    assert_fails(ref_array_reserve(array, SIZE_MAX), REF_ERROR_MEMORY);
    RefError errors[2];
    pthread_t thread;
    assert_int_equal(pthread_create(&thread, NULL, fail_elsewhere, errors), 0);
    pthread_join(thread, NULL);
    assert_int_equal(errors[0], REF_ERROR_NONE);
    assert_int_equal(errors[1], REF_ERROR_ARGUMENT);
    assert_true(ref_array_append(array, REF(probe_clone(probe_create("a")))));
    end_frame();
    assert_int_equal(ref_last_error(), REF_ERROR_MEMORY);
}
#endif

TEST(an_allocator_sees_every_object_and_gets_all_back) {
    const Ledger *ledger = count_allocations();
    RefDictionary *all = ref_dictionary_create();
    ref_pool_push("inner");
    for (int i = 0; i < 300; i++) {
        size_t before = ledger->calls;
        RefString *text = ref_string_new("");
        assert_true(ledger->calls > before);
        ref_string_append_format(text, "%*d", i, i);
        ref_string_append(text, LONG_TEXT);
        ref_id(text);
        ref_dictionary_put(all, ref_string_get_value(text), REF(ref_autorelease(text)));
    }
    assert_true(ref_equal(all, ref_clone(all)));
    assert_true(ref_share(all));
    assert_true(ledger->live_bytes > 300 * sizeof LONG_TEXT);
    ref_shutdown();
    assert_int_equal(ledger->live_bytes, 0);
}

TEST(short_strings_and_hashing_allocate_nothing) {
    const Ledger *ledger = count_allocations();
    Probe *probe = probe_create("a");
    probe_set_next(probe, probe);
    size_t before = ledger->calls;
    probe_set_name(probe, "twelve bytes");
    assert_int_equal(ref_hash(probe), ref_hash(probe));
    assert_int_equal(ledger->calls, before);
    probe_clear_next(probe);
}

TEST(the_allocator_cannot_change_while_an_object_lives) {
    RefBool *object = ref_bool_new(true);
    assert_refused(ref_use_allocator(NULL, NULL));
    ref_release(object);
    ref_shutdown();
    const Ledger *ledger = count_allocations();
    object = ref_bool_new(true);
    assert_refused(ref_use_allocator(NULL, NULL));
    ref_release(object);
    ref_shutdown();

    assert_true(ref_use_allocator(NULL, NULL));
    size_t before = ledger->calls;
    ref_bool_create(true);
    assert_int_equal(ledger->calls, before);
}

TEST(shutdown_drains_every_pool_and_can_be_repeated) {
    for (int round = 0; round < 2; round++) {
        probe_create("a");
        ref_pool_push("left open");
        probe_create("b");
        ref_shutdown();
        assert_notes("b a");
        ref_shutdown();
        assert_string_equal(ref_pool_name(ref_pool_current()), "default");
    }
}

TEST(a_handle_from_before_shutdown_is_dead) {
    RefPool old = ref_pool_push("old");
    ref_shutdown();
    ref_pool_pop(old);
    ref_pool_push("new");
    ref_pool_pop(old);
    assert_string_equal(ref_pool_name(ref_pool_current()), "new");
}
