/* Lists and arrays, of every kind of item. */
#include "samples.h"

#include <math.h>

#include "lists.h"

/* One list's functions, with numbers for items. */
typedef struct ListKind {
    const char *name;
    Holding holding;
    size_t (*count)(const Lists *);
    int (*at)(const Lists *, size_t);
    ptrdiff_t (*index_of)(const Lists *, int);
    bool (*append)(Lists *, int);
    bool (*insert)(Lists *, size_t, int);
    bool (*set)(Lists *, size_t, int);
    bool (*remove_at)(Lists *, size_t);
    bool (*remove)(Lists *, int);
    void (*clear)(Lists *);
    bool (*reserve)(Lists *, size_t);
    bool (*sort)(Lists *, int *divisor);
    bool (*reuse)(Lists *, char verb, size_t index, size_t from); /* passes `_at(from)` back in */
} ListKind;

/* clang-format off */
#define ADAPT(K, holding) \
    assert_type(lists_##K##_at(NULL, 0), K##_item); \
    static int K##_at(const Lists *l, size_t i) { return K##_number(lists_##K##_at(l, i)); } \
    static ptrdiff_t K##_index_of(const Lists *l, int n) { \
        return lists_##K##_index_of(l, K##_sample(n)); \
    } \
    static bool K##_append(Lists *l, int n) { return lists_##K##_append(l, K##_sample(n)); } \
    static bool K##_insert(Lists *l, size_t i, int n) { \
        return lists_##K##_insert(l, i, K##_sample(n)); \
    } \
    static bool K##_set(Lists *l, size_t i, int n) { \
        return lists_##K##_set(l, i, K##_sample(n)); \
    } \
    static bool K##_remove(Lists *l, int n) { return lists_##K##_remove(l, K##_sample(n)); } \
    static int K##_order(K##_item a, K##_item b, void *divisor) { \
        return K##_number(a) / *(int *)divisor - K##_number(b) / *(int *)divisor; \
    } \
    static bool K##_sort(Lists *l, int *divisor) { \
        return lists_##K##_sort(l, divisor ? K##_order : NULL, divisor); \
    } \
    static bool K##_reuse(Lists *l, char verb, size_t i, size_t from) { \
        K##_item own = lists_##K##_at(l, from); \
        return verb == 'a' ? lists_##K##_append(l, own) \
             : verb == 'i' ? lists_##K##_insert(l, i, own) \
             : verb == 's' ? lists_##K##_set(l, i, own) : lists_##K##_remove(l, own); \
    }
#define ROW(K, holding) \
    {#K, holding, lists_##K##_count, K##_at, K##_index_of, K##_append, K##_insert, K##_set, \
     lists_##K##_remove_at, K##_remove, lists_##K##_clear, lists_##K##_reserve, K##_sort, \
     K##_reuse},
#define KINDS(X) PLAIN_KINDS(X) STRING_KINDS(X) OBJECT_KINDS(X) NULLABLE_KINDS(X)

KINDS(ADAPT)
static const ListKind kinds[] = {KINDS(ROW)};
/* clang-format on */

#define kind ((const ListKind *)test_case)

static Lists *list_of(const char *numbers) {
    Lists *list = as_lists(more_lists_create());
    for (char *end; *numbers; numbers = end) {
        assert_true(kind->append(list, (int)strtol(numbers, &end, 10)));
    }
    return list;
}

static const char *contents(const Lists *list) {
    take_notes();
    for (size_t i = 0; i < kind->count(list); i++) {
        note("%d", kind->at(list, i));
    }
    return take_notes();
}

#define assert_list(list, expected) assert_string_equal(contents(list), expected)

TEST_EACH(items_go_in_and_out_at_any_place, kinds) {
    Lists *list = list_of("");
    assert_list(list, "");
    assert_true(kind->insert(list, 0, 3) && kind->insert(list, 0, 1));
    assert_true(kind->insert(list, 1, 2) && kind->insert(list, 3, 4) && kind->append(list, 2));
    assert_list(list, "1 2 3 4 2");
    assert_holders(kind->holding, 2, 2);
    assert_int_equal(kind->index_of(list, 2), 1);
    assert_true(kind->remove(list, 2));
    assert_list(list, "1 3 4 2");
    assert_holders(kind->holding, 2, 1);
    assert_true(kind->set(list, 1, 5) && kind->remove_at(list, 3) && kind->remove_at(list, 0));
    assert_list(list, "5 4");
    kind->clear(list);
    kind->clear(list);
    assert_true(kind->append(list, 6));
    assert_list(list, "6");
    for (int n = 1; n <= 6; n++) {
        assert_holders(kind->holding, n, n == 6);
    }
}

TEST_EACH(what_is_missing_changes_no_count, kinds) {
    const char *starts[] = {"", "1 2"};
    for (size_t size = 0; size <= 2; size += 2) {
        Lists *list = list_of(starts[size / 2]);
        const size_t zero_in_32_bits = SIZE_MAX / 2 + 1;
        const size_t beyond[] = {size, size + 1, zero_in_32_bits, SIZE_MAX - 1};
        for (size_t i = 0; i < LENGTH(beyond); i++) {
            assert_int_equal(kind->at(list, beyond[i]), 0);
            assert_refused(kind->set(list, beyond[i], 3));
            assert_refused(kind->insert(list, beyond[i] + 1, 3));
            assert_refused(kind->remove_at(list, beyond[i]));
        }
        assert_true(kind->index_of(list, 3) == -1 && kind->index_of(list, 0) == -1);
        assert_refused(kind->remove(list, 3));
        assert_refused(kind->remove(list, 0));
        assert_list(list, starts[size / 2]);
        assert_holders(kind->holding, 3, 0);
    }
}

TEST_EACH(null_goes_only_where_it_is_allowed, kinds) {
    Lists *list = list_of("1");
    if (kind->holding == TEXT || kind->holding == STRONG) {
        assert_refused(kind->append(list, 0));
        assert_refused(kind->insert(list, 0, 0));
        assert_refused(kind->set(list, 0, 0));
        assert_list(list, "1");
        assert_holders(kind->holding, 1, 1);
    } else {
        assert_true(kind->append(list, 2) && kind->append(list, 0) && kind->set(list, 1, 0));
        assert_list(lists_clone(list), "1 0 0");
        assert_int_equal(kind->index_of(list, 0), 1);
        assert_true(kind->remove(list, 0));
        assert_list(list, "1 0");
    }
}

/* A list that alone holds its items, unless they are weak. */
static Lists *sole_holder_of(const char *numbers) {
    RefPool pool = ref_pool_push("items");
    Lists *list = list_of(numbers);
    return kind->holding == WEAK ? list : ref_pool_pop_keeping(pool, list);
}

TEST_EACH(an_argument_may_point_into_the_list, kinds) {
    Lists *list = sole_holder_of("1 2");
    assert_true(kind->reuse(list, 's', 0, 0) && kind->reuse(list, 's', 1, 1));
    assert_notes("");
    for (size_t size = 2; size < 140; size += 2) { /* through every growth, by each verb */
        assert_true(kind->reuse(list, 'i', 0, size - 1) && kind->reuse(list, 'r', 0, 0));
        assert_true(kind->reuse(list, 'a', 0, 0) && kind->reuse(list, 'a', 0, 1));
    }
    Lists *exact = lists_clone(list);
    assert_true(kind->reuse(exact, 'a', 0, 0));
    assert_int_equal(kind->count(exact), 141);
    for (size_t i = 0; i < kind->count(exact); i++) {
        assert_int_equal(kind->at(exact, i), 1 + i % 2);
    }
    list = sole_holder_of("3 4");
    assert_true(kind->reuse(list, 's', 0, 1) && kind->reuse(list, 'r', 0, 1));
    assert_true(kind->reuse(list, 's', 0, 0));
    assert_list(list, "4");
}

TEST_EACH(reserve_changes_no_item_and_spares_later_growth, kinds) {
    const Ledger *ledger = count_allocations();
    Lists *list = list_of("1 2");
    assert_true(kind->reserve(list, 0) && kind->reserve(list, 100));
    assert_fails(kind->reserve(list, SIZE_MAX), REF_ERROR_MEMORY);
    size_t too_many_bytes = SIZE_MAX > UINT32_MAX ? SIZE_MAX / 8 + 2 : INT32_MAX;
    assert_fails(kind->reserve(list, too_many_bytes), REF_ERROR_MEMORY);
    assert_list(list, "1 2");
    size_t before = ledger->calls;
    while (kind->count(list) < 100) {
        kind->append(list, 1);
    }
    assert_int_equal(ledger->calls - before, strcmp(kind->name, "wordy") == 0 ? 98 : 0);
}

TEST_EACH(sort_is_stable, kinds) {
    int tens = 10;
    for (int size = 0; size < 100; size += 1 + size / 4) {
        Lists *list = list_of("");
        for (int i = 1; i <= size; i++) {
            kind->append(list, i * 37 % 101);
        }
        Lists *before = lists_clone(list);
        assert_true(kind->sort(list, &tens));
        size_t at = 0;
        for (int group = 0; group <= 10; group++) {
            for (size_t i = 0; i < kind->count(before); i++) {
                if (kind->at(before, i) / 10 == group) {
                    assert_int_equal(kind->at(list, at++), kind->at(before, i));
                }
            }
        }
        assert_true(at == (size_t)size && kind->count(list) == at);
    }
    assert_refused(kind->sort(list_of("2 1"), NULL));
}

TEST_EACH(a_clone_has_the_items_and_shares_none, kinds) {
    Lists *list = list_of("3 1 2 1");
    Lists *copy = lists_clone(list);
    assert_non_null(more_lists_cast(copy));
    assert_list(copy, "3 1 2 1");
    assert_alike(list, copy);
    assert_holders(kind->holding, 1, 2);
    assert_true(kind->set(copy, 3, 4) && kind->append(copy, 5));
    assert_list(list, "3 1 2 1");
    assert_list(copy, "3 1 2 4 5");
}

TEST_EACH(equality_sees_items_order_and_length_unless_weak, kinds) {
    const char *others[] = {"", "1", "2 1", "1 3", "1 2 2"};
    for (size_t i = 0; i < LENGTH(others); i++) {
        assert_int_equal(likeness(REF(list_of("1 2")), REF(list_of(others[i]))),
                         kind->holding == WEAK ? ALIKE : UNLIKE);
    }
    Lists *emptied = list_of("1");
    kind->remove_at(emptied, 0);
    assert_alike(emptied, list_of(""));
}

TEST_EACH(a_list_may_die_before_its_items, kinds) {
    probe_sample(1);
    RefPool pool = ref_pool_push("list");
    list_of("1 1");
    ref_pool_pop(pool);
    assert_holders(kind->holding, 1, 0);
    assert_notes("");
}

#define CHECK_ITEMS(K, holding)                                                                    \
    assert_type(lists_##K##_items(list), const K##_item *);                                        \
    K##_append(list, 1);                                                                           \
    K##_append(list, 2);                                                                           \
    assert_int_equal(K##_number(lists_##K##_items(list)[1]), 2);

TEST(plain_values_and_strong_objects_are_in_one_array) {
    Lists *list = lists_create();
    PLAIN_KINDS(CHECK_ITEMS)
    OBJECT_KINDS(CHECK_ITEMS)
    CHECK_ITEMS(maybe, OPTIONAL)
}

TEST(objects_are_found_by_identity_and_values_by_equality) {
    Lists *list = lists_create();
    lists_probe_append(list, probe_sample(1));
    assert_refused(lists_probe_remove(list, probe_clone(probe_sample(1))));
    lists_double_append(list, NAN);
    lists_double_append(list, 0.0);
    assert_int_equal(lists_double_index_of(list, -0.0), 1);
    assert_int_equal(lists_double_index_of(list, NAN), 0);
    lists_flags_append(list, false);
    lists_flags_append(list, true);
    assert_true(lists_flags_index_of(list, true) == 1 && lists_flags_items(list)[1]);
    lists_brief_append(list, "ab");
    lists_brief_append(list, "");
    assert_true(lists_brief_index_of(list, "a") == -1 && lists_brief_index_of(list, "") == 1);
}

TEST(a_dead_weak_item_keeps_its_place) {
    Lists *list = lists_create();
    Probe *doomed = probe_new("9");
    lists_weak_append(list, probe_sample(1));
    lists_weak_append(list, doomed);
    lists_weak_append(list, doomed);
    ref_release(doomed);
    assert_int_equal(lists_weak_count(lists_clone(list)), 3);
    assert_null(lists_weak_at(list, 1));
    assert_true(weak_sort(list, &(int){1}) && lists_weak_remove(list, NULL));
    assert_true(weak_at(list, 0) == 0 && weak_at(list, 1) == 1);
}

static int at_random(const char *a, const char *b, void *state) {
    *(unsigned *)state = *(unsigned *)state * 69069 + (unsigned)(*a + *b);
    return (int)(*(unsigned *)state >> 30) - 1;
}

TEST(a_comparison_that_contradicts_itself_loses_no_item) {
    Lists *list = lists_create();
    for (int n = 1; n <= 100; n++) {
        wordy_append(list, n);
    }
    assert_true(lists_wordy_sort(list, at_random, &(unsigned){1}));
    for (int n = 1; n <= 100; n++) {
        assert_true(wordy_remove(list, n));
    }
}

#define ARRAY_TEST(K, holding)                                                                     \
    TEST(an_array_of_##K) {                                                                        \
        Arrays *array = as_arrays(more_arrays_create());                                           \
        assert_type(arrays_##K##_items(array), const K##_item *);                                  \
        assert_int_equal(arrays_##K##_count(array), 3);                                            \
        assert_true(arrays_##K##_set(array, 2, K##_sample(7)));                                    \
        assert_refused(arrays_##K##_set(array, 3, K##_sample(1)));                                 \
        assert_int_equal(K##_number(arrays_##K##_at(array, 0)), 0);                                \
        assert_int_equal(K##_number(arrays_##K##_at(array, SIZE_MAX)), 0);                         \
        Arrays *copy = arrays_clone(array);                                                        \
        assert_int_equal(K##_number(arrays_##K##_items(copy)[2]), 7);                              \
        assert_alike(array, copy);                                                                 \
        arrays_##K##_set(copy, 2, K##_sample(0));                                                  \
        assert_unlike(array, copy);                                                                \
        assert_alike(more_arrays_create(), copy);                                                  \
    }

PLAIN_KINDS(ARRAY_TEST)
