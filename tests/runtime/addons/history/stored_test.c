/* stored.jsonl is a stream of version 1, which every later release must load. Never rewrite it. */
#include "history_testing.h"

#include <math.h>

static Group *load_stored(bool as_saved_on_windows) {
    int stem = (int)(strlen(__FILE__) - strlen("_test.c"));
    RefString *path = ref_string_create_format("%.*s.jsonl", stem, __FILE__);
    FILE *file = fopen(ref_string_get_value(path), "rb");
    RefString *text = ref_string_create(as_saved_on_windows ? "\xEF\xBB\xBF" : "");
    assert_non_null(file);
    for (int byte; (byte = fgetc(file)) != EOF;) {
        assert_true(ref_string_append_format(
            text, "%s%c", byte == '\n' && as_saved_on_windows ? "\r" : "", byte));
    }
    fclose(file);
    RefJsonError error;
    RefHistory *history = ref_history_load(shape_class(), ref_string_get_value(text),
                                           ref_string_get_value_length(text), &error);
    assert_string_equal(error.message, "");
    return group_cast(ref_history_root(history));
}

static Shape *stored_leaf(void) {
    Shape *leaf = shape_create("é😀 \"q\"\n");
    shape_set_x(leaf, NAN);
    shape_set_blend(leaf, (Blend)9);
    shape_set_layers(leaf, LAYERS_BACK | LAYERS_FRONT | 64);
    assert_true(shape_set_label_n(leaf, "\xFF\0z", 3) &&
                shape_set_data(leaf, (RefBytes){(const uint8_t *)"\0\xFE", 2}) &&
                shape_corners_set(leaf, 3, -7) && shape_set_ink(leaf, ink_create("red")));
    return leaf;
}

TEST(the_stored_stream_loads) {
    Group *root = group_create("root");
    Shape *b = add_shape(root, "b");
    Group *group = add_group(root, "group");
    Shape *leaf = stored_leaf();
    RefArray *extra = ref_array_create();
    shape_set_x(root, -INFINITY);
    shape_set_serial(root, UINT64_MAX);
    shape_set_paint(root, ((Paint){true, 0.1, {1, 2, 3}, BLEND_MULTIPLY}));
    shape_set_level(root, LEVEL_LOW);
    assert_true(shape_set_note(b, note_create_number(-5)) && shape_children_append(group, leaf));
    assert_true(ref_array_append(extra, ref_double_create(0.5)) &&
                ref_array_append(extra, ref_null_create()) && shape_set_extra(group, extra));
    assert_true(group_numbers_insert(root, 1, 9) && group_tags_add(root, "t") &&
                group_scores_put(root, "b", 2) && group_titles_put(root, -3, "minus") &&
                group_costs_put(root, shape_get_ink(leaf), leaf) &&
                group_slots_put(root, "s", badge_create()));

    Group *loaded = load_stored(false);
    assert_alike(loaded, root);
    assert_alike(load_stored(true), root);
    b = shape_children_at(loaded, 0);
    leaf = shape_children_at(shape_children_at(loaded, 1), 0);
    assert_true(shape_get_target(leaf) == b && group_watched_at(loaded, 0) == b &&
                group_links_get(loaded, "b") == b);
    assert_ptr_equal(group_costs_get(loaded, shape_get_ink(leaf)), leaf);
    assert_ptr_equal(badge_get_owner(group_slots_get(loaded, "s")), loaded);
}
