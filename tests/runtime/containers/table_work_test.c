/* Hash tables do work in step with their use. The runtime is included, to see into its buckets. */
#include "ref.c" /* NOLINT(bugprone-suspicious-include) */

#include "testing.h"

#include "hashed.h"

enum { KEYS = 20000 };

/* Random hashes would make a look-up pass about 1.2 buckets, and a miss no more than 40 or so. */
static void check_spread(const Ref__Table *table) {
    size_t steps = 0;
    size_t run = 0;
    uint32_t mask = table_mask(table);
    for (uint32_t i = 0; i <= mask; i++) {
        uint32_t bucket = table->buckets[i];
        run = bucket ? run + 1 : 0;
        assert_true(run <= 100);
        if (bucket && bucket != VACATED) {
            steps += 1 + ((i - bucket_entry(table, bucket)->hash) & mask);
        }
    }
    assert_true(steps >= KEYS && steps <= 2 * KEYS);
}

/* The table of a wrapper. */
#define table_of(object) (*(Ref__Table **)(REF(object) + 1))

TEST(patterned_integers_spread_out) {
    for (unsigned shift = 0; shift <= 48; shift += 4) {
        const uint64_t steps[] = {UINT64_C(1) << shift, (UINT64_C(1) << shift) + 1};
        for (size_t i = 0; i < LENGTH(steps); i++) {
            Numbers *map = numbers_create();
            for (uint64_t key = 0; key < KEYS; key++) {
                numbers_put(map, (int64_t)(key * steps[i]), 1);
            }
            check_spread(table_of(map));
            end_frame();
        }
    }
}

TEST(strings_that_differ_only_in_one_place_spread_out) {
    const size_t lengths[] = {3, 4, 7, 8, 15, 16, 17, 33, 100};
    for (size_t i = 0; i < LENGTH(lengths) * 3; i++) {
        size_t length = lengths[i / 3];
        char key[101] = "";
        memset(key, 'x', length);
        char *place = key + (length - 3) * (i % 3) / 2;
        Words *words = words_create();
        for (int n = 0; n < KEYS; n++) {
            place[0] = (char)('0' + n % 32);
            place[1] = (char)('0' + n / 32 % 32);
            place[2] = (char)('0' + n / 1024);
            words_add(words, key);
        }
        check_spread(table_of(words));
        end_frame();
    }
}

TEST(strings_that_collide_under_well_known_hashes_spread_out) {
    const char *pairs[] = {"AaBB", "EzFY", "abba"}; /* times 31, times 33, and any sum */
    for (size_t i = 0; i < LENGTH(pairs); i++) {
        Words *words = words_create();
        for (unsigned n = 0; n < KEYS; n++) {
            char key[31] = "";
            for (size_t bit = 0; bit < 15; bit++) {
                memcpy(key + 2 * bit, pairs[i] + (n >> bit & 1 ? 2 : 0), 2);
            }
            words_add(words, key);
        }
        check_spread(table_of(words));
    }
}

TEST(neighbouring_addresses_spread_out) {
    RefSet *set = ref_set_create();
    for (int n = 0; n < KEYS; n++) {
        ref_set_add(set, REF(ref_null_create()));
    }
    check_spread(table_of(set));
}

/* A rebuild costs as much as the bytes that it allocates. A full table is the worst case. */
TEST(churn_rebuilds_rarely_and_stays_small) {
    const Ledger *ledger = count_allocations();
    const int64_t sizes[] = {1, 1023, 1024, 1025, 4096};
    for (size_t i = 0; i < LENGTH(sizes); i++) {
        Ledger before = *ledger;
        Numbers *map = numbers_new();
        for (int64_t key = 0; key < KEYS; key++) {
            assert_true(numbers_put(map, key, 1));
            assert_true(key < sizes[i] || numbers_remove(map, key - sizes[i]));
        }
        assert_true(ledger->total_bytes - before.total_bytes < (size_t)KEYS * 200);
        assert_true(ledger->live_bytes - before.live_bytes < (size_t)sizes[i] * 200 + 4096);
        ref_release(map);
    }
}

TEST(a_key_that_comes_and_goes_uses_one_bucket) {
    Numbers *map = numbers_create();
    for (int64_t key = 0; key < KEYS; key++) {
        numbers_put(map, key, 1);
    }
    while (table_of(map)->used < table_of(map)->capacity) {
        assert_true(numbers_put(map, -1, 1) && numbers_remove(map, -1));
    }
    check_spread(table_of(map));
}

TEST(a_walk_passes_each_run_of_gaps_in_one_step) {
    enum { SIZE = 307 }; /* a prime, so that each stride removes every key */
    const int64_t strides[] = {1, 2, 113, SIZE - 1};
    for (size_t i = 0; i < LENGTH(strides); i++) {
        Numbers *map = numbers_create();
        for (int64_t key = 0; key < SIZE; key++) {
            numbers_put(map, key, 1);
        }
        for (int64_t removed = 1; removed < SIZE; removed++) {
            assert_true(numbers_remove(map, removed * strides[i] % SIZE));
            size_t met = 0;
            for (size_t at = 0; at < SIZE;) {
                at += table_entry(table_of(map), at)->gaps;
                assert_true(at == SIZE || numbers_has(map, (int64_t)at));
                met += at++ < SIZE;
            }
            assert_int_equal(met, SIZE - removed);
        }
    }
}

TEST(lists_and_strings_grow_by_a_factor) {
    const Ledger *ledger = count_allocations();
    RefArray *list = ref_array_create();
    RefString *text = ref_string_create("");
    for (int n = 0; n < KEYS; n++) {
        ref_array_append(list, REF(text));
        ref_string_append(text, "x");
    }
    assert_true(ledger->calls >= 1 && ledger->calls <= 100);
}
