/* Fails each allocation of a read or a write in turn. */
#include "forms.h"
#include "../../memory/starved/sweep.h"
#include "ref_json.h"

static const RefClass *cls;
static const char *text; /* as it is written */
static unsigned flags;

/* Ends the part that may starve, and gives whether the call succeeded. */
static bool check_outcome(bool succeeded, const RefJsonError *error) {
    bool starved = sweep_end();
    if (!succeeded) {
        assert_true(starved);
        assert_int_equal(ref_last_error(), REF_ERROR_MEMORY);
        assert_non_null(strstr(error->message, "out of memory"));
    }
    return succeeded;
}

static Ref *read_text(RefJsonError *error) {
    return ref_json_read(cls, text, strlen(text), flags, error);
}

static void assert_written(const Ref *object) {
    assert_string_equal(ref_string_get_value(ref_json_write(object, flags, NULL)), text);
}

static void reading(void) {
    RefJsonError error;
    sweep_begin();
    Ref *object = ref_retain(read_text(&error));
    if (check_outcome(object, &error)) {
        assert_written(object);
    }
    ref_shutdown();
    ref_release_cyclic(object);
}

static void writing(void) {
    RefJsonError error;
    Ref *object = ref_retain(read_text(NULL));
    ref_shutdown(); /* so that the pool has to grow again */
    sweep_begin();
    RefString *written = ref_json_write(object, flags, &error);
    if (check_outcome(written, &error)) {
        assert_string_equal(ref_string_get_value(written), text);
    }
    ref_release_cyclic(object);
}

static void saving_and_loading(void) {
    RefJsonError error;
    Ref *object = read_text(NULL);
    assert_true(ref_json_write_file(REF(ref_null_create()), "starved.json", 0, NULL));
    sweep_begin();
    if (!check_outcome(ref_json_write_file(object, "starved.json", REF_JSON_PRETTY, &error),
                       &error)) {
        assert_true(ref_is_a(ref_json_read_file(NULL, "starved.json", 0, NULL), ref_null_class()));
        return;
    }
    sweep_begin();
    Ref *loaded = ref_json_read_file(cls, "starved.json", 0, &error);
    if (check_outcome(loaded, &error)) {
        assert_written(loaded);
    }
}

static void reading_a_mistake(void) {
    RefJsonError error;
    sweep_begin();
    assert_null(read_text(&error));
    bool starved = sweep_end();
    assert_true(strstr(error.message, "line 1, column 17") ||
                (starved && strstr(error.message, "out of memory")));
}

static void sweep_text(const RefClass *text_class, const char *json) {
    cls = text_class;
    text = json;
    assert_true(sweep(reading) > 2);
    assert_true(sweep(writing) > 1);
}

static void with_trees(void **state) {
    (void)state;
    sweep_text(NULL, "{\"a\":[1,2.5,\"s\",true,null,[],6,7,8,9],\"b\":{\"c\":{}},\"d\":1,\"e\":2,"
                     "\"f\":3,\"g\":4,\"h\":5,\"i\":6,\"j\":7}");
    sweep_text(by_id_class(), "{\"1\":{\"cells\":[1,2,3,4,5]},\"2\":{\"cells\":[5,4,3,2,1]}}");
    sweep_text(bag_class(), "[1,2,3,4,5]");
    sweep_text(node_class(), "{\"name\":\"a\",\"children\":[{\"name\":\"b\",\"children\":[]}]}");
    sweep_text(shape_class(), "{\"type\":\"group\",\"shapes\":[{\"type\":\"circle\",\"radius\":1.0,"
                              "\"other\":[\"x\"]}]}");
    assert_true(sweep(saving_and_loading) > 10);
    cls = grid_class();
    text = "[[1,2,3,4],[5,6 7]]";
    assert_true(sweep(reading_a_mistake) > 5);
}

#define LONG "a string too long to be stored inline"

static void with_long_strings(void **state) {
    (void)state;
    sweep_text(settings_class(),
               "{\"name\":\"" LONG "\",\"volume\":5,\"title\":\"\\n" LONG "\","
               "\"origin\":{\"x\":1.0,\"y\":2.0},\"steps\":[1,2,3,4,5],\"tags\":[\"" LONG "\"],"
               "\"icon\":\"AAECAwQFBgcICQoLDA0ODxAREhMUFRYXGBkaGxwd\",\"extra\":\"" LONG "\"}");
    sweep_text(strings_class(), "[\"" LONG "\",\"" LONG "\"]");
    sweep_text(names_class(), "{\"" LONG "\":\"" LONG "\"}");
}

static void converting(void) {
    RefJsonError error;
    Ref *value = ref_json_read(NULL, text, strlen(text), 0, NULL);
    sweep_begin();
    Ref *object = ref_json_convert(cls, value, 0, &error);
    if (check_outcome(object, &error)) {
        assert_written(object);
    }
}

static void reading_a_refused_graph(void) {
    RefJsonError error;
    sweep_begin();
    assert_null(read_text(&error));
    bool starved = sweep_end();
    assert_true(strstr(error.message, "refused it") ||
                (starved && strstr(error.message, "out of memory")));
}

static void with_unions_and_tags(void **state) {
    (void)state;
    sweep_text(answers_class(),
               "[300,\"" LONG "\",{\"x\":1,\"y\":2},[[1],[1,2,3],[[\"normal\"]]]]");
    assert_true(sweep(converting) > 10);
    sweep_text(fork_class(), "{\"next\":{\"next\":{\"left\":1},\"right\":2},\"right\":3}");
    sweep_text(prices_class(), "[[{\"cents\":2},\"" LONG "\"],[{\"cents\":1},\"\"]]");
    sweep_text(branch_class(), "{\"twigs\":[{\"twigs\":[{}]}]}");
    sweep_text(layers_class(), "[{},{\"ty\":4},{\"ty\":13,\"zoom\":2}]");
    sweep_text(message_class(), "{\"type\":\"request\",\"command\":\"step\"}");
}

#define FOUR(text) text text text text

static void with_graphs(void **state) {
    (void)state;
    flags = REF_JSON_GRAPH;
    sweep_text(
        part_class(),
        "{\"$id\":1,\"next\":{\"$type\":\"Ship\",\"next\":{\"$ref\":1},\"target\":{\"$ref\":2},"
        "\"name\":\"led\"},"
        "\"group\":[{\"$ref\":1},{\"$id\":2}],\"named\":{\"a\":{\"$ref\":1}},\"data\":\"" FOUR(
            FOUR(LONG)) "\"}");
    sweep_text(answers_class(), "[{\"x\":1,\"y\":2},{\"$case\":\"whole\",\"$value\":1},{\"$id\":1,"
                                "\"$case\":\"many\",\"$value\":[{\"$ref\":1}]}]");

    sweep_text(till_class(), "{\"counts\":[[{\"$id\":1,\"cents\":1},7]],"
                             "\"purses\":[[{\"coins\":[{\"$ref\":1}]},null]]}");
    sweep_text(branch_class(), "{\"chosen\":{\"$id\":1},\"twigs\":[{\"$ref\":1}]}");

    static char chain[2048] = "{\"$root\":{\"$id\":1,\"next\":";
    for (int i = 0; i < 2 * 99; i++) {
        strcat(chain, i < 99 ? "{\"next\":" : i == 99 ? "{\"$ref\":2}}" : "}");
    }
    sweep_text(part_class(), strcat(chain, "},\"$more\":[{\"$id\":2,\"next\":{\"$ref\":1}}]}"));

    text =
        "{\"$id\":1,\"next\":{\"$type\":\"Ship\",\"name\":\"refused\",\"parts\":[{\"$ref\":1}]}}";
    assert_true(sweep(reading_a_refused_graph) > 10);
    flags = 0;
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(with_trees),
        cmocka_unit_test(with_long_strings),
        cmocka_unit_test(with_unions_and_tags),
        cmocka_unit_test(with_graphs),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
