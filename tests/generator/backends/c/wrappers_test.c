/* Wrappers, `readonly` and `compare: false`. */
#include "testing.h"

#include "wrappers.h"

TEST(a_wrapper_of_one_value_has_a_field_named_value) {
    assert_string_equal(title_get_value(title_create()), "untitled");
    assert_int_equal(tint_get_value(tint_clone(tint_create((Rgb){1, 2, 3}))).blue, 3);
    MaybeCount *count = maybe_count_create();
    maybe_count_set_value(count, 0);
    assert_true(maybe_count_has_value(count));
    maybe_count_clear_value(count);
    assert_alike(count, maybe_count_create());

    Watcher *watcher = watcher_create();
    Row *row = row_new();
    assert_true(watcher_set_value(watcher, row) && watcher_get_value(watcher) == row);
    ref_release(row);
    assert_null(watcher_get_value(watcher));
}

static int ascending(int32_t a, int32_t b, void *context) {
    (void)context;
    return a - b;
}

TEST(a_wrapper_of_a_container_has_the_verbs_alone) {
    Row *row = row_create();
    assert_true(row_reserve(row, 9) && row_append(row, 5) && row_insert(row, 0, 7));
    assert_true(row_append(row, 1) && row_set(row, 2, 6) && row_sort(row, ascending, NULL));
    assert_true(row_remove(row, 6) && row_index_of(row, 7) == 1 && row_remove_at(row, 0));
    assert_true(row_count(row) == 1 && row_at(row, 0) == 7 && row_items(row)[0] == 7);
    row_clear(row);
    assert_alike(row, row_create());

    Triangle *triangle = triangle_create();
    assert_true(triangle_set(triangle, 2, 0.5F) && triangle_count(triangle) == 3);
    assert_true(triangle_at(triangle, 2) == 0.5F && triangle_items(triangle)[0] == 0);

    Index *index = index_create();
    Row *found = NULL;
    assert_true(index_put(index, "a", row) && index_has(index, "a") && index_count(index) == 1);
    assert_true(index_next(index, &(size_t){0}, NULL, &found) && found == index_get(index, "a"));
    assert_true(index_remove(index, "a"));
    index_clear(index);

    Levels *levels = levels_create();
    Level level = LEVEL_ZERO;
    assert_true(levels_add(levels, LEVEL_TWO) && levels_has(levels, LEVEL_TWO));
    assert_true(levels_next(levels, &(size_t){0}, &level) && levels_remove(levels, level));
    levels_clear(levels);
    assert_int_equal(levels_count(levels), 0);
}

TEST(wrappers_nest_containers) {
    Grid *grid = grid_create();
    grid_append(grid, row_create());
    row_append(grid_at(grid, 0), 1);
    Grid *copy = grid_clone(grid);
    assert_alike(grid, copy);
    row_set(grid_at(copy, 0), 0, 2);
    assert_unlike(grid, copy);
}

/* `readonly` leaves these names free, and generated code does not call them. */
extern int guarded_set_name, guarded_set_name_n, guarded_set_limit, guarded_clear_limit,
    guarded_set_row, guarded_clear_row, guarded_set_parent, guarded_pair_set, guarded_order_append,
    guarded_order_insert, guarded_order_set, guarded_order_remove_at, guarded_order_remove,
    guarded_order_clear, guarded_order_reserve, guarded_order_sort, guarded_ages_put,
    guarded_ages_remove, guarded_ages_clear, guarded_ids_add, guarded_ids_remove, guarded_ids_clear,
    frozen_append;

static void guarded_set_size(Guarded *self, int32_t size) {
    guarded_priv_set_size(self, size < 0 ? 0 : size);
}

TEST(readonly_renames_every_mutator_and_no_reader) {
    Guarded *g = guarded_create(-1);
    assert_int_equal(guarded_get_size(g), -1);
    guarded_set_size(g, -1);
    assert_int_equal(guarded_get_size(g), 0);
    assert_true(guarded_priv_set_name(g, "a") && guarded_priv_set_name_n(g, "bc", 1));
    assert_true(guarded_get_name_length(g) == 1 && *guarded_get_name(g) == 'b');
    guarded_priv_set_limit(g, 1);
    assert_true(guarded_priv_set_row(g, row_create()) && guarded_priv_set_parent(g, g));
    assert_true(guarded_has_limit(g) && guarded_has_row(g) && guarded_get_parent(g) == g);
    guarded_priv_clear_limit(g);
    guarded_priv_clear_row(g);
    assert_true(guarded_priv_pair_set(g, 1, 4) && guarded_pair_at(g, 1) == 4);
    assert_true(guarded_priv_order_reserve(g, 9) && guarded_priv_order_append(g, 5));
    assert_true(guarded_priv_order_insert(g, 0, 6) && guarded_priv_order_set(g, 1, 7));
    assert_true(guarded_priv_order_sort(g, ascending, NULL) && guarded_priv_order_remove(g, 5));
    assert_true(guarded_priv_order_remove_at(g, 0) && guarded_order_index_of(g, 7) == 1);
    assert_true(guarded_priv_ages_put(g, 1, 2) && guarded_ages_get(g, 1) == 2);
    assert_true(guarded_priv_ids_add(g, 1) && guarded_ids_has(g, 1));
    assert_alike(g, guarded_clone(g));
    assert_true(guarded_priv_ages_remove(g, 1) && guarded_priv_ids_remove(g, 1));
    guarded_priv_order_clear(g);
    guarded_priv_ages_clear(g);
    guarded_priv_ids_clear(g);
    assert_int_equal(guarded_order_count(g), 0);

    Frozen *frozen = frozen_create();
    assert_true(frozen_priv_append(frozen, 3) && frozen_at(frozen, 0) == 3);
}

TEST(a_field_that_is_not_compared_is_still_cloned) {
    Loose *loose = loose_create(1, 0.5, LONG_TEXT);
    loose_set_data(loose, (RefBytes){(const uint8_t *)"ab", 2});
    loose_set_tint(loose, (Rgb){1, 2, 3});
    loose_pair_set(loose, 1, 4);
    loose_order_append(loose, "a");
    loose_ages_put(loose, 1, 2);
    loose_ids_add(loose, 1);
    assert_alike(loose, loose_create(1, 0, ""));
    assert_unlike(loose, loose_create(2, 0.5, LONG_TEXT));
    RefString *text = ref_string_create(printed(loose));
    assert_string_equal(printed(loose_clone(loose)), ref_string_get_value(text));
}
