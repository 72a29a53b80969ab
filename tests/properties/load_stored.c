/*
 * Reads lines of `CLASS FLAGS JSON`, and prints every value in what each one loads as, by its path.
 * It knows no schema. random_edits.py says what the marks in names are.
 */
#include "ref_json.h"
#include "ref_reflect.h"

#include <stdlib.h>
#include <string.h>

#define DEEPEST 7

static void show(const char *path, Ref *value, int depth);

static const char *joined(const char *path, const char *step) {
    return ref_string_get_value(ref_string_create_format("%s/%s", path, step));
}

static void say(const char *path, const char *kind, const char *text) {
    RefArray *line = ref_array_create();
    ref_array_append(line, ref_string_create(path));
    ref_array_append(line, ref_string_create(kind));
    ref_array_append(line, ref_string_create(text));
    printf("%s\n", ref_string_get_value(ref_json_write(REF(line), 0, NULL)));
}

static bool is_plain(Ref *value) {
    return ref_bool_cast(value) || ref_integer_cast(value) || ref_float_cast(value) ||
           ref_double_cast(value) || ref_string_cast(value) || ref_data_cast(value) ||
           ref_null_cast(value);
}

// NOLINTNEXTLINE(misc-no-recursion)
static void show_object(const char *path, Ref *object, int depth) {
    const RefClass *cls = ref_class_of(object);
    bool is_box = strstr(ref_class_name(cls), "BoxZ9") != NULL;
    if (!is_box) {
        say(path, "class", ref_class_name(cls));
    }
    for (size_t i = 0; depth < DEEPEST && i < ref_class_field_count(cls); i++) {
        const char *name = ref_field_name(ref_class_field(cls, i));
        Ref *value = ref_get(object, name);
        if (value) {
            show(is_box ? path : joined(path, name), value, depth + !is_box);
        }
    }
}

// NOLINTNEXTLINE(misc-no-recursion)
static void show(const char *path, Ref *value, int depth) {
    const RefArray *array = ref_array_cast(value);
    const RefDictionary *dictionary = ref_dictionary_cast(value);
    if (array) {
        say(path, "count",
            ref_string_get_value(ref_string_create_format("%zu", ref_array_count(array))));
        for (size_t i = 0; depth < DEEPEST && i < ref_array_count(array); i++) {
            const char *step = ref_string_get_value(ref_string_create_format("%zu", i));
            show(joined(path, step), ref_array_at(array, i), depth + 1);
        }
    } else if (dictionary) {
        const char *key = NULL;
        Ref *item = NULL;
        for (size_t at = 0; depth < DEEPEST && ref_dictionary_next(dictionary, &at, &key, &item);) {
            show(joined(path, key), item, depth + 1);
        }
    } else if (is_plain(value) && ref_json_write(value, 0, NULL)) {
        say(path, "value", ref_string_get_value(ref_json_write(value, 0, NULL)));
    } else {
        show_object(path, value, depth);
    }
}

int main(void) {
    static char line[1 << 22];
    for (int number = 0; fgets(line, sizeof line, stdin); number++) {
        REF_POOL_SCOPE("line");
        char *text = strchr(line, ' ');
        *text = '\0';
        unsigned flags = (unsigned)strtoul(text + 1, &text, 10);
        const RefClass *cls = ref_class_find(line);
        RefJsonError error = {0};
        Ref *object = cls ? ref_json_read(cls, text, strlen(text), flags, &error) : NULL;
        const char *path = ref_string_get_value(ref_string_create_format("%d", number));
        if (object) {
            show(path, object, 0);
        } else {
            say(path, "error", error.message);
        }
    }
    return 0;
}
