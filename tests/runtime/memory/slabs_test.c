/* The object cache, which is on only without sanitizers, checks and custom allocators. */
#include "testing.h"

#include <malloc.h>

enum { COUNT = 1000000 };
static RefInteger *numbers[COUNT];

static size_t malloc_bytes(void) {
    struct mallinfo2 info = mallinfo2();
    return info.uordblks + info.hblkhd;
}

static void fill(size_t step) {
    for (size_t i = 0; i < COUNT; i += step) {
        numbers[i] = ref_integer_new((int64_t)i);
    }
}

static void drain(size_t stride) {
    for (size_t i = 0; i < COUNT; i++) {
        size_t index = (size_t)((uint64_t)i * stride % COUNT);
        assert_int_equal(ref_integer_get_value(numbers[index]), index);
        ref_release(numbers[index]);
    }
}

TEST(memory_goes_back_to_malloc_in_any_order_of_death) {
    const size_t strides[] = {1, COUNT - 1, 7919};
    for (size_t i = 0; i < LENGTH(strides); i++) {
        size_t before = malloc_bytes();
        fill(1);
        size_t taken = malloc_bytes() - before;
        assert_true(taken >= COUNT * sizeof(RefInteger) && taken <= COUNT * 28);
        drain(strides[i]);
        assert_true(malloc_bytes() < before + taken / 4);
        ref_shutdown();
        assert_true(malloc_bytes() < before + 4096);
    }
}

TEST(holes_are_filled_before_more_is_taken) {
    fill(1);
    size_t full = malloc_bytes();
    for (size_t i = 0; i < COUNT; i += 2) {
        ref_release(numbers[i]);
    }
    fill(2);
    assert_true(malloc_bytes() <= full);
    drain(1);
}

TEST(an_object_outlives_shutdown) {
    Probe *probe = probe_new(LONG_TEXT);
    uint64_t id = ref_id(probe);
    ref_shutdown();
    probe_create("another");
    assert_string_equal(probe_get_name(probe), LONG_TEXT);
    assert_int_equal(ref_id(probe), id);
    ref_shutdown();
    ref_release(probe);
    assert_notes("another " LONG_TEXT);
}

TEST(blocks_of_every_size_stay_apart) {
    static RefData *blocks[30000];
    uint8_t bytes[700];
    for (size_t i = 0; i < LENGTH(blocks); i++) {
        memset(bytes, (uint8_t)i, sizeof bytes);
        blocks[i] = ref_data_create((RefBytes){bytes, i % sizeof bytes});
    }
    for (size_t i = 0; i < LENGTH(blocks); i++) {
        memset(bytes, (uint8_t)i, sizeof bytes);
        assert_memory_equal(ref_data_get_value(blocks[i]).data, bytes, i % sizeof bytes);
    }
}
