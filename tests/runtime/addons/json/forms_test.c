/* What text cannot show of unions and graphs: identity, hooks, length, and what is refused. */
#include "forms.h"
#include "ref_json.h"

#include <setjmp.h>
#include <stdarg.h>
#include <stdlib.h>
#include <string.h>

#include <cmocka.h>

static RefJsonError error;

static Ref *read_text(const RefClass *cls, const char *text, unsigned flags) {
    return ref_json_read(cls, text, strlen(text), flags, &error);
}

static const char *written(const Ref *object, unsigned flags) {
    RefString *text = ref_json_write(object, flags, &error);
    return text ? ref_string_get_value(text) : error.message;
}

static Ref *saved_and_read(const Ref *object) {
    Ref *again = read_text(ref_class_of(object), written(object, REF_JSON_GRAPH), REF_JSON_GRAPH);
    assert_string_equal(error.message, "");
    return again;
}

static void a_union_takes_its_first_case_that_fits(void **state) {
    (void)state;
    const AnswerCase cases[] = {
        ANSWER_CASE_NONE, ANSWER_CASE_SMALL, ANSWER_CASE_WHOLE, ANSWER_CASE_REAL, ANSWER_CASE_BLEND,
        ANSWER_CASE_TEXT, ANSWER_CASE_POINT, ANSWER_CASE_PAIR,  ANSWER_CASE_SPOT, ANSWER_CASE_MANY};
    Answers *answers = answers_cast(
        read_text(answers_class(),
                  "[null,1,300,1.0,\"normal\",\"x\",{\"x\":1},{\"x\":1,\"y\":0},[1,2],[1]]", 0));
    for (size_t i = 0; i < sizeof cases / sizeof *cases; i++) {
        assert_int_equal(answer_case(answers_at(answers, i)), cases[i]);
    }
}

static void hooks_run_only_for_the_case_that_is_taken(void **state) {
    (void)state;
    hook_log[0] = '\0';
    assert_int_equal(pick_case(pick_cast(read_text(pick_class(), "{\"a\":{\"name\":\"a\"}}", 0))),
                     PICK_CASE_NODE);
    assert_null(read_text(pick_class(), "{\"a\":{\"name\":\"x\"},\"b\":1}", 0));
    assert_string_equal(hook_log, "a");
    assert_null(read_text(pick_class(), "{\"a\":{\"name\":\"refused\"}}", 0));
    assert_int_equal(ref_last_error(), REF_ERROR_HOOK);
}

static void what_would_not_come_back_is_refused(void **state) {
    (void)state;
    assert_string_equal(written(REF(twin_create_handle((char[]){"text"})), REF_JSON_GRAPH),
                        "JSON has no value for the case handle of Twin");
    assert_string_equal(written(REF(sides_create(8)), 0), "8 is not a value of Side");
    Layers *layers = layers_create();
    Unknown *unknown = unknown_create();
    layers_append(layers, as_layer(unknown));
    assert_non_null(strstr(written(REF(layers), 0), "[0]: Unknown would not be read back"));
    unknown_rest_put(unknown, "rock", REF(rock_create()));
    assert_string_equal(written(REF(layers), REF_JSON_GRAPH),
                        "[0].rock: a rest field holds only standard values, not Rock");

    Part *part = part_create();
    part_set_solid(part, as_solid(rock_create()));
    assert_non_null(strstr(written(REF(part), 0), "Solid is an interface; REF_JSON_GRAPH"));
    part_set_data(part, REF(socket_create()));
    assert_string_equal(written(REF(part), REF_JSON_GRAPH),
                        "data: Socket would need a \"$type\", but is not clonable");
}

static void skipped_members_start_as_in_a_default(void **state) {
    (void)state;
    Outer outer = one_outer_get_value(one_outer_cast(read_text(one_outer_class(), "{\"x\":1}", 0)));
    assert_true(outer.inner.width == 7 && outer.inner.pace == PACE_FAST);
}

static void standard_values_convert_as_their_text_would(void **state) {
    (void)state;
    Ref *value = read_text(NULL, "{\"x\":3,\"z\":[]}", 0);
    assert_true(ref_equal(ref_json_convert(point_class(), value, REF_JSON_IGNORE_UNKNOWN, NULL),
                          point_create(3)));
    assert_null(ref_json_convert(point_class(), value, 0, &error));
    assert_string_equal(error.message, "z: unknown key; REF_JSON_IGNORE_UNKNOWN drops such keys");
    RefData *data = ref_data_create((RefBytes){(const uint8_t *)"\0\xFF", 2});
    RefBytes bytes = blob_get_value(blob_cast(ref_json_convert(blob_class(), data, 0, NULL)));
    assert_true(bytes.size == 2 && bytes.data[1] == 0xFF);
    assert_null(ref_json_convert(point_class(), NULL, 0, &error));
    assert_string_equal(error.message, "the value is NULL");
    value = read_text(NULL, "{\"$id\":1,\"target\":{\"$ref\":1}}", 0);
    Part *part = part_cast(ref_json_convert(part_class(), value, REF_JSON_GRAPH, NULL));
    assert_ptr_equal(part_get_target(part), part);
}

static void a_weak_link_that_leaves_the_graph_is_saved_as_nothing(void **state) {
    (void)state;
    Part *part = part_create();
    Part *dead = part_new();
    part_set_target(part, part_create());
    part_fans_append(part, part_get_target(part));
    part_fans_append(part, dead);
    ref_release(dead);
    assert_string_equal(written(REF(part), REF_JSON_GRAPH), "{\"fans\":[null,null]}");
}

#define SHIP(name) "\"$type\":\"Ship\",\"name\":\"" name "\""

static void load_hooks_run_once_the_links_are_in_place_and_children_first(void **state) {
    (void)state;
    hook_log[0] = '\0';
    assert_non_null(read_text(ship_class(), "{\"name\":\"a\"}", 0));
    assert_non_null(read_text(
        part_class(),
        "{" SHIP("r") ",\"parts\":[{" SHIP("led") ",\"target\":{\"$ref\":2},"
                                                  "\"next\":{\"$ref\":1}},{\"$id\":1," SHIP(
                                                      "c") "},{\"$id\":2," SHIP("d") "}]}",
        REF_JSON_GRAPH));
    assert_string_equal(hook_log, "acldr");
}

static void a_failed_read_frees_its_cycles(void **state) {
    (void)state;
    hook_log[0] = '\0';
    assert_null(read_text(
        part_class(),
        "{\"$id\":1,\"next\":{" SHIP("refused") ",\"next\":{" SHIP("a") ",\"next\":{\"$ref\":1}}}}",
        REF_JSON_GRAPH));
    assert_string_equal(error.message, "line 1, column 17: next: a load hook of Ship refused it");
    assert_int_equal(ref_last_error(), REF_ERROR_HOOK);
    assert_string_equal(hook_log, "aA");
}

static void a_graph_may_have_any_depth(void **state) {
    (void)state;
    REF_POOL_SCOPE("test");
    Part *part = part_create();
    Onion *onion = onion_create();
    Fork *fork = fork_create_right(right_create(0));
    for (int i = 0; i < 10500; i++) {
        Part *before = part_create();
        assert_true(part_set_next(before, part));
        part = before;
        Onion *skin = onion_create();
        assert_true(onion_set_value(skin, onion));
        onion = skin;
        Right *right = right_create(i);
        assert_true(right_set_next(right, fork));
        fork = fork_create_right(right);
    }
    assert_true(ref_equal(part, saved_and_read(REF(part))));
    assert_true(ref_equal(onion, saved_and_read(REF(onion))));
    assert_true(ref_equal(fork, saved_and_read(REF(fork))));
}

/* Each start of a text is read from a block that ends with it, which the sanitizer guards. */
static void nothing_is_read_beyond_the_text(void **state) {
    (void)state;
    const char *text =
        "\xEF\xBB\xBF{\"$id\":1,\"next\":{\"$ref\":1},\"data\":[-12345678901234567.25e-3, "
        "123456789012,"
        "true,false,null,\"\\ud83d\\ude00\\n caf\xC3\xA9 and \xF0\x9F\x98\x80 in a string of some "
        "length\","
        "{\"radius\":1,\"$type\":\"Circle\",\"type\":\"circle\"}, /* note */ "
        "{\"$type\":\"Answers\","
        "\"$value\":[[1,2],\"normal\",{\"x\":1,\"y\":2}]}, // note\n                     ]}";
    for (size_t size = 1; size <= strlen(text); size++) {
        char *copy = memcpy(malloc(size), text, size);
        Ref *part =
            ref_json_read(part_class(), copy, size, REF_JSON_GRAPH | REF_JSON_COMMENTS, &error);
        assert_true(size == strlen(text) ? part != NULL : strncmp(error.message, "line ", 5) == 0);
        assert_int_equal(ref_json_read(NULL, copy, size, REF_JSON_COMMENTS, NULL) != NULL,
                         part != NULL);
        if (part) {
            part_clear_next(part_cast(part));
        }
        free(copy);
    }
}

/* Strings go in strides, so each kind of character is tried at each place in them. */
static void a_character_may_stand_anywhere_in_a_string(void **state) {
    (void)state;
    const char *pieces[] = {"\n",
                            "\"",
                            "\xC3\xA9",
                            "\xE2\x82\xAC",
                            "\xF4\x8F\xBF\xBF",
                            "\xED\x9F\xBF",
                            "\x80",
                            "\xE2\x82",
                            "\xC1\xBF",
                            "\xE0\x9F\xBF",
                            "\xED\xA0\x80",
                            "\xF0\x8F\xBF\xBF",
                            "\xF4\x90\x80\x80",
                            "\xF5\x80\x80\x80"};
    for (size_t i = 0; i < sizeof pieces / sizeof *pieces; i++) {
        for (int place = 0; place < 70 * 12; place++) {
            REF_POOL_SCOPE("case");
            int before = place / 12;
            int after = (place % 12) + (place % 12 < 2 ? 0 : place % 12 < 11 ? 29 : 90);
            RefString *string =
                ref_string_create_format("%*s%s%*s", before, "", pieces[i], after, "");
            const char *text = written(REF(string), 0);
            if (i < 6) {
                assert_true(ref_equal(string, read_text(NULL, text, 0)));
                continue;
            }
            assert_int_equal(atoi(strrchr(text, ' ')), before);
            string = ref_string_create_format("\"%s\"%40s", ref_string_get_value(string), "");
            assert_null(read_text(NULL, ref_string_get_value(string), 0));
            assert_int_equal(atoi(error.message + strlen("line 1, column ")), before + 2);
        }
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_union_takes_its_first_case_that_fits),
        cmocka_unit_test(hooks_run_only_for_the_case_that_is_taken),
        cmocka_unit_test(what_would_not_come_back_is_refused),
        cmocka_unit_test(skipped_members_start_as_in_a_default),
        cmocka_unit_test(standard_values_convert_as_their_text_would),
        cmocka_unit_test(a_weak_link_that_leaves_the_graph_is_saved_as_nothing),
        cmocka_unit_test(load_hooks_run_once_the_links_are_in_place_and_children_first),
        cmocka_unit_test(a_failed_read_frees_its_cycles),
        cmocka_unit_test(a_graph_may_have_any_depth),
        cmocka_unit_test(nothing_is_read_beyond_the_text),
        cmocka_unit_test(a_character_may_stand_anywhere_in_a_string),
    };
    int failures = cmocka_run_group_tests(tests, NULL, NULL);
    ref_shutdown();
    return failures;
}
