/* Maps and sets, with every kind of key, value and member. */
#include "samples.h"

#include "maps.h"

/* One map's or set's functions, with numbers for items. A set's member is its own value. */
typedef struct TableKind {
    const char *name;
    Holding keys;
    Holding values;
    bool is_set;
    size_t (*count)(const Maps *);
    void (*clear)(Maps *);
    bool (*has)(const Maps *, int key);
    int (*get)(const Maps *, int key);
    bool (*put)(Maps *, int key, int value);
    bool (*remove)(Maps *, int key);
    /* Steps the cursor. Then puts ('p') or removes ('r') through the very pointers that it got. */
    bool (*next)(Maps *, size_t *cursor, int *key, int *value, char verb);
} TableKind;

/* clang-format off */
#define ADAPT_KEYS(f, K) \
    static bool f##_has(const Maps *m, int k) { return maps_##f##_has(m, K##_sample(k)); } \
    static bool f##_remove(Maps *m, int k) { return maps_##f##_remove(m, K##_sample(k)); }
#define ADAPT_MAP(f, K, V) \
    ADAPT_KEYS(f, K) \
    assert_type(maps_##f##_get(NULL, K##_sample(0)), V##_item); \
    static int f##_get(const Maps *m, int k) { \
        return V##_number(maps_##f##_get(m, K##_sample(k))); \
    } \
    static bool f##_put(Maps *m, int k, int v) { \
        return maps_##f##_put(m, K##_sample(k), V##_sample(v)); \
    } \
    static bool f##_next(Maps *m, size_t *cursor, int *k, int *v, char verb) { \
        K##_item key; \
        V##_item value; \
        if (!maps_##f##_next(m, cursor, &key, &value)) { return false; } \
        *k = K##_number(key); \
        *v = V##_number(value); \
        return verb == 'p' ? maps_##f##_put(m, key, value) : !verb || maps_##f##_remove(m, key); \
    }
#define ADAPT_SET(f, K) \
    ADAPT_KEYS(f, K) \
    static int f##_get(const Maps *m, int k) { return f##_has(m, k) ? k : 0; } \
    static bool f##_put(Maps *m, int k, int v) { return (void)v, maps_##f##_add(m, K##_sample(k)); } \
    static bool f##_next(Maps *m, size_t *cursor, int *k, int *v, char verb) { \
        K##_item key; \
        if (!maps_##f##_next(m, cursor, &key)) { return false; } \
        *k = *v = K##_number(key); \
        return verb == 'p' ? maps_##f##_add(m, key) : !verb || maps_##f##_remove(m, key); \
    }
#define ROW(f, keys, values, is_set) \
    {#f, keys, values, is_set, maps_##f##_count, maps_##f##_clear, f##_has, f##_get, f##_put, \
     f##_remove, f##_next},

/* A key needs a buffer other than the value's. */
static const char *label_sample(int n) {
    static char text[16];
    snprintf(text, sizeof text, "%d", n);
    return n ? text : NULL;
}
typedef const char *label_item;
#define label_number brief_number

#define KEY_KINDS(X) INTEGER_KINDS(X) STRING_KINDS(X)
#define VALUE_KINDS(X) X(int8, PLAIN) X(uint64, PLAIN) X(level, PLAIN) OTHER_PLAIN_KINDS(X) \
    STRING_KINDS(X) OBJECT_KINDS(X) NULLABLE_KINDS(X)
#define MEMBER_KINDS(X) KEY_KINDS(X) OBJECT_KINDS(X)
#define BY(K, holding) ADAPT_MAP(by_##K, K, int32)
#define TO(V, holding) ADAPT_MAP(to_##V, label, V)
#define OF(K, holding) ADAPT_SET(of_##K, K)
#define BY_ROW(K, holding) ROW(by_##K, holding, PLAIN, false)
#define TO_ROW(V, holding) ROW(to_##V, TEXT, holding, false)
#define OF_ROW(K, holding) ROW(of_##K, holding, holding, true)

KEY_KINDS(BY) VALUE_KINDS(TO) MEMBER_KINDS(OF)
static const TableKind kinds[] = {KEY_KINDS(BY_ROW) VALUE_KINDS(TO_ROW) MEMBER_KINDS(OF_ROW)};
/* clang-format on */

#define kind ((const TableKind *)test_case)

/* Each key has its own number as its value. */
static Maps *table_of(const char *numbers) {
    Maps *table = as_maps(more_maps_create());
    for (char *end; *numbers; numbers = end) {
        int n = (int)strtol(numbers, &end, 10);
        assert_true(kind->put(table, n, n));
    }
    return table;
}

static const char *walk(Maps *table, char verb) {
    static char text[1024];
    char *end = text;
    size_t left = kind->count(table);
    int key;
    int value;
    for (size_t cursor = 0; kind->next(table, &cursor, &key, &value, verb); left--) {
        assert_int_equal(kind->get(table, key), verb == 'r' ? 0 : value);
        end += key == value ? sprintf(end, " %d", key) : sprintf(end, " %d=%d", key, value);
    }
    assert_int_equal(left, 0);
    return end == text ? "" : text + 1;
}

#define assert_table(table, expected) assert_string_equal(walk(table, 0), expected)

TEST_EACH(entries_stay_in_the_order_of_their_insertion, kinds) {
    Maps *table = table_of("3 1 2 1 3");
    assert_table(table, "3 1 2");
    assert_holders(kind->values, 1, 1);
    assert_true(kind->remove(table, 1) && !kind->has(table, 1) && kind->has(table, 2));
    assert_holders(kind->values, 1, 0);
    assert_true(kind->put(table, 1, 1) && kind->put(table, 3, 4));
    assert_table(table, kind->is_set ? "3 2 1" : "3=4 2 1");
    kind->clear(table);
    kind->clear(table);
    assert_true(kind->put(table, 2, 2));
    assert_table(table, "2");
    for (int n = 1; n <= 4; n++) {
        assert_holders(kind->values, n, n == 2);
    }
}

TEST_EACH(what_is_missing_changes_no_count, kinds) {
    const char *starts[] = {"", "1 2"};
    for (size_t i = 0; i < LENGTH(starts); i++) {
        Maps *table = table_of(starts[i]);
        for (int key = 0; key <= 3; key += 3) {
            assert_false(kind->has(table, key));
            assert_int_equal(kind->get(table, key), 0);
            assert_refused(kind->remove(table, key));
        }
        assert_false(kind->next(table, &(size_t){SIZE_MAX}, &(int){0}, &(int){0}, 0));
        assert_table(table, starts[i]);
        assert_holders(kind->values, 3, 0);
    }
}

TEST_EACH(null_goes_only_where_it_is_allowed, kinds) {
    Maps *table = table_of("1");
    if (kind->keys == PLAIN) {
        assert_true(kind->put(table, 0, 0) && kind->has(table, 0) && kind->remove(table, 0));
    } else {
        assert_refused(kind->put(table, 0, 2));
        assert_holders(kind->values, 2, 0);
    }
    if (kind->is_set) {
        assert_table(table, "1");
    } else if (kind->values == TEXT || kind->values == STRONG) {
        assert_refused(kind->put(table, 1, 0));
        assert_refused(kind->put(table, 2, 0));
        assert_table(table, "1");
    } else {
        assert_true(kind->put(table, 1, 0) && kind->put(table, 2, 0));
        assert_table(maps_clone(table), "1=0 2=0");
    }
}

TEST_EACH(a_walk_may_replace_or_remove_its_entry_through_the_pointers_it_gave, kinds) {
    RefPool pool = ref_pool_push("items");
    Maps *table = table_of("5 4 3 2 1 6 7 8");
    if (kind->values != WEAK) {
        ref_pool_pop_keeping(pool, table);
    }
    assert_string_equal(walk(table, 'p'), "5 4 3 2 1 6 7 8");
    assert_notes("");
    assert_string_equal(walk(table, 'r'), "5 4 3 2 1 6 7 8");
    assert_table(table, "");
}

TEST_EACH(a_walk_may_remove_any_other_entry, kinds) {
    Maps *table = table_of("");
    for (int n = 1; n <= 100; n++) {
        kind->put(table, n, n);
    }
    int expected = 1;
    int key;
    int value;
    for (size_t cursor = 0; kind->next(table, &cursor, &key, &value, 0); expected += 2) {
        assert_int_equal(key, expected);
        assert_true(kind->remove(table, key + 1) && (key == 1 || kind->remove(table, key - 2)));
    }
    assert_int_equal(expected, 101);
    assert_table(table, "99");

    table = table_of("1 2 3");
    size_t cursor = 0;
    assert_true(kind->next(table, &cursor, &key, &value, 0));
    kind->clear(table);
    assert_false(kind->next(table, &cursor, &key, &value, 0));
}

TEST_EACH(order_survives_growth_and_gaps, kinds) {
    Maps *table = table_of("100");
    for (int i = 0; i < 500; i++) {
        assert_true(kind->put(table, 1 + i % 99, 1 + i % 99));
        assert_true(i < 6 || kind->remove(table, 1 + (i - 6) % 99));
    }
    assert_table(table, "100 99 1 2 3 4 5");
}

TEST_EACH(a_clone_keeps_the_order_and_shares_nothing, kinds) {
    Maps *table = table_of("3 9 1 2");
    kind->remove(table, 9);
    Maps *copy = maps_clone(table);
    assert_non_null(more_maps_cast(copy));
    assert_alike(table, copy);
    assert_holders(kind->values, 1, 1);
    assert_int_equal(kind->has(copy, 1), kind->keys != STRONG);
    assert_true(kind->put(copy, 4, 4) && kind->put(copy, 5, 5));
    assert_string_equal(walk(copy, 'r'), "3 1 2 4 5");
    assert_table(table, "3 1 2");
}

TEST_EACH(equality_ignores_order_except_in_a_set_of_objects, kinds) {
    Likeness differing = kind->values == WEAK ? ALIKE : UNLIKE;
    Ref *table = REF(table_of("1 2"));
    assert_int_equal(likeness(table, REF(table_of("2 1"))), kind->keys == STRONG ? UNLIKE : ALIKE);
    const char *others[] = {"", "1", "1 3", "1 2 3"};
    for (size_t i = 0; i < LENGTH(others); i++) {
        assert_int_equal(likeness(table, REF(table_of(others[i]))), differing);
    }
    Maps *crossed = table_of("");
    assert_true(kind->put(crossed, 1, 2) && kind->put(crossed, 2, 1));
    assert_int_equal(likeness(table, REF(crossed)), kind->is_set ? ALIKE : differing);
    assert_true(kind->remove(crossed, 1) && kind->remove(crossed, 2));
    assert_alike(crossed, table_of(""));
}

TEST_EACH(a_table_may_die_before_its_items, kinds) {
    probe_sample(1);
    RefPool pool = ref_pool_push("table");
    table_of("1");
    ref_pool_pop(pool);
    assert_holders(kind->values, 1, 0);
    assert_notes("");
}

TEST(a_new_entry_may_point_into_the_map_as_it_grows) {
    Maps *map = maps_create();
    maps_to_brief_put(map, "1", "2");
    for (int n = 2; n < 100; n++) {
        const char *key = maps_to_brief_get(map, brief_sample(n - 1));
        assert_true(maps_to_brief_put(map, key, key));
        assert_int_equal(to_brief_get(map, n), n);
        to_brief_put(map, n, n + 1);
    }
    maps_of_wordy_add(map, LONG_TEXT);
    const char *member = NULL;
    for (size_t skipped = 1; skipped < sizeof LONG_TEXT; skipped++) {
        assert_true(maps_of_wordy_next(map, &(size_t){0}, &member));
        assert_true(maps_of_wordy_add(map, member + skipped));
        assert_true(maps_of_wordy_has(map, &LONG_TEXT[skipped]));
    }
}

TEST(a_walk_may_ask_for_keys_or_values_alone) {
    Maps *map = maps_create();
    maps_by_int8_put(map, -1, 2);
    int8_t key = 0;
    int32_t value = 0;
    assert_true(maps_by_int8_next(map, &(size_t){0}, &key, NULL) && key == -1);
    assert_true(maps_by_int8_next(map, &(size_t){0}, NULL, &value) && value == 2);
}

TEST(a_dead_weak_value_keeps_its_key) {
    Maps *map = maps_create();
    Probe *doomed = probe_new("9");
    maps_to_weak_put(map, "1", doomed);
    ref_release(doomed);
    assert_true(maps_to_weak_has(maps_clone(map), "1"));
    assert_null(maps_to_weak_get(map, "1"));
    assert_true(maps_to_weak_next(map, &(size_t){0}, NULL, &doomed));
    assert_null(doomed);
}
