/* With the slabs on, malloc itself fails. The linker's --wrap sends the runtime's calls here. */
#include "ref_values.h"
#include "sweep.h"

#include <pthread.h>

/* Enough to need several of the blocks that slabs are cut from. */
#define MANY 40000

/* NOLINTBEGIN(bugprone-reserved-identifier) */
void *__real_realloc(void *block, size_t size);
void __real_free(void *block);

void *__wrap_realloc(void *block, size_t size) {
    void *resized = sweep_refuses() ? NULL : __real_realloc(block, size);
    sweep_state.live_blocks += resized && !block;
    return resized;
}

void *__wrap_malloc(size_t size) {
    return __wrap_realloc(NULL, size);
}

void __wrap_free(void *block) {
    sweep_state.live_blocks -= block != NULL;
    __real_free(block);
}
/* NOLINTEND(bugprone-reserved-identifier) */

/* Of many lengths, so that they come from many sizes of slab. */
static RefString *numbered_string(int number) {
    return ref_string_create_format("%*d", number % 64 ? number % 40 : number % 520, number);
}

static void assert_numbered(Ref *string, int number) {
    int64_t found;
    assert_true(ref_string_to_integer(ref_string_cast(string), &found));
    assert_int_equal(found, number);
}

/* Carries on after each failure, as a program that sheds load would. */
static void create_many(void) {
    static RefString *strings[MANY];
    sweep_begin();
    for (int i = 0; i < MANY; i++) {
        strings[i] = numbered_string(i);
        assert_true(strings[i] || ref_last_error() == REF_ERROR_MEMORY);
    }
    bool starved = sweep_end();
    size_t made = 0;
    for (int i = 0; i < MANY; i++) {
        if (strings[i]) {
            assert_numbered(REF(strings[i]), i);
            made++;
        }
    }
    assert_int_equal(ref_pool_count(ref_pool_current()), made);
    assert_int_equal(made < MANY, starved);
}

static void clone_a_large_cycle(void) {
    RefArray *array = ref_array_create();
    for (int i = 0; i < MANY; i++) {
        RefPool pool = ref_pool_push("element");
        assert_true(ref_array_append(array, i % 100 ? REF(numbered_string(i)) : REF(array)));
        ref_pool_pop(pool);
    }
    uint32_t count = ref_count(array);
    sweep_begin();
    RefArray *copy = ref_array_clone(array);
    assert_int_equal(copy == NULL, sweep_end());
    if (copy) {
        assert_true(ref_equal(array, copy));
        ref_array_clear(copy);
    } else {
        assert_int_equal(ref_last_error(), REF_ERROR_MEMORY);
    }
    assert_int_equal(ref_count(array), count);
    assert_numbered(ref_array_at(array, MANY - 1), MANY - 1);
    ref_array_clear(array);
}

/* Their storage starts in a slab and moves out of it. */
static void grow_containers(void) {
    RefArray *array = ref_array_create();
    RefSet *set = ref_set_create();
    RefString *text = ref_string_create("");
    size_t appended = 0, added = 0, length = 0;
    for (int i = 0; i < 1000; i++) {
        Ref *number = REF(ref_integer_create(i));
        sweep_begin();
        appended += ref_array_append(array, number);
        added += ref_set_add(set, number);
        length += ref_string_append(text, "x");
        sweep_end();
    }
    assert_int_equal(ref_array_count(array), appended);
    assert_int_equal(ref_set_count(set), added);
    assert_int_equal(strspn(ref_string_get_value(text), "x"), length);
}

static void *create_one(void *unused) {
    (void)unused;
    RefPool pool = ref_pool_push("thread");
    RefInteger *number = ref_retain(ref_integer_create(7));
    ref_pool_pop(pool);
    return number;
}

static void start_a_thread(void) {
    pthread_t thread;
    void *number;
    sweep_begin();
    assert_int_equal(pthread_create(&thread, NULL, create_one, NULL), 0);
    assert_int_equal(pthread_join(thread, &number), 0);
    bool starved = sweep_end();
    assert_true(number ? ref_integer_get_value(number) == 7 : starved);
    ref_release((RefInteger *)number);
}

static void test_creating(void **state) {
    (void)state;
    size_t allocations = sweep_current_allocator(create_many);
    assert_true(allocations >= 3 && allocations <= MANY / 100); /* the slabs are on */
}

static void test_cloning(void **state) {
    (void)state;
    assert_true(sweep_current_allocator(clone_a_large_cycle) > 1);
}

static void test_growing(void **state) {
    (void)state;
    assert_true(sweep_current_allocator(grow_containers) > 1);
}

static void test_the_first_allocation_of_a_thread(void **state) {
    (void)state;
    assert_true(sweep_current_allocator(start_a_thread) > 1);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(test_creating),
        cmocka_unit_test(test_cloning),
        cmocka_unit_test(test_growing),
        cmocka_unit_test(test_the_first_allocation_of_a_thread),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
