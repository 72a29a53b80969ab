#include "shorthand.h"

#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

Ref *text_of(const char *text, size_t length) {
    RefString *string = ref_string_create("");
    ref_string_set_value_n(string, text, length);
    return REF(string);
}

Ref *array_of(Ref *const *items) {
    RefArray *array = ref_array_create();
    for (; *items; items++) {
        ref_array_append(array, *items);
    }
    return REF(array);
}

Ref *dictionary_of(const void *const *keys_and_items) {
    RefDictionary *dictionary = ref_dictionary_create();
    for (const void *const *each = keys_and_items; *each; each += 2) {
        ref_dictionary_put(dictionary, each[0], (Ref *)each[1]);
    }
    return REF(dictionary);
}

Ref *grid_value(void) {
    RefArray *cells = ref_array_create();
    for (int i = 0; i < 12; i++) {
        ref_array_append(cells, INTEGER(i));
    }
    return DICTIONARY("origin", VEC2(1, 2), "cells", cells);
}

typedef struct Text {
    char characters[4096];
} Text;

#define ADD(text, ...)                                                                             \
    snprintf((text)->characters + strlen((text)->characters),                                      \
             sizeof(Text) - strlen((text)->characters), __VA_ARGS__)

static void show(Text *text, Ref *value) {
    if (!value || ref_null_cast(value)) {
        ADD(text, "%s", value ? "null" : "NULL");
    } else if (ref_bool_cast(value)) {
        ADD(text, "%s", ref_bool_get_value((RefBool *)value) ? "true" : "false");
    } else if (ref_integer_cast(value)) {
        ADD(text, "%" PRId64, ref_integer_get_value((RefInteger *)value));
    } else if (ref_float_cast(value)) {
        ADD(text, "%gf", (double)ref_float_get_value((RefFloat *)value));
    } else if (ref_double_cast(value)) {
        ADD(text, "%gd", ref_double_get_value((RefDouble *)value));
    } else if (ref_string_cast(value)) {
        ADD(text, "'%s'", ref_string_get_value((RefString *)value));
    } else if (ref_array_cast(value)) {
        ADD(text, "[");
        for (size_t i = 0; i < ref_array_count((RefArray *)value); i++) {
            ADD(text, "%s", i ? " " : "");
            show(text, ref_array_at((RefArray *)value, i));
        }
        ADD(text, "]");
    } else if (ref_dictionary_cast(value)) {
        const char *key;
        const char *gap = "";
        Ref *item;
        ADD(text, "{");
        for (size_t at = 0; ref_dictionary_next((RefDictionary *)value, &at, &key, &item);) {
            ADD(text, "%s%s:", gap, key);
            show(text, item);
            gap = " ";
        }
        ADD(text, "}");
    } else {
        Thing *thing = thing_cast(value);
        ADD(text, "%s", thing ? thing_get_name(thing) : ref_class_name(ref_class_of(value)));
    }
}

const char *shown(Ref *value) {
    static Text text;
    text.characters[0] = '\0';
    show(&text, value);
    return text.characters;
}

static void note_difference(const char *path, Ref *left, Ref *right, void *context) {
    Text *text = context;
    ADD(text, "%s%s ", *text->characters ? "; " : "", path);
    show(text, left);
    ADD(text, " ");
    show(text, right);
}

const char *differences_of(const Ref *a, const Ref *b) {
    static Text text;
    text.characters[0] = '\0';
    return ref_diff(a, b, note_difference, &text) ? text.characters : "(failed)";
}

static void ignore_hit(int32_t damage, void *context) {
    (void)damage;
    (void)context;
}

Thing *full_thing(void) {
    Thing *root = thing_create("root");
    Thing *a = thing_create("a");
    Thing *b = thing_create("b");
    Trail *trail = trail_create();
    trail_append(trail, (Vec2){5, 6});
    thing_set_position(root, (Vec2){1, 2});
    thing_set_grid(root, (Grid){{1, 2}, {0, 1, 2}});
    thing_set_sides(root, SIDE_LEFT | SIDE_TOP);
    thing_set_lifetime(root, 0.5F);
    thing_set_note(root, "note");
    thing_set_data(root, (RefBytes){(const uint8_t *)"ab", 2});
    thing_set_handle(root, root);
    thing_set_next(root, a);
    thing_set_parent(a, root);
    thing_set_any(root, trail);
    thing_set_solid(root, rock_create("rock", 2));
    thing_set_id(root, id_create_number(7));
    thing_children_append(root, a);
    thing_children_append(root, b);
    thing_seen_append(root, b);
    thing_points_append(root, (Vec2){3, 4});
    thing_words_append(root, "word");
    thing_scores_put(root, "a b", 1);
    thing_scores_put(root, "\"\\\n\xC3\xA9\xF0\x9F\x98\x80", 2);
    thing_places_put(root, -7, (Vec2){7, 8});
    thing_by_op_put(root, OP_MINUS, b);
    thing_tags_add(root, "new");
    thing_ids_add(root, 7);
    thing_friends_add(root, a);
    thing_friends_add(root, b);
    thing_hit_connect(root, on_hit_create(ignore_hit, NULL, NULL));
    return root;
}

/* Paths */

static void require(bool holds, const char *rule, const char *path) {
    if (!holds) {
        fprintf(stderr, "for the path %s: %s\nthe last message: %s\n", path, rule,
                ref_reflect_message());
        abort();
    }
}

static void check_refusal(Thing *root, const Thing *original, const char *path) {
    const char *message = ref_reflect_message();
    require(ref_last_error() == REF_ERROR_ARGUMENT, "a refusal is of the argument", path);
    require(*message && !strpbrk(message, "\n\r\t"), "its message is one line", path);
    require(!*differences(root, original), "a refusal changes nothing", path);
}

static void check_reported(const char *path, Ref *left, Ref *right, void *context) {
    Ref *const *roots = (Ref *const *)context;
    require(!left || ref_equal(ref_get(roots[0], path), left), "it leads to the left", path);
    require(!right || ref_equal(ref_get(roots[1], path), right), "it leads to the right", path);
}

bool try_path(const char *path) {
    REF_POOL_SCOPE("path");
    Thing *original = full_thing();
    Thing *root = full_thing();
    Ref *found = ref_get(root, path);
    if (!found || !ref_set(root, path, found)) {
        check_refusal(root, original, path);
    }
    require(ref_equal(root, original), "storing what was got changes nothing", path);

    Ref *values[] = {INTEGER(1), TEXT("-"), THING("c"), VEC2(8, 9), NOTHING, NULL};
    for (size_t i = 0; i < sizeof values / sizeof(Ref *); i++) {
        if (values[i] ? ref_set(root, path, values[i]) : ref_remove(root, path)) {
            ref_diff(original, root, check_reported, (void *)(Thing *[]){original, root});
            root = full_thing();
        } else {
            check_refusal(root, original, path);
        }
    }
    return found != NULL;
}
