/* What text cannot show: ownership, hooks, error codes, and objects that cannot be written. */
#include "kinds.h"
#include "ref_json.h"

#include <math.h>
#include <setjmp.h>
#include <stdarg.h>
#include <string.h>

#include <cmocka.h>

static RefJsonError error;

static Ref *read_text(const RefClass *cls, const char *text) {
    return ref_json_read(cls, text, strlen(text), 0, &error);
}

#define assert_written(object, text)                                                               \
    assert_string_equal(ref_string_get_value(ref_json_write(REF(object), 0, NULL)), (text))

#define assert_unwritable(object, reason)                                                          \
    do {                                                                                           \
        const Ref *unwritable = REF(object);                                                       \
        assert_null(ref_json_write(unwritable, 0, NULL));                                          \
        assert_null(ref_json_write(unwritable, REF_JSON_PRETTY, &error));                          \
        assert_string_equal(error.message, (reason));                                              \
        assert_int_equal(ref_last_error(), REF_ERROR_ARGUMENT);                                    \
    } while (0)

static void results_are_autoreleased_and_nothing_else_is(void **state) {
    (void)state;
    REF_POOL_SCOPE("test");
    Node *root =
        node_cast(read_text(node_class(), "{\"name\":\"a\",\"children\":[{\"name\":\"b\"}]}"));
    assert_int_equal(ref_count(root), 1);
    assert_int_equal(ref_count(node_children_at(root, 0)), 1);
    assert_int_equal(ref_pool_count(ref_pool_current()), 1);
    assert_int_equal(ref_count(ref_json_write(REF(root), 0, NULL)), 1);
    assert_int_equal(ref_pool_count(ref_pool_current()), 2);
    assert_null(read_text(grid_class(), "[[1],[true]]"));
    assert_int_equal(ref_pool_count(ref_pool_current()), 2);
}

static void only_size_bytes_are_read(void **state) {
    (void)state;
    const char text[] = {'1', '2', '3'};
    assert_int_equal(i32_get_value(i32_cast(ref_json_read(i32_class(), text, 2, 0, NULL))), 12);
    assert_int_equal(i32_get_value(i32_cast(ref_json_read(i32_class(), text, 3, 0, NULL))), 123);
    assert_null(ref_json_read(i32_class(), text, 0, 0, NULL));
}

static void values_reach_their_fields(void **state) {
    (void)state;
    Settings *settings = settings_cast(read_text(
        settings_class(), "{\"name\":\"a\\u0000b\",\"origin\":{\"x\":0.1},\"icon\":\"/wA=\","
                          "\"tags\":[\"t\"],\"limit\":null,\"extra\":null}"));
    assert_int_equal(settings_get_name_length(settings), 3);
    assert_memory_equal(settings_get_name(settings), "a\0b", 4);
    assert_true(settings_get_origin(settings).x == (float)0.1 &&
                settings_get_origin(settings).y == 7);
    assert_int_equal(settings_get_icon(settings).size, 2);
    assert_memory_equal(settings_get_icon(settings).data, "\xFF", 2);
    assert_true(settings_tags_has(settings, "t"));
    assert_false(settings_has_limit(settings));
    assert_int_equal(settings_get_limit(settings), 9);
    assert_true(ref_is_a(settings_get_extra(settings), ref_null_class()));

    ById *map = by_id_cast(read_text(by_id_class(), "{\"-3\":{\"cells\":[1,2,3,4,5]}}"));
    assert_int_equal(by_id_get(map, -3).cells[4], 5);
    assert_int_equal(keys_get_scratch(keys_cast(read_text(keys_class(), "{}"))), 4);
    OneBox *box = one_box_cast(read_text(one_box_class(), "{\"top-left\":{\"x\":0}}"));
    assert_int_equal(one_box_get_value(box).cache, 3);
}

static void any_json_becomes_standard_values(void **state) {
    (void)state;
    RefArray *array =
        ref_array_cast(read_text(NULL, "[true,9007199254740993,2.0,\"\",[],{},null]"));
    const char *classes[] = {"RefBool",  "RefInteger",    "RefDouble", "RefString",
                             "RefArray", "RefDictionary", "RefNull"};
    for (size_t i = 0; i < 7; i++) {
        assert_string_equal(ref_class_name(ref_class_of(ref_array_at(array, i))), classes[i]);
    }
    assert_int_equal(ref_integer_get_value(ref_integer_cast(ref_array_at(array, 1))),
                     INT64_C(9007199254740993));
}

static void init_hooks_run_children_first(void **state) {
    (void)state;
    hook_log[0] = '\0';
    Node *root = node_cast(
        read_text(node_class(), "{\"children\":[{\"name\":\"b\",\"children\":[{\"name\":\"c\"}]},"
                                "{\"name\":\"d\"}],\"name\":\"a\"}"));
    assert_string_equal(hook_log, "cbda");
    assert_ptr_equal(node_get_parent(node_children_at(root, 1)), root);
}

static void only_objects_that_were_set_up_see_their_destroy_hook(void **state) {
    (void)state;
    hook_log[0] = '\0';
    assert_null(read_text(node_class(), "{\"name\":\"refused\",\"children\":[{\"name\":\"b\"}]}"));
    assert_int_equal(ref_last_error(), REF_ERROR_HOOK);
    assert_string_equal(hook_log, "bB");
    assert_null(read_text(node_class(), "{\"name\":\"a\",\"children\":[{\"name\":\"c\"},1]}"));
    assert_int_equal(ref_last_error(), REF_ERROR_ARGUMENT);
    assert_string_equal(hook_log, "bBcC");
}

static void null_arguments_are_refused(void **state) {
    (void)state;
    assert_null(ref_json_read(NULL, NULL, 1, 0, &error));
    assert_string_equal(error.message, "the text is NULL");
    assert_null(ref_json_read_file(NULL, NULL, 0, &error));
    assert_string_equal(error.message, "the path is NULL");
    assert_false(ref_json_write_file(NULL, "unused.json", 0, &error));
    assert_string_equal(error.message, "the object is NULL");
    assert_false(ref_json_write_file(REF(empty_create()), NULL, 0, &error));
    assert_string_equal(error.message, "the path is NULL");
    assert_unwritable((Ref *)NULL, "the object is NULL");
}

static void numbers_that_could_not_be_read_back_are_refused(void **state) {
    (void)state;
    Vecs *vecs = vecs_create();
    vecs_append(vecs, (Vec){1, NAN});
    assert_unwritable(vecs, "[0].y: JSON has no NaN");
    assert_unwritable(f64_create(-INFINITY), "JSON has no infinity");
    assert_unwritable(one_blend_create((Blend)9), "9 is not a value of Blend");
    assert_unwritable(one_mode_create((Mode)2), "2 is not a value of Mode");
}

static void text_that_is_not_utf8_is_refused(void **state) {
    (void)state;
    const char *wrong[] = {"\x80",
                           "\xC3",
                           "\xC3(",
                           "\xC0\x80",
                           "\xE0\x9F\xBF",
                           "\xED\xA0\x80",
                           "\xF0\x8F\xBF\xBF",
                           "\xF4\x90\x80\x80",
                           "\xF8\x90\x80\x80"};
    for (size_t i = 0; i < sizeof wrong / sizeof *wrong; i++) {
        assert_null(ref_json_write(REF(str_create(wrong[i])), 0, NULL));
    }
    assert_written(str_create("\xC2\x80\xED\x9F\xBF\xF4\x8F\xBF\xBF"),
                   "\"\xC2\x80\xED\x9F\xBF\xF4\x8F\xBF\xBF\"");
    Names *names = names_create();
    names_put(names, "caf\xE9", "");
    assert_unwritable(names, "[\"caf\\xe9\"]: the text is not UTF-8: byte 0xe9 at offset 3");
}

static void a_cycle_is_refused(void **state) {
    (void)state;
    Nest *top = nest_create();
    Nest *middle = nest_create();
    nest_append(top, middle);
    nest_append(middle, nest_create());
    nest_append(middle, top);
    assert_unwritable(top, "[0][1]: a cycle: this Nest holds itself; REF_JSON_GRAPH keeps it");
    assert_null(ref_json_write(top, REF_JSON_TREE, &error));
    assert_string_equal(error.message,
                        "[0][1]: a cycle: this Nest holds itself; REF_JSON_GRAPH keeps it");
    nest_clear(middle);

    Onion *onion = onion_create();
    onion_set_value(onion, onion);
    assert_unwritable(onion, "a cycle: this Onion holds itself; REF_JSON_GRAPH keeps it");
    onion_clear_value(onion);
}

static void a_long_chain_is_refused(void **state) {
    (void)state;
    Nest *nest = nest_create();
    Onion *onion = onion_create();
    for (int depth = 2; depth <= 20000; depth++) {
        Nest *outer = nest_create();
        nest_append(outer, nest);
        nest = outer;
        Onion *skin = onion_create();
        onion_set_value(skin, onion);
        onion = skin;
        if (depth == 10000 || depth == 10001) {
            assert_int_equal(ref_json_write(REF(nest), 0, NULL) != NULL, depth == 10000);
        }
    }
    assert_null(ref_json_write(REF(nest), 0, &error));
    assert_non_null(strstr(error.message, "[0]: nesting over 10000"));
    assert_unwritable(onion, "wrappers nested over 512");
}

static void a_subclass_needs_a_tag_that_its_field_would_read(void **state) {
    (void)state;
    assert_unwritable(
        kennel_create(as_dog(puppy_create())),
        "dog: Puppy would not be read back, as Dog has no tag_key; REF_JSON_GRAPH saves its class");
}

static void the_rest_cannot_repeat_a_key(void **state) {
    (void)state;
    Shape *shape = as_shape(circle_create(1));
    shape_rest_put(shape, "type", REF(ref_null_create()));
    assert_unwritable(shape, "type: duplicate key: it is in rest, but Circle has that key itself");
    shape_rest_clear(shape);
    shape_rest_put(shape, "id", REF(ref_null_create()));
    assert_unwritable(shape, "id: duplicate key: it is in rest, but Circle has that key itself");
}

static void weak_and_extern_fields_are_left_out(void **state) {
    (void)state;
    char text[] = "text";
    Keys *keys = keys_create(7);
    assert_true(keys_set_owner(keys, keys_create(8)) && keys_watchers_append(keys, keys_create(9)));
    assert_true(keys_set_text(keys, text));
    assert_written(keys, "{\"nulled\":null}");
    assert_written(needs_text_create(text), "{}");
}

/* A thread keeps its plans between calls, but gives them up like any other spare memory. */
static void plans_are_freed_by_trimming_and_by_shutting_down(void **state) {
    (void)state;
    for (int round = 0; round < 2; round++) {
        assert_written(read_text(shape_class(), "{\"radius\":1,\"type\":\"circle\"}"),
                       "{\"type\":\"circle\",\"radius\":1.0}");
        ref_trim();
    }
    assert_non_null(read_text(empty_class(), "{}"));
    ref_shutdown();
    assert_true(ref_use_allocator(NULL, NULL));
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(plans_are_freed_by_trimming_and_by_shutting_down),
        cmocka_unit_test(results_are_autoreleased_and_nothing_else_is),
        cmocka_unit_test(only_size_bytes_are_read),
        cmocka_unit_test(values_reach_their_fields),
        cmocka_unit_test(any_json_becomes_standard_values),
        cmocka_unit_test(init_hooks_run_children_first),
        cmocka_unit_test(only_objects_that_were_set_up_see_their_destroy_hook),
        cmocka_unit_test(null_arguments_are_refused),
        cmocka_unit_test(numbers_that_could_not_be_read_back_are_refused),
        cmocka_unit_test(text_that_is_not_utf8_is_refused),
        cmocka_unit_test(a_cycle_is_refused),
        cmocka_unit_test(a_long_chain_is_refused),
        cmocka_unit_test(a_subclass_needs_a_tag_that_its_field_would_read),
        cmocka_unit_test(the_rest_cannot_repeat_a_key),
        cmocka_unit_test(weak_and_extern_fields_are_left_out),
    };
    int failures = cmocka_run_group_tests(tests, NULL, NULL);
    ref_shutdown();
    return failures;
}
