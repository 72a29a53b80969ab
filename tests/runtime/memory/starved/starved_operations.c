/* Each operation that allocates either does all of its work, or fails and changes nothing. */
#define _POSIX_C_SOURCE 200809L /* open_memstream() */

#include "starved_world.h"

static bool made(Ref *result) {
    world.result = result;
    return result != NULL;
}

static bool watch(Ref *object) {
    bool watched = ref_watch(object, hear_death, NULL);
    user.watchers += watched;
    return watched;
}

/* On failure the reference that it was given is released, so the count is as it was. */
#define HAND_OVER(call, object) (call(ref_retain(object)) != NULL)
#define ADD_TO_CURRENT(object) ref_pool_add(ref_pool_current(), object)

// clang-format off
#define EACH_OPERATION(X)                                                                          \
    X(create, made(REF(part_create(LONG_TEXT))))                                                   \
    X(create_a_subclass, made(REF(sample_machine(world.spare))))                                   \
    X(create_without_hooks, made(REF(link_create())))                                              \
    X(create_an_unclonable, made(REF(catalog_create())))                                           \
    X(new, made(REF(ref_autorelease(part_new(LONG_TEXT)))))                                        \
    X(clone_cycles_with_hooks, made(REF(part_clone(world.root))))                                  \
    X(clone_from_inside_a_cycle, made(REF(ref_clone(part_parts_at(world.root, 0)))))               \
    X(clone_a_tree_with_hooks, made(REF(part_clone(world.tree))))                                  \
    X(clone_a_deep_chain, made(REF(ref_autorelease(link_new_clone(world.chain)))))                 \
    X(clone_a_shared_object, made(REF(part_clone(world.shared))))                                  \
    X(equal, ref_equal(world.chain, world.twin))                                                   \
    X(share, ref_share(world.root))                                                                \
    X(id, ref_id(world.root) != 0)                                                                 \
    X(watch, watch(REF(world.root)))                                                               \
    X(autorelease, HAND_OVER(ref_autorelease, world.root))                                         \
    X(pool_add, HAND_OVER(ADD_TO_CURRENT, world.root))                                             \
    X(read_a_shared_weak_field, part_get_owner(world.shared) != NULL)                              \
    X(set_a_string, part_set_name(world.root, "some other " LONG_TEXT))                            \
    X(set_a_string_to_its_own_tail, part_set_name_n(world.root, part_get_name(world.root) + 1, 30))\
    X(set_an_absent_string, part_set_note(world.tree, LONG_TEXT))                                  \
    X(set_absent_bytes, part_set_data(world.tree, long_bytes))                                     \
    X(set_bytes, machine_set_firmware(machine_cast(world.root), long_bytes))                       \
    X(set_an_absent_extern, part_set_blob(world.tree, &sample_blob))                               \
    X(set_an_extern, machine_set_program(machine_cast(world.root), &sample_blob))                  \
    X(list_append_a_number, part_numbers_append(world.root, 9))                                    \
    X(list_insert_a_number, part_numbers_insert(world.root, 1, 9))                                 \
    X(list_append_its_own_string, part_words_append(world.root, part_words_at(world.root, 0)))     \
    X(list_set_a_string, part_words_set(world.root, 2, LONG_TEXT))                                 \
    X(list_insert_an_object, part_parts_insert(world.root, 0, world.spare))                        \
    X(list_append_its_own_object, part_parts_append(world.root, part_parts_at(world.root, 0)))     \
    X(list_append_a_weak, part_observers_append(world.root, world.spare))                          \
    X(list_reserve, part_parts_reserve(world.root, 100))                                           \
    X(set_add_a_first_string, part_labels_add(world.tree, LONG_TEXT))                              \
    X(set_add_a_string, part_labels_add(world.root, "new " LONG_TEXT))                             \
    X(set_add_an_object, part_group_add(world.root, world.spare))                                  \
    X(map_put_strings, part_glossary_put(world.root, "new " LONG_TEXT, LONG_TEXT))                 \
    X(map_replace_a_string, part_glossary_put(world.root, LONG_TEXT, "new " LONG_TEXT))            \
    X(map_put_an_object, part_by_name_put(world.root, "new " LONG_TEXT, world.spare))              \
    X(map_put_a_weak, part_by_number_put(world.root, 9, world.spare))                              \
    X(shared_set_an_object, part_set_next(world.shared, world.spare))                              \
    X(shared_set_a_weak, part_set_owner(world.shared, world.spare))                                \
    X(shared_list_append, part_parts_append(world.shared, world.spare))                            \
    X(shared_list_append_a_weak, part_observers_append(world.shared, world.spare))                 \
    X(shared_set_add, part_group_add(world.shared, world.spare))                                   \
    X(shared_map_put, part_by_name_put(world.shared, LONG_TEXT, world.spare))                      \
    X(shared_map_put_a_weak, part_by_number_put(world.shared, 9, world.spare))                     \
    X(string_create, made(REF(ref_string_create(LONG_TEXT))))                                      \
    X(string_create_format, made(REF(ref_string_create_format("%300d", 1))))                       \
    X(string_append, ref_string_append(world.csv, ref_string_get_value(world.csv)))                \
    X(string_append_format, ref_string_append_format(world.csv, "%300d", 1))                       \
    X(string_split, made(REF(ref_string_split(world.csv, ","))))                                   \
    X(integer_create, made(REF(ref_integer_create(1))))                                            \
    X(data_create, made(REF(ref_data_create(long_bytes))))
// clang-format on

#define DEFINE_OPERATION(name, call)                                                               \
    static bool try_##name(void) {                                                                 \
        return (call);                                                                             \
    }
EACH_OPERATION(DEFINE_OPERATION)

static bool (*operation)(void);
static char *before, *after;

/* No pool has been this deep before, so it has no room and an autorelease must allocate too. */
static void prepare(void) {
    world_build();
    ref_pool_push("used before");
    ref_pool_push("operation");
    user.failed_first = false;
    assert_false(ref_share((Ref *)NULL)); /* leaves a last error that no operation should give */
}

static void assert_world_is(const char *expected) {
    char *found = world_describe();
    size_t same = 0;
    for (size_t i = 0; found[i] && found[i] == expected[i]; i++) {
        same = found[i] == '\n' ? i + 1 : same;
    }
    if (strcmp(found, expected) != 0) {
        fail_msg("failing request %zu: expected \"%.40s\" and found \"%.40s\"",
                 sweep_state.first_failure, expected + same, found + same);
    }
    free(found);
}

static void attempt(void) {
    prepare();
    sweep_begin();
    bool done = operation();
    bool starved = sweep_end();
    if (!done) {
        assert_true(starved);
        assert_int_equal(ref_last_error(), user.failed_first ? REF_ERROR_HOOK : REF_ERROR_MEMORY);
        assert_world_is(before);
        assert_true(operation()); /* nothing hidden has been damaged either */
    }
    assert_world_is(after);
    world_destroy();
}

static void sweep_operation(bool (*chosen)(void)) {
    memset(&user, 0, sizeof user); /* an earlier test may have failed half way */
    operation = chosen;
    prepare();
    before = world_describe();
    assert_true(operation());
    after = world_describe();
    world_destroy();
    assert_true(sweep(attempt) > 0);
    free(before);
    free(after);
}

#define DEFINE_TEST(name, call)                                                                    \
    static void test_##name(void **state) {                                                        \
        (void)state;                                                                               \
        sweep_operation(try_##name);                                                               \
    }
EACH_OPERATION(DEFINE_TEST)

/* Operations whose failure is not a plain NULL or false. */

static void push_pools(void) {
    Link *link = link_create();
    RefPool bottom = ref_pool_current();
    for (int depth = 0; depth < 10; depth++) {
        RefPool below = ref_pool_current();
        sweep_begin();
        RefPool pool = ref_pool_push("pushed");
        sweep_end();
        assert_non_null(ref_autorelease(ref_retain(link)));
        if (!ref_pool_name(pool)) {
            assert_int_equal(ref_last_error(), REF_ERROR_MEMORY);
            size_t held = ref_pool_count(below);
            ref_pool_pop(pool);
            assert_true(ref_pool_contains(below, link));
            assert_int_equal(ref_pool_count(below), held);
        }
    }
    assert_int_equal(ref_count(link), 11);
    ref_pool_clear(bottom);
}

static void pop_keeping(void) {
    RefPool pool = ref_pool_push("inner");
    Part *part = part_create("kept");
    sweep_begin();
    Part *kept = ref_pool_pop_keeping(pool, part);
    bool starved = sweep_end();
    assert_ptr_equal(kept, starved ? NULL : part);
    assert_int_equal(user.parts, !starved);
    assert_null(ref_pool_name(pool));
    assert_true(!starved || ref_last_error() == REF_ERROR_MEMORY);
}

static void fill_a_pool(void) {
    Link *link = link_new();
    size_t added = 0;
    sweep_begin();
    for (int i = 0; i < 1000; i++) {
        added += HAND_OVER(ref_autorelease, link);
    }
    sweep_end();
    assert_int_equal(ref_pool_count(ref_pool_current()), added);
    assert_int_equal(ref_count(link), added + 1);
    ref_release(link);
}

static void watch_many_objects(void) {
    for (int i = 0; i < 10; i++) {
        Link *link = link_create();
        sweep_begin();
        uint64_t id = i % 2 ? ref_id(link) : 0;
        for (int watcher = 0; watcher < FULL + 1; watcher++) {
            watch(REF(link));
        }
        sweep_end();
        assert_true(!id || ref_id(link) == id);
    }
    ref_shutdown();
    assert_int_equal(user.watchers, 0);
}

static void print(void) {
    char *text;
    size_t size;
    FILE *out = open_memstream(&text, &size);
    prepare();
    sweep_begin();
    ref_print(world.root, out);
    bool starved = sweep_end();
    fclose(out);
    assert_int_equal(strstr(text, "(out of memory)\n") != NULL, starved);
    free(text);
    world_destroy();
}

/* An outer call that is handed a failed inner one needs the only check. */
static void nest_calls(void) {
    sweep_begin();
    Machine *machine = sample_machine(part_create("engine"));
    assert_int_equal(machine == NULL, sweep_end());
    ref_shutdown();
    assert_int_equal(user.blobs | user.parts | user.machines, 0);
}

static void test_other_operations(void **state) {
    (void)state;
    assert_true(sweep(push_pools) > 0);
    assert_true(sweep(pop_keeping) > 0);
    assert_true(sweep(fill_a_pool) > 0);
    assert_true(sweep(watch_many_objects) > 0);
    assert_true(sweep(print) > 0);
    assert_true(sweep(nest_calls) > 0);
}

static void read_and_remove(void) {
    prepare();
    Part *root = world.root;
    RefWeak weak = {0};
    assert_true(watch(REF(root)));
    sweep_begin();
    assert_true(ref_hash(world.chain) == ref_hash(world.twin));
    assert_true(ref_weak_set(&weak, root) && ref_weak_get(&weak));
    ref_weak_clear(&weak);
    assert_true(part_set_next(world.tree, world.spare) && part_set_name(root, "short"));
    assert_true(part_words_remove(root, LONG_TEXT) && part_lent_remove_at(root, 0));
    assert_true(part_labels_remove(root, LONG_TEXT) && part_by_name_remove(root, LONG_TEXT));
    assert_true(watch(REF(root)) && ref_unwatch(root, hear_death, NULL) && user.watchers--);
    part_group_clear(root);
    part_glossary_clear(root);
    part_clear_blob(root);
    sweep_end();
    world_destroy();
}

static void test_reading_and_removing_never_allocate(void **state) {
    (void)state;
    assert_int_equal(sweep(read_and_remove), 0);
}

static void test_a_size_that_cannot_be_had_fails_cleanly(void **state) {
    (void)state;
    prepare();
    before = world_describe();
    assert_false(part_words_reserve(world.root, SIZE_MAX / 8));
    assert_int_equal(ref_last_error(), REF_ERROR_MEMORY);
    assert_false(part_numbers_reserve(world.root, SIZE_MAX));
    assert_world_is(before);
    free(before);
    world_destroy();
}

#define LIST_TEST(name, call) cmocka_unit_test(test_##name),

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(test_other_operations),
        cmocka_unit_test(test_reading_and_removing_never_allocate),
        cmocka_unit_test(test_a_size_that_cannot_be_had_fails_cleanly), EACH_OPERATION(LIST_TEST)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
