/* Loops and walks whose body changes the container. */
#include "testing.h"

#include "hashed.h"
#include "queues.h"

#include <setjmp.h>

enum { MOST = 64, MORE_THAN_THE_LOG = 40 };

static uint64_t seed;

static size_t random_below(size_t limit) {
    seed = (seed * 6364136223846793005U) + 1442695040888963407U;
    return (size_t)(seed >> 33) % limit;
}

/* So many removals from another list that the thread's log forgets those before them. */
static void overflow_the_log(void) {
    Queue *other = queue_new();
    for (int i = 0; i < MORE_THAN_THE_LOG; i++) {
        assert_true(queue_small_append(other, 1) && queue_small_remove_at(other, 0));
    }
    ref_release(other);
}

TEST(any_edits_to_a_list_with_repeats_skip_and_repeat_nothing) {
    for (int round = 0; round < 2000; round++) {
        Queue *queue = queue_create();
        for (size_t left = random_below(8); left; left--) {
            queue_numbers_append(queue, (int32_t)random_below(2));
        }
        size_t next = 0;
        int turns = 0;
        REF_EACH(number, queue_numbers, queue) {
            assert_true(next < queue_numbers_count(queue));
            assert_int_equal(number, queue_numbers_at(queue, next++));
            for (size_t edits = turns++ < MOST ? random_below(4) : 0; edits; edits--) {
                size_t index = random_below(queue_numbers_count(queue) + 1);
                if (random_below(2)) {
                    queue_numbers_insert(queue, index, (int32_t)random_below(2));
                    next += index < next;
                } else if (queue_numbers_remove_at(queue, index)) {
                    next -= index < next;
                }
            }
        }
        assert_int_equal(next, queue_numbers_count(queue));
        end_frame();
    }
}

TEST(a_busy_turn_may_remove_the_current_value_and_append_equal_ones) {
    for (int round = 0; round < 500; round++) {
        Queue *queue = queue_create();
        queue_numbers_append(queue, 7);
        size_t added = 1;
        size_t turns = 0;
        size_t kept = 0;
        REF_EACH(number, queue_numbers, queue) {
            assert_true(number == 7 && turns++ < added);
            kept += !(random_below(2) && queue_numbers_remove_at(queue, kept));
            for (size_t left = added < MOST ? random_below(3) : 0; left; left--) {
                added += queue_numbers_append(queue, 7);
            }
            overflow_the_log();
        }
        assert_int_equal(turns, added);
        end_frame();
    }
}

TEST(a_busy_turn_may_remove_the_current_value) {
    const char *texts[] = {"a", "a", "a text that is too long to be inline", "b", "a", "a"};
    for (unsigned removed = 0; removed < 1U << LENGTH(texts); removed++) {
        Queue *queue = queue_create();
        for (size_t i = 0; i < LENGTH(texts); i++) {
            queue_texts_append(queue, texts[i]);
        }
        size_t turn = 0;
        size_t kept = 0;
        REF_EACH(text, queue_texts, queue) {
            assert_true(turn < LENGTH(texts));
            assert_string_equal(text, texts[turn]);
            kept += !(removed >> turn++ & 1 && queue_texts_remove_at(queue, kept));
            overflow_the_log();
        }
        assert_int_equal(turn, LENGTH(texts));
    }
}

/* The new one is likely to get the address of one that has just died. */
static void append_task(Queue *queue, int32_t *made) {
    Task *task = task_new((*made)++);
    assert_true(queue_tasks_append(queue, task));
    ref_release(task);
}

TEST(a_task_that_replaces_the_only_one_is_visited) {
    Queue *queue = queue_create();
    int32_t made = 0;
    append_task(queue, &made);
    REF_EACH(task, queue_tasks, queue) {
        assert_true(queue_tasks_remove(queue, task));
        if (made < 10) {
            append_task(queue, &made);
        }
        overflow_the_log();
    }
    assert_true(made == 10 && !queue_tasks_count(queue));
}

TEST(a_task_that_comes_and_goes_does_not_repeat_the_last_one) {
    Queue *queue = queue_create();
    int32_t made = 0;
    append_task(queue, &made);
    REF_EACH(task, queue_tasks, queue) {
        assert_true(task_get_number(task) == 0 && made == 1);
        append_task(queue, &made);
        assert_true(queue_tasks_remove_at(queue, 1));
        overflow_the_log();
    }
}

TEST(what_is_added_after_a_clear_is_visited) {
    Queue *queue = queue_create();
    Numbers *map = numbers_create();
    for (int32_t i = 0; i < 3; i++) {
        assert_true(queue_numbers_append(queue, i) && numbers_put(map, i, 0));
    }
    Queue *copy = queue_clone(queue);
    REF_EACH(number, queue_numbers, copy) {
        note("%d", (int)number);
        if (number % 10 == 1 && number < 20) {
            queue_numbers_clear(copy);
            for (int32_t i = 9; i < 12; i++) {
                queue_numbers_append(copy, number + i);
            }
            overflow_the_log();
        }
    }
    assert_notes("0 1 10 11 20 21 22");
    REF_EACH_ENTRY(key, value, numbers, map) {
        note("%d", (int)key);
        if (key % 10 == 1 && key < 20) {
            numbers_clear(map);
            for (int32_t i = 9; i < 12; i++) {
                numbers_put(map, key + i, value);
            }
        }
    }
    assert_notes("0 1 10 11 20 21 22");
}

TEST(a_busy_turn_may_remove_any_objects_while_the_current_or_the_next_stays) {
    for (int round = 0; round < 1000; round++) {
        Queue *queue = queue_create();
        int32_t made = 0;
        int32_t expected = 0;
        while (made < 12) {
            append_task(queue, &made);
        }
        REF_EACH(task, queue_tasks, queue) {
            int32_t number = task_get_number(task);
            assert_int_equal(number, expected);
            Task *next = queue_tasks_at(queue, (size_t)queue_tasks_index_of(queue, task) + 1);
            const Task *stays = next && random_below(2) ? next : task;
            for (size_t i = queue_tasks_count(queue); i--;) {
                if (queue_tasks_at(queue, i) != stays && !random_below(4)) {
                    queue_tasks_remove_at(queue, i);
                }
            }
            while (made < MOST && random_below(3)) {
                append_task(queue, &made);
            }
            overflow_the_log();
            expected = -1;
            for (size_t i = queue_tasks_count(queue); i--;) {
                int32_t later = task_get_number(queue_tasks_at(queue, i));
                expected = later > number ? later : expected;
            }
        }
        assert_int_equal(expected, -1);
        end_frame();
    }
}

TEST(an_inner_loop_may_remove_the_outer_loops_item) {
    Queue *queue = queue_create();
    for (int32_t i = 0; i < 6; i++) {
        queue_numbers_append(queue, i);
    }
    REF_EACH(outer, queue_numbers, queue) {
        note("%d", (int)outer);
        REF_EACH(inner, queue_numbers, queue) {
            if (inner / 2 == outer / 2) {
                queue_numbers_remove(queue, inner);
            }
        }
    }
    assert_notes("0 2 4");
}

TEST(a_longjmp_out_of_a_loop_leaves_nothing_behind) {
    static jmp_buf way_out;
    static Queue *queue;
    queue = queue_create();
    assert_true(queue_numbers_append(queue, 1) && queue_numbers_append(queue, 2));
    if (!setjmp(way_out)) {
        REF_EACH(number, queue_numbers, queue) {
            longjmp(way_out, number);
        }
    }
    REF_EACH(number, queue_numbers, queue) {
        assert_true(queue_numbers_remove(queue, number));
    }
    assert_int_equal(queue_numbers_count(queue), 0);
}

TEST(a_walk_meets_each_key_that_stays_or_is_added_once_and_in_order) {
    for (int round = 0; round < 300; round++) {
        Numbers *map = numbers_create();
        int64_t added = 0;
        for (size_t left = random_below(20); left; left--) {
            numbers_put(map, added++, 1);
        }
        int64_t expected = 0;
        REF_EACH_ENTRY(key, value, numbers, map) {
            assert_true(key == expected && value == 1);
            for (size_t edits = added < 500 ? random_below(12) : 0; edits; edits--) {
                if (random_below(3)) {
                    numbers_remove(map, added - 1 - (int64_t)random_below(12));
                } else {
                    numbers_put(map, added++, 1);
                }
            }
            do {
                expected++;
            } while (expected < added && !numbers_has(map, expected));
        }
        assert_int_equal(expected, added);
        end_frame();
    }
}

TEST(a_set_may_be_emptied_and_refilled_on_the_way) {
    Words *words = words_create();
    words_add(words, "a");
    REF_EACH(word, words, words) {
        const char next[] = {(char)(word[0] + 1), '\0'};
        note("%s", word);
        words_remove(words, word);
        assert_true(next[0] == 'h' || words_add(words, next));
    }
    assert_notes("a b c d e f g");
}

TEST(loops_over_maps_and_sets_take_break_continue_and_null) {
    Numbers *map = numbers_create();
    for (int32_t i = 0; i < 5; i++) {
        numbers_put(map, i, -i);
    }
    REF_EACH_ENTRY(key, value, numbers, map) {
        if (key == 1) {
            continue;
        }
        if (key == 3) {
            break;
        }
        note("%d:%d", (int)key, (int)value);
    }
    REF_EACH_ENTRY(key, value, numbers, (const Numbers *)NULL) {
        fail();
    }
    REF_EACH(word, words, (const Words *)NULL) {
        fail();
    }
    assert_notes("0:0 2:-2");
}
