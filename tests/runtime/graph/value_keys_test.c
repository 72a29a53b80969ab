/* Immutable objects, and the maps and sets that match them by value. */
#include "testing.h"

#include "ledgers.h"

bool stamp_on_init(Stamp *self) {
    stamp_priv_set_serial(self, 1);
    return true;
}

bool stamp_on_clone(Stamp *copy, const Stamp *source) {
    stamp_priv_set_serial(copy, stamp_get_serial(source) + 1);
    return true;
}

static Sum *euros(int64_t cents) {
    return sum_create(cents, "EUR");
}

TEST(a_map_finds_a_key_by_its_value_and_keeps_the_first) {
    Till *till = till_create();
    Sum *first = euros(5);
    assert_true(till_notes_put(till, first, 1) && till_notes_put(till, euros(5), 2));
    assert_int_equal(till_notes_count(till), 1);
    assert_int_equal(till_notes_get(till, euros(5)), 2);
    assert_count(first, 2);
    assert_false(till_notes_has(till, sum_create(5, "USD")));
    assert_false(till_notes_has(till, as_sum(tip_create(5, "EUR"))));
    assert_false(till_notes_has(till, NULL));
    assert_refused(till_notes_put(till, NULL, 1));
    assert_refused(till_notes_remove(till, euros(6)));
    assert_true(till_notes_remove(till, euros(5)));
    assert_count(first, 1);
}

static Till *till_of(int count, bool backwards) {
    Till *till = till_create();
    for (int i = 0; i < count; i++) {
        int cents = backwards ? count - 1 - i : i;
        assert_true(till_notes_put(till, euros(cents), cents) && till_seen_add(till, euros(cents)));
    }
    return till;
}

TEST(keys_survive_growth_removal_and_a_clone) {
    Till *till = till_of(200, false);
    for (int i = 0; i < 200; i += 2) {
        assert_true(till_seen_remove(till, euros(i)) && till_seen_add(till, euros(i + 1)));
    }
    Till *clone = till_clone(till);
    for (int i = 0; i < 200; i++) {
        assert_int_equal(till_seen_has(clone, euros(i)), i % 2);
        assert_int_equal(till_notes_get(clone, euros(i)), i);
    }
}

TEST(equality_and_hash_ignore_the_order) {
    Till *till = till_of(20, false), *other = till_of(20, true);
    assert_alike(till, other);
    assert_true(till_notes_put(other, euros(3), -1));
    assert_unlike(till, other);
    other = till_of(20, true);
    assert_true(till_seen_remove(other, euros(3)) && till_seen_add(other, euros(-3)));
    assert_unlike(till, other);
}

/* Sets within sets. The hash does not read as far down as `cents`, if `depth` is large. */
static Wad *nested(int depth, int64_t cents) {
    Wad *wad = wad_create(0);
    assert_true(wad_priv_sums_append(wad, euros(cents)));
    for (int i = 1; i <= depth; i++) {
        Wad *outer = wad_create(i);
        assert_true(wad_priv_wads_add(outer, wad));
        wad = outer;
    }
    return wad;
}

static Wad *wad_of(int64_t a, int64_t b, int64_t c) {
    Wad *wad = wad_create(0);
    assert_true(wad_priv_wads_add(wad, nested(40, a)) && wad_priv_wads_add(wad, nested(40, b)) &&
                wad_priv_wads_add(wad, nested(40, c)));
    return wad;
}

TEST(keys_with_one_hash_are_told_apart) {
    assert_int_equal(ref_hash(nested(40, 1)), ref_hash(nested(40, 2)));
    assert_int_equal(wad_wads_count(wad_of(1, 2, 1)), 2);
    assert_alike(wad_of(1, 2, 3), wad_of(3, 1, 2));
    assert_unlike(wad_of(1, 2, 3), wad_of(3, 1, 4));
}

TEST(sets_may_nest_far_deeper_than_the_stack_could) {
    Wad *wad = nested(20000, 1);
    assert_true(ref_equal(wad, wad_clone(wad)));
}

TEST(running_out_of_memory_never_adds_a_key_twice) {
    count_allocations();
    Till *till = till_create();
    Payer *first = payer_create(), *second = payer_create();
    Wad *key = nested(40, 1);
    assert_true(till_payers_put(till, nested(40, 1), first));
    size_t nth = 1;
    for (; fail_allocation(nth), !till_payers_put(till, key, second); nth++) {
        assert_int_equal(ref_last_error(), REF_ERROR_MEMORY);
        assert_ptr_equal(payer_get_till(first), till);
        assert_null(payer_get_till(second));
    }
    fail_allocation(0);
    assert_true(nth > 1);
    assert_int_equal(till_payers_count(till), 1);
    assert_true(till_payers_put(till_create(), key, second));
    assert_int_equal(till_payers_count(till), 0);
}

static void note_class(Ref *child, void *context) {
    (void)context;
    note("%s", ref_class_name(ref_class_of(child)));
}

TEST(keys_are_children) {
    Till *till = till_of(1, false);
    Wad *before = wad_create(1), *after = wad_create(2);
    assert_true(till_payers_put(till, before, payer_create()) && ref_share(till));
    assert_true(till_payers_put(till, after, payer_create()));
    assert_true(ref__load_count(REF(before)) & ref__load_count(REF(after)) & REF__SHARED);
    ref_each_child(till, note_class, NULL);
    assert_notes("Sum Sum Wad Payer Wad Payer");
}

TEST(a_linked_key_is_the_copy_if_there_is_one) {
    Till *till = till_create();
    Sum *copied = euros(1), *outside = euros(2), *key;
    assert_true(till_seen_add(till, copied) && till_rates_put(till, copied, 1) &&
                till_rates_put(till, outside, 2));
    Till *clone = till_clone(till);
    size_t cursor = 0;
    assert_true(till_rates_next(clone, &cursor, &key, NULL) && key != copied);
    assert_count(key, 2);
    assert_true(till_rates_next(clone, &cursor, &key, NULL) && key == outside);
    assert_int_equal(till_rates_get(clone, euros(1)), 1);
}

/* This program is also run under REF_DEBUG, which must let all of this pass. */
TEST(hooks_and_reset_fields_may_change_what_is_held) {
    Till *till = till_create();
    Stamp *stamp = stamp_create("paid");
    assert_true(till_stamps_append(till, stamp));
    stamp_priv_set_uses(stamp, 8);
    Stamp *copy = till_stamps_at(till_clone(till), 0);
    assert_int_equal(stamp_get_serial(copy), 2);
    assert_int_equal(stamp_get_uses(copy), 7);
    assert_true(stamp_priv_set_text(ref_copy(stamp), "void"));
}

static Wad *wad_holding(int depth, Wad *first, Wad *second) {
    Wad *wad = wad_create(depth);
    assert_true((!first || wad_priv_wads_add(wad, first)) &&
                (!second || wad_priv_wads_add(wad, second)));
    return wad;
}

/* Whatever the mark, it has the same hash: the mark lies deeper than the hash reads. */
static Wad *buried(int mark) {
    Wad *wad = wad_create(mark);
    for (int i = 0; i < 33; i++) {
        wad = wad_holding(0, wad, NULL);
    }
    return wad;
}

/* Each rung is a set of two keys that collide, and that both hold the rung below. */
static Wad *ladder(int rungs, int mark) {
    Wad *wad = buried(mark);
    while (rungs--) {
        wad = wad_holding(1, wad_holding(2, wad, buried(0)), wad_holding(2, wad, buried(1)));
    }
    return wad;
}

TEST(colliding_keys_that_share_their_parts_take_no_exponential_time) {
    Wad *wad = ladder(24, 5);
    assert_int_equal(wad_wads_count(wad), 2);
    assert_true(ref_equal(wad, ladder(24, 5)));
    ref__fail(REF_ERROR_NONE);
    assert_false(ref_equal(wad, ladder(24, 6)));
    assert_int_equal(ref_last_error(), REF_ERROR_NONE);
}

TEST(colliding_keys_that_nest_too_deep_fail_the_comparison) {
    assert_false(ref_equal(ladder(32, 5), ladder(32, 5)));
    assert_int_equal(ref_last_error(), REF_ERROR_MEMORY);
}
