/* Prints what each kind of field and each part of the runtime does, then rewrites stored JSON. */
#include "ref_json.h"
#include "world.h"

#include <stdlib.h>
#include <string.h>

#define NUMBER(value) printf("%s = %.17g\n", #value, (double)(value))
#define TEXT(value) show_text(#value, value)

extern bool tracing;

static void show_text(const char *what, const char *text) {
    printf("%s = %s\n", what, text ? text : "NULL");
}

/* Names that a program is free to take, because its schema does not give them. */
static Node *node_children_pop(Node *self) {
    size_t last = node_children_count(self) - 1;
    Node *child = ref_autorelease(ref_retain(node_children_at(self, last)));
    return node_children_remove_at(self, last) ? child : NULL;
}

static bool node_set_parent(Node *self, Node *parent) {
    return node_priv_set_parent(self, parent) && node_children_append(parent, self);
}

static Sprite *new_sprite(const char *name) {
    return sprite_create(name, (RefBytes){(const uint8_t *)"\0\xff!", 3}, ref_string_create("é"));
}

static int descending(int32_t a, int32_t b, void *context) {
    (void)context;
    return (a < b) - (a > b);
}

static void show_class(Ref *object, void *context) {
    printf("%s %s\n", (const char *)context, ref_class_name(ref_class_of(object)));
}

static void show_node(Node *node, void *context) {
    show_class(REF(node), context);
}

static void singles(Node *node) {
    NUMBER(node_get_z_order(node));
    NUMBER(node_has_z_order(node));
    node_set_z_order(node, 3);
    NUMBER(node_has_z_order(node));
    NUMBER(node_get_position(node).y);
    node_set_bounds(node, (BpBox){{{1, 2}, {3, 4.5F}}, BP_MODE_UNKNOWN, 7});
    NUMBER(node_get_bounds(node).class_);
    TEXT(node_get_note(node));
    NUMBER(node_set_note_n(node, "a\0\"b\n", 5));
    NUMBER(node_get_note_length(node));
    NUMBER(node_set_title(node, title_create()));
    NUMBER(node_set_maybe(node, maybe_create()));
    maybe_set_value(node_get_maybe(node), 0.25);
    NUMBER(node_set_anything(node, REF(ref_null_create())));
    node_set_visits(node, 9);
    NUMBER(bp_entity_set_name(bp_as_entity(node), NULL));
    NUMBER(ref_last_error());
    BpBlend blend = BP_BLEND_NORMAL;
    NUMBER(bp_blend_parse("pre-multiplied", &blend));
    TEXT(node_paint(node, blend, (BpVec2){2, 3}, (RefBytes){NULL, 0}, stdout));
    TEXT(bp_mode_name((BpMode)1));
}

static void containers(Node *node) {
    Row *row = row_create();
    NUMBER(row_reserve(row, 9) && row_append(row, 1) && row_append(row, 3));
    NUMBER(row_insert(row, 0, 2) && row_append(row, 4) && row_remove(row, 4));
    NUMBER(row_sort(row, descending, NULL) && row_set(row, 2, -1));
    NUMBER(row_index_of(row, 2));
    NUMBER(row_items(row)[0]);
    NUMBER(row_at(row, 3));
    NUMBER(row_insert(row, 4, 0));
    NUMBER(node_rows_put(node, -12, row));
    NUMBER(node_scale_set(node, 0, 0.5));
    NUMBER(node_scale_set(node, 2, 0.5));
    NUMBER(node_slots_append(node, NULL) && node_slots_append(node, count_create(7)));
    NUMBER(node_priv_words_append(node, "one"));
    NUMBER(node_scores_put(node, "b", 1) && node_scores_put(node, "a", 2));
    NUMBER(node_scores_put(node, "c", 3) && node_scores_put(node, "b", 4));
    NUMBER(node_scores_remove(node, "a"));
    NUMBER(node_scores_get(node, "a"));
    const char *key;
    for (size_t cursor = 0; node_scores_next(node, &cursor, &key, NULL);) {
        TEXT(key);
    }
    NUMBER(node_labels_put(node, BP_BLEND_PRE_MULTIPLIED, "soft"));
    NUMBER(node_tags_add(node, "x") && node_tags_add(node, "y") && node_tags_add(node, "x"));
    NUMBER(node_tags_count(node));
    NUMBER(node_modes_add(node, BP_MODE_TRIANGLES));
    NUMBER(node_markers_add(node, bp_marker_create()));
    NUMBER(node_markers_has(node, bp_marker_create()));
}

static void externs(Sprite *sprite) {
    struct texture texture = {5};
    NUMBER(sprite_set_texture(sprite, &texture));
    NUMBER(sprite_get_texture(sprite) == &texture);
    sprite_take_socket(sprite, texture_copy(&texture));
    sprite_set_log(sprite, stdout);
    NUMBER(sprite_set_device(sprite, http_device_create()));
    Sprite *copy = sprite_clone(sprite);
    NUMBER(sprite_get_texture(copy)->id);
    NUMBER(sprite_has_socket(copy));
    NUMBER(sprite_get_log(copy) == stdout);
    NUMBER(sprite_get_device(copy) == sprite_get_device(sprite));
    NUMBER(canvas_get_texture(canvas_create(&texture, NULL))->id);
}

static void graphs(Node *root) {
    Node *hero = as_node(new_sprite("hero"));
    NUMBER(node_set_parent(hero, root) && node_children_append(root, hero));
    NUMBER(node_set_leader(hero, root) && node_watched_append(root, hero));
    Node *copy = node_clone(root);
    NUMBER(ref_equal(copy, root) && ref_hash(copy) == ref_hash(root));
    NUMBER(node_children_at(copy, 0) == node_children_at(copy, 1));
    NUMBER(node_watched_at(copy, 0) == node_children_at(copy, 0));
    NUMBER(node_get_parent(node_children_at(copy, 0)) == copy);
    NUMBER(node_get_title(copy) == node_get_title(root));
    NUMBER(node_get_visits(copy));
    copy = ref_clone(hero);
    NUMBER(node_get_parent(copy) == NULL && node_get_leader(copy) == root);
    NUMBER(node_children_pop(root) == node_find(root, "hero", NULL));
    NUMBER(bp_entity_weight(bp_as_entity(root)) + bp_entity_weight(bp_as_entity(hero)));
    NUMBER(sprite_cast(hero) && !sprite_cast(root) && ref_is_a(hero, bp_entity_class()));
    TEXT(ref_class_name(ref_class_parent(node_class())));
    ref_each_child(root, show_class, "child");
    WorldVisitor visitor = {.visit_node = show_node, .otherwise = show_class};
    world_accept(REF(hero), &visitor, "visited");
    NUMBER(new_sprite("refused") == NULL);
    NUMBER(ref_last_error());
    ref_print(root, stdout);
    TEXT(ref_string_get_value(ref_json_write(REF(root), 0, NULL)));
    NUMBER(ref_share(root));
}

static void lifetimes(void) {
    RefWeak weak = {0};
    RefPool pool = ref_pool_push("frame");
    Sprite *first = new_sprite("first");
    new_sprite("second");
    NUMBER(ref_weak_set(&weak, first) && ref_watch(first, show_class, "watched"));
    NUMBER(ref_id(first) != 0 && ref_pool_contains(pool, first) && ref_is_in_pools(first));
    NUMBER(ref_count(ref_pool_add(pool, ref_retain(first))));
    NUMBER(ref_pool_count(pool));
    TEXT(ref_pool_name(ref_pool_current()));
    NUMBER(ref_count(ref_pool_pop_keeping(pool, new_sprite("kept"))));
    NUMBER(ref_weak_get(&weak) == NULL);
    TEXT(ref_pool_name(pool));
    ref_weak_clear(&weak);
    ref_release(node_new("owned"));
}

static void standard_values(void) {
    RefString *text = ref_string_create_format("%d,,%s", -7, "0.5");
    NUMBER(ref_string_append(text, ",") && ref_string_append_format(text, "%s", "On"));
    RefArray *pieces = ref_string_split(text, ",");
    int64_t integer = 0;
    double real = 0;
    bool truth = false;
    NUMBER(ref_string_to_integer(ref_string_cast(ref_array_at(pieces, 0)), &integer));
    NUMBER(ref_string_to_double(ref_string_cast(ref_array_at(pieces, 2)), &real));
    NUMBER(ref_string_to_bool(ref_string_cast(ref_array_at(pieces, 3)), &truth));
    NUMBER(ref_string_compare(NULL, text) < 0);
    ref_array_append(pieces, REF(ref_integer_create(integer)));
    ref_array_append(pieces, REF(ref_double_create(real)));
    ref_array_append(pieces, REF(ref_float_create(0.1F)));
    ref_array_append(pieces, REF(ref_bool_create(truth)));
    ref_array_append(pieces, REF(ref_data_create((RefBytes){(const uint8_t *)"hi", 2})));
    ref_array_append(pieces, REF(ref_set_create()));
    TEXT(ref_string_get_value(ref_json_write(REF(pieces), 0, NULL)));
}

/* The start of a file's name says what it holds. */
static void rewrite(const char *path) {
    const RefClass *cls = strstr(path, "/entity")    ? bp_entity_class()
                          : strstr(path, "/numbers") ? numbers_class()
                                                     : NULL;
    unsigned flags = strstr(path, "_pretty") ? REF_JSON_PRETTY : 0;
    flags |= strstr(path, "_ignoring") ? REF_JSON_IGNORE_UNKNOWN : 0;
    RefJsonError error;
    Ref *object = ref_json_read_file(cls, path, flags, &error);
    if (!object) {
        printf("%s: error %d, explained: %d\n", path, (int)ref_last_error(), !!error.message[0]);
        return;
    }
    RefString *text = ref_json_write(object, flags, &error);
    printf("%s: %s\n", path, ref_string_get_value(text));
    Ref *again =
        ref_json_read(cls, ref_string_get_value(text), ref_string_get_value_length(text), 0, NULL);
    NUMBER(ref_equal(object, again));
}

int main(int count, char **paths) {
    tracing = true;
    {
        REF_POOL_SCOPE("main");
        Node *root = node_create("root");
        singles(root);
        containers(root);
        externs(new_sprite("painted"));
        graphs(root);
        lifetimes();
        standard_values();
    }
    tracing = false;
    for (int i = 1; i < count; i++) {
        rewrite(paths[i]);
    }
    ref_shutdown();
    return EXIT_SUCCESS;
}
