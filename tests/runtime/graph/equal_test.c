/* ref_equal, ref_hash and ref_each_child on graphs. tests/generator covers each kind of field. */
#include "testing.h"

#include <math.h>

#include "pairs.h"

static Ref *number(int64_t value) {
    return REF(ref_integer_create(value));
}

static Ref *pair(Ref *left, Ref *right) {
    Pair *made = pair_create();
    assert_true(pair_set_left(made, left) && pair_set_right(made, right));
    return REF(made);
}

TEST(null_equals_only_null) {
    Ref *none = NULL;
    assert_unlike(none, ref_null_create());
    assert_alike(pair(NULL, NULL), pair(NULL, NULL));
    assert_unlike(pair(NULL, NULL), pair(NULL, REF(ref_null_create())));
    assert_unlike(pair(number(1), NULL), pair(NULL, number(1)));
}

TEST(a_subclass_does_not_equal_its_parent) {
    assert_unlike(pair_create(), triple_create());
    assert_unlike(pair(REF(pair_create()), NULL), pair(REF(triple_create()), NULL));
}

TEST(all_nans_are_equal_and_so_are_both_zeros) {
    assert_alike(ref_double_create(NAN), ref_double_create(-nan("7")));
    assert_alike(ref_float_create(NAN), ref_float_create(-nanf("7")));
    assert_alike(ref_double_create(0.0), ref_double_create(-0.0));
    assert_alike(ref_float_create(0.0F), ref_float_create(-0.0F));
    assert_unlike(ref_double_create(NAN), ref_double_create(INFINITY));
    assert_unlike(ref_double_create(1), ref_double_create(nextafter(1, 2)));
}

/* A ladder of `height` rungs has 2^height paths. */
static Ref *ladder(int height, int64_t bottom) {
    Ref *top = number(bottom);
    for (int i = 0; i < height; i++) {
        top = pair(top, top);
    }
    return top;
}

static Ref *tree(int height, int64_t last_leaf) {
    return height ? pair(tree(height - 1, 1), tree(height - 1, last_leaf)) : number(last_leaf);
}

TEST(sharing_alone_tells_nothing_apart) {
    assert_alike(ladder(6, 1), tree(6, 1));
    assert_unlike(ladder(6, 1), tree(6, 2));
}

TEST(shared_parts_are_compared_once) {
    assert_alike(ladder(200, 1), ladder(200, 1));
    assert_unlike(pair(ladder(200, 1), number(1)), pair(ladder(200, 1), number(2)));
    assert_unlike(ladder(200, 1), ladder(200, 2));
}

/* A ring that only holds itself, with one digit on each link. */
static Pair *ring(const char *digits) {
    REF_POOL_SCOPE("ring");
    Pair *first = pair_cast(pair(NULL, number(digits[0])));
    Pair *last = first;
    while (*++digits) {
        pair_set_left(last, pair(NULL, number(*digits)));
        last = pair_cast(pair_get_left(last));
    }
    pair_set_left(last, REF(first));
    return first;
}

static Likeness ring_likeness(const char *a, const char *b) {
    Pair *rings[] = {ring(a), ring(b)};
    Likeness found = likeness(REF(rings[0]), REF(rings[1]));
    pair_clear_left(rings[0]);
    pair_clear_left(rings[1]);
    return found;
}

TEST(cycles_are_equal_when_no_path_tells_them_apart) {
    assert_int_equal(ring_likeness("1", "1"), ALIKE);
    assert_int_equal(ring_likeness("1", "111"), ALIKE);
    assert_int_equal(ring_likeness("1212", "121212"), ALIKE);
    assert_int_equal(ring_likeness("12", "21"), UNLIKE);
    assert_int_equal(ring_likeness("12112", "12112121"), UNLIKE); /* the 12th digits differ */
}

/* Comparing each link with each would take 10^10 steps. */
TEST(rings_of_different_lengths_are_compared_in_one_pass) {
    static char digits[100002];
    memset(digits, '1', sizeof digits - 1);
    assert_int_equal(ring_likeness(digits, digits + 1), ALIKE);
}

TEST(a_difference_is_found_at_any_place_in_a_ring) {
    for (size_t place = 0; place < 100; place++) {
        char digits[101] = "";
        memset(digits, '1', 100);
        digits[place] = '2';
        assert_int_equal(ring_likeness(digits, "1111111"), UNLIKE);
        assert_int_equal(ring_likeness(digits, digits), ALIKE);
    }
}

static Ref *dictionary(int size, int step) {
    RefDictionary *made = ref_dictionary_create();
    for (int i = 0; i < size; i++) {
        int key = i * step % size;
        RefString *name = ref_string_create_format("%d", key);
        ref_dictionary_put(made, ref_string_get_value(name), number(key));
    }
    return REF(made);
}

TEST(the_order_of_a_map_is_ignored_at_any_size_and_depth) {
    for (int size = 1; size < 40; size++) {
        Ref *a = dictionary(size, 1);
        Ref *b = dictionary(size, 41);
        for (int depth = 0; depth < 5; depth++) {
            assert_alike(a, b);
            a = pair(a, NULL);
            b = pair(b, NULL);
        }
    }
}

TEST(hashes_tell_nearby_values_apart) {
    uint64_t hashes[400];
    for (size_t i = 0; i < LENGTH(hashes); i += 4) {
        int value = (int)i;
        hashes[i] = ref_hash(number(value));
        hashes[i + 1] = ref_hash(pair(number(value), number(1)));
        hashes[i + 2] = ref_hash(pair(number(1), number(value)));
        hashes[i + 3] = ref_hash(ref_string_create_format(LONG_TEXT "%d", value));
    }
    for (size_t i = 0; i < LENGTH(hashes); i++) {
        for (size_t j = 0; j < i; j++) {
            assert_true(hashes[i] != hashes[j]);
        }
    }
}

/* Eight levels of 25 keys, and the value at one place differs. */
static Ref *record(int changed) {
    Ref *inner = NULL;
    for (int place = 0; place < 200;) {
        RefDictionary *level = ref_dictionary_create();
        assert_true(!inner || ref_dictionary_put(level, "inner", inner));
        for (char key[] = "a"; *key < 'a' + 25; key[0]++) {
            ref_dictionary_put(level, key, number(place++ == changed));
        }
        inner = REF(level);
    }
    return inner;
}

TEST(the_hash_reads_the_whole_of_an_ordinary_record_and_allocates_nothing) {
    const Ledger *ledger = count_allocations();
    uint64_t hashes[201];
    for (size_t i = 0; i < LENGTH(hashes); i++) {
        REF_POOL_SCOPE("record");
        Ref *held = pair(record((int)i), NULL);
        size_t calls = ledger->calls;
        hashes[i] = ref_hash(held);
        assert_int_equal(ledger->calls, calls);
        for (size_t j = 0; j < i; j++) {
            assert_true(hashes[i] != hashes[j]);
        }
    }
}

TEST(maps_hash_alike_on_both_sides_of_the_size_that_is_read_whole) {
    for (int size = 2046; size < 2051; size++) {
        int step = size - 1;
        assert_alike(pair(dictionary(size, 1), NULL), pair(dictionary(size, step), NULL));
    }
}

TEST(the_start_of_a_large_object_is_still_read) {
    assert_true(ref_hash(pair(pair(number(1), ladder(100, 1)), NULL)) !=
                ref_hash(pair(pair(number(2), ladder(100, 1)), NULL)));
}

/* Reading all of the text for each reference would be a terabyte. */
TEST(a_large_object_that_is_held_many_times_is_not_read_each_time) {
    RefString *text = ref_string_create_format("%*s", 1 << 25, "");
    RefArray *list = ref_array_create();
    for (int i = 0; i < 1 << 15; i++) {
        ref_array_append(list, REF(text));
    }
    assert_alike(list, ref_clone(list));
    uint64_t before = ref_hash(list);
    ref_string_append(text, "!");
    assert_true(ref_hash(list) != before);
}

TEST(long_containers_of_values_hash_alike_below_the_root) {
    Tally *tallies[] = {tally_create(), tally_create()};
    for (int i = 0; i < 600; i++) {
        for (int side = 0; side < 2; side++) {
            tally_order_append(tallies[side], i);
            tally_seen_add(tallies[side], side ? i : 599 - i);
        }
    }
    assert_alike(pair(REF(tallies[0]), NULL), pair(REF(tallies[1]), NULL));
}

static void note_child(Ref *child, void *context) {
    note("%s%d", (const char *)context, (int)ref_integer_get_value(ref_integer_cast(child)));
}

TEST(each_child_gives_every_strong_reference_and_no_other) {
    Triple *triple = triple_create();
    ref_each_child(triple, note_child, "#");
    ref_each_child(number(1), note_child, "#");
    assert_notes("");

    Ref *twice = number(1);
    pair_set_right(as_pair(triple), twice);
    triple_rest_append(triple, NULL);
    triple_rest_append(triple, twice);
    triple_by_name_put(triple, "gone", number(0));
    triple_by_name_put(triple, "a", number(2));
    triple_by_name_remove(triple, "gone");
    triple_members_add(triple, number(3));
    triple_set_kept(triple, number(4));
    triple_set_owner(triple, number(5));
    triple_seen_append(triple, number(6));
    ref_each_child(triple, note_child, "#");
    assert_notes("#1 #1 #2 #3 #4");
    assert_count(twice, 3);
}

/* The first turn replaces the field ahead, and the third moves the list and then empties it. */
static void edit_row(Ref *child, void *row) {
    note_child(child, "#");
    if (child == pair_get_left(row)) {
        pair_set_right(row, number(7));
    } else if (child == lineup_rest_at(row, 0)) {
        assert_true(lineup_rest_reserve(row, 1000));
    } else if (child == lineup_rest_at(row, 1)) {
        lineup_rest_clear(row);
    }
}

static void edit_map(Ref *child, void *triple) {
    note_child(child, "#");
    triple_by_name_clear(triple);
}

TEST(each_child_sees_the_edits_that_its_visitor_makes) {
    Lineup *row = lineup_create();
    pair_set_left(as_pair(row), number(1));
    pair_set_right(as_pair(row), number(2));
    Triple *triple = triple_create();
    for (int i = 3; i < 6; i++) {
        lineup_rest_append(row, number(i));
        triple_by_name_put(triple, ((char[]){(char)('a' + i), 0}), number(i));
    }
    ref_each_child(row, edit_row, row);
    assert_notes("#1 #7 #3 #4");
    ref_each_child(triple, edit_map, triple);
    assert_notes("#3");
}

enum { SAMPLE_CHANGES = 11 };

static Pair *holder_of_sample(int change, bool in_another_way) {
    Sample *sample = sample_create();
    if (in_another_way) { /* which leaves other bytes behind */
        sample_set_label(sample, "what was there before");
        sample_set_ignored(sample, 1);
    }
    float zero = in_another_way ? -0.0F : 0.0F;
    sample_set_flag(sample, change == 1);
    sample_set_wide(sample, change == 2 ? INT64_MIN : 0);
    sample_set_real(sample, change == 3 ? (in_another_way ? -NAN : NAN) : zero);
    sample_set_extent(sample, (Extent){change == 4 ? 1 : zero, change == 5 ? 256 : 0});
    sample_set_label(sample, change == 6 ? "a text that is too long to be inline" : "short");
    sample_counts_append(sample, change == 7 ? 256 : 0);
    assert_true(change != 8 || sample_others_append(sample, REF(pair_create())));
    assert_true(change != 9 || pair_set_right(as_pair(sample), REF(pair_create())));
    if (change == 10) {
        sample_set_absent(sample, 0);
    }
    Pair *holder = pair_new();
    pair_set_left(holder, REF(sample));
    end_frame();
    return holder;
}

TEST(each_form_of_value_counts_and_only_by_its_value) {
    for (int i = 0; i < SAMPLE_CHANGES * SAMPLE_CHANGES; i++) {
        Pair *a = holder_of_sample(i / SAMPLE_CHANGES, false);
        Pair *b = holder_of_sample(i % SAMPLE_CHANGES, true);
        bool are_alike = i / SAMPLE_CHANGES == i % SAMPLE_CHANGES;
        assert_int_equal(ref_equal(a, b), are_alike);
        assert_int_equal(ref_equal(pair_get_left(a), pair_get_left(b)), are_alike);
        assert_int_equal(ref_hash(a) == ref_hash(b), are_alike);
        ref_release(a);
        ref_release(b);
    }
}
