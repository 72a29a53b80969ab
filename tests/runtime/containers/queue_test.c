/* Lists that lose items at the front, and sorts that are left early. */
#include "testing.h"

#include "queues.h"

TEST(removing_the_first_item_moves_no_other) {
    Queue *queue = queue_create();
    for (int i = 0; i < 100000; i++) {
        assert_true(queue_small_append(queue, (uint8_t)i));
    }
    const uint8_t *items = queue_small_items(queue);
    for (int i = 1; i < 99000; i++) {
        assert_true(queue_small_remove_at(queue, 0));
        assert_ptr_equal(queue_small_items(queue), items + i);
        assert_int_equal(queue_small_at(queue, 0), (uint8_t)i);
    }
}

TEST(a_queue_stays_in_flat_memory_and_is_seldom_moved) {
    const Ledger *ledger = count_allocations();
    Queue *queue = queue_new();
    for (int i = 0; i < 1024; i++) {
        assert_true(queue_numbers_append(queue, i));
    }
    int moves = 0;
    for (int i = 0; i < 100000; i++) {
        const int32_t *items = queue_numbers_items(queue);
        assert_int_equal(items[0], i);
        assert_true(queue_numbers_remove_at(queue, 0) && queue_numbers_append(queue, i + 1024));
        moves += queue_numbers_items(queue) != items + 1;
    }
    assert_true(moves <= 100 && ledger->live_bytes < sizeof(int32_t) * 1024 * 3);
    ref_release(queue);
}

TEST(random_edits_agree_with_an_array) {
    static int model[4000];
    size_t count = 0;
    uint32_t seed = 1;
    count_allocations();
    Queue *queue = queue_create();
    for (int turn = 0; turn < 20000; turn++) {
        seed = (seed * 1664525) + 1013904223;
        bool grows = !count || (seed >> 28) < (turn / 2000 % 2 ? 5U : 10U);
        size_t index = (seed >> 8) % (count + grows);
        if (seed >> 27 & 1) {
            index = grows ? count : 0;
        }
        if (grows) {
            char text[80];
            snprintf(text, sizeof text, "%d%s", turn, turn % 2 ? LONG_TEXT : "");
            assert_true(queue_texts_insert(queue, index, text));
            assert_true(queue_small_insert(queue, index, (uint8_t)turn));
            memmove(model + index + 1, model + index, (count++ - index) * sizeof *model);
            model[index] = turn;
        } else {
            assert_true(queue_texts_remove_at(queue, index) && queue_small_remove_at(queue, index));
            memmove(model + index, model + index + 1, (--count - index) * sizeof *model);
        }
        for (size_t i = 0; turn % 100 == 0 && i < count; i++) {
            assert_int_equal(strtol(queue_texts_at(queue, i), NULL, 10), model[i]);
            assert_int_equal(queue_small_items(queue)[i], (uint8_t)model[i]);
        }
    }
    assert_alike(queue, queue_clone(queue));
}

static void *refuse_when_told(void *refuses, void *block, size_t old_size, size_t new_size) {
    (void)old_size;
    if (!new_size) {
        free(block);
    }
    return !new_size || *(bool *)refuses ? NULL : realloc(block, new_size);
}

TEST(room_that_was_reserved_is_there_without_memory) {
    static bool refuses;
    assert_true(ref_use_allocator(refuse_when_told, &refuses));
    Queue *queue = queue_create();
    assert_true(queue_numbers_reserve(queue, 1000));
    refuses = true;
    ref__fail(REF_ERROR_NONE);
    for (int i = 0; i < 3000; i++) {
        assert_true(i < 1000 || queue_numbers_remove_at(queue, 0));
        assert_true(queue_numbers_append(queue, i));
    }
    assert_int_equal(ref_last_error(), REF_ERROR_NONE);
    assert_fails(queue_numbers_append(queue, 0), REF_ERROR_MEMORY);
    assert_int_equal(queue_numbers_at(queue, 0), 2000);
}

static jmp_buf way_out;

static int compare_or_leave(int32_t a, int32_t b, void *calls_left) {
    if (!(*(int *)calls_left)--) {
        longjmp(way_out, 1);
    }
    return a - b;
}

static bool sort_within(Queue *queue, int calls) {
    if (setjmp(way_out)) {
        return false;
    }
    return queue_numbers_sort(queue, compare_or_leave, &calls);
}

TEST(a_long_list_is_left_unsorted_without_memory) {
    static bool refuses;
    assert_true(ref_use_allocator(refuse_when_told, &refuses));
    Queue *queue = queue_create();
    for (int i = 0; i < 1000; i++) {
        assert_true(queue_numbers_append(queue, -i));
    }
    refuses = true;
    assert_fails(sort_within(queue, INT32_MAX), REF_ERROR_MEMORY);
    assert_int_equal(queue_numbers_at(queue, 0), 0);
    refuses = false;
    assert_true(sort_within(queue, INT32_MAX));
    for (int i = 0; i < 1000; i++) {
        assert_int_equal(queue_numbers_at(queue, (size_t)i), i - 999);
    }
}

TEST(a_comparison_that_jumps_out_loses_no_item) {
    bool sorted = false;
    for (int calls = 0; !sorted; calls++) {
        Queue *queue = queue_create();
        for (int i = 0; i < 31; i++) {
            assert_true(queue_numbers_append(queue, i * 7 % 31));
        }
        sorted = sort_within(queue, calls);
        for (int i = 0; i < 31; i++) {
            ptrdiff_t index = queue_numbers_index_of(queue, i);
            assert_true(sorted ? index == i : index >= 0);
        }
    }
}
