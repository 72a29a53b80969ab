/*
 * graph [save]
 *
 * Builds some graphs, and checks that the files in the current folder hold them. With `save` it
 * writes those files first, which is how a release adds its own.
 */
#include "ref_json.h"
#include "shapes.h"

#include <string.h>

static Part *create_linked(void) {
    Part *root = part_create("root");
    Part *shared = part_create("shared");
    Rock *rock = rock_create("rock", 2.5);
    part_set_next(root, shared);
    part_parts_append(root, part_create("first"));
    part_parts_append(root, as_part(rock));
    part_group_add(root, part_create("member"));
    part_group_add(root, shared);
    part_named_put(root, "$ref", shared);
    part_set_solid(root, as_solid(rock));
    part_set_next(shared, root);
    part_set_target(part_parts_at(root, 0), as_part(rock));
    part_fans_append(root, NULL);
    part_fans_append(root, shared);
    return root;
}

static Part *create_boxed(void) {
    Part *root = part_create("root");
    RefArray *array = ref_array_create();
    RefDictionary *dictionary = ref_dictionary_create();
    ref_array_append(array, REF(ref_float_create(0.5F)));
    ref_array_append(array, REF(ref_data_create((RefBytes){(const uint8_t *)"\0\xFF", 2})));
    ref_dictionary_put(dictionary, "$id", REF(array));
    part_values_append(root, REF(dictionary));
    part_values_append(root, REF(array));
    part_values_append(root, NULL);
    part_values_append(root, REF(ref_null_create()));
    part_values_append(root, REF(rock_create("loose", 1)));
    part_orders_append(root, order_create_wait());
    part_orders_append(root, order_create_walk(1));
    part_orders_append(root, order_create_jump(2));
    part_orders_append(root, order_create_follow(root));
    part_set_spare(root, spare_create());
    return root;
}

static Part *create_deep(void) {
    Part *root = part_create("root");
    Part *last = root;
    for (int i = 0; i < 220; i++) {
        part_set_next(last, part_create(""));
        last = part_get_next(last);
    }
    part_set_target(last, root);
    return root;
}

/* Equal texts show that the same objects are shared, which ref_equal() does not ask. */
static bool check(const char *path, Part *built, unsigned flags, bool saves) {
    RefJsonError error = {""};
    flags |= REF_JSON_GRAPH;
    Ref *read = !saves || ref_json_write_file(REF(built), path, flags, &error)
                    ? ref_json_read_file(part_class(), path, flags, &error)
                    : NULL;
    bool is_whole =
        read && ref_equal(built, read) &&
        ref_equal(ref_json_write(REF(built), flags, NULL), ref_json_write(read, flags, NULL));
    if (!is_whole) {
        fprintf(stderr, "%s is not what was saved. %s\n", path, error.message);
    }
    ref_retain(built);
    ref_retain(read);
    ref_pool_clear(ref_pool_current());
    return ref_release_cyclic(built) && ref_release_cyclic(read) && is_whole;
}

int main(int count, char **words) {
    bool saves = count == 2 && strcmp(words[1], "save") == 0;
    bool are_whole = check("linked.json", create_linked(), REF_JSON_PRETTY, saves) &&
                     check("boxed.json", create_boxed(), 0, saves) &&
                     check("deep.json", create_deep(), 0, saves);
    ref_shutdown();
    return !are_whole;
}
