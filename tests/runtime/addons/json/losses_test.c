/* A plain write fails if its text would be read as another graph, unless it has REF_JSON_TREE. */
#include "forms.h"
#include "ref_json.h"

#include <setjmp.h>
#include <stdarg.h>
#include <string.h>

#include <cmocka.h>

static RefJsonError error;

static const char *written(const void *object, unsigned flags) {
    RefString *text = ref_json_write(object, flags, &error);
    return text ? ref_string_get_value(text) : error.message;
}

static void assert_comes_back(const void *object, unsigned flags) {
    const Ref *original = object;
    const char *text = written(original, flags);
    assert_string_equal(error.message, "");
    Ref *again = ref_json_read(ref_class_of(original), text, strlen(text), flags, NULL);
    assert_true(ref_equal(original, again));
}

/* The message starts with `reason`, and both flags that it names do what it says. */
static void assert_loses(const void *object, const char *reason, const char *tree) {
    assert_null(ref_json_write(object, REF_JSON_PRETTY, &error));
    assert_int_equal(ref_last_error(), REF_ERROR_ARGUMENT);
    assert_true(strstr(error.message, "REF_JSON_GRAPH") && strstr(error.message, "REF_JSON_TREE"));
    error.message[strlen(reason)] = '\0';
    assert_string_equal(error.message, reason);
    assert_string_equal(written(object, REF_JSON_TREE), tree);
    assert_comes_back(object, REF_JSON_GRAPH);
}

static void an_object_that_is_held_twice(void **state) {
    (void)state;
    Part *part = part_create();
    assert_true(part_set_next(part, part_create()));
    assert_comes_back(part, 0); /* the pool holds it too */
    assert_true(part_parts_append(part, part_get_next(part)));
    assert_loses(part, "parts[0]: this Part is held twice", "{\"next\":{},\"parts\":[{}]}");

    RefArray *array = ref_array_create();
    RefString *word = ref_string_create("a");
    assert_true(ref_array_append(array, word) && ref_array_append(array, word));
    assert_string_equal(written(array, 0), "[\"a\",\"a\"]");
    RefArray *twice = ref_array_create();
    assert_true(ref_array_append(twice, array) && ref_array_append(twice, array));
    assert_loses(twice, "[1]: this RefArray is held twice", "[[\"a\",\"a\"],[\"a\",\"a\"]]");
}

static void shared_objects_are_refused_before_they_multiply(void **state) {
    (void)state;
    Nest *nest = nest_create();
    for (int i = 0; i < 60; i++) {
        Nest *outer = nest_create();
        assert_true(nest_append(outer, nest) && nest_append(outer, nest));
        nest = outer;
    }
    assert_non_null(strstr(written(nest, 0), "[0][1]: this Nest is held twice"));
}

static void a_weak_link_within_the_graph(void **state) {
    (void)state;
    Part *part = part_create();
    Part *first = part_create();
    Part *second = part_create();
    assert_true(part_parts_append(part, first) && part_parts_append(part, second));
    assert_true(part_set_target(first, part_create()) && part_fans_append(first, NULL));
    assert_string_equal(written(part, 0), "{\"parts\":[{},{}]}");
    assert_true(part_set_target(first, second));
    assert_loses(part, "parts[0].target: this weak link would be lost", "{\"parts\":[{},{}]}");
    assert_null(strstr(written(part, 0), "inverse"));
    assert_true(part_set_target(first, part));
    assert_non_null(strstr(written(part, 0), "give it `inverse: parts`"));
    assert_true(part_set_target(first, NULL) && part_fans_append(second, first));
    assert_loses(part, "parts[1].fans: this weak link would be lost", "{\"parts\":[{},{}]}");
}

static void a_class_that_a_ref_field_would_not_read_back(void **state) {
    (void)state;
    assert_loses(any_create(puppy_create()), "this Puppy is held as a Ref", "{\"kind\":\"Puppy\"}");
    assert_loses(any_create(ref_float_create(1)), "this RefFloat", "1.0");
    assert_loses(any_create(ref_data_create((RefBytes){0})), "this RefData", "\"\"");
    assert_loses(any_create(ref_set_create()), "this RefSet", "[]");
    assert_comes_back(any_create(ref_double_create(1)), 0);
    assert_comes_back(ref_float_create(1), 0);
}

static void a_union_that_would_be_read_as_another_case(void **state) {
    (void)state;
    assert_loses(twin_create_second(1), "the case second of Twin would be read back as first", "1");
    Answers *answers = answers_create();
    assert_true(answers_append(answers, answer_create_whole(300)) &&
                answers_append(answers, answer_create_text("x")) &&
                answers_append(answers, answer_create_pair(pair_create(1))));
    assert_comes_back(answers, 0);
    assert_true(answers_set(answers, 2, answer_create_text("normal")));
    assert_loses(answers, "[2]: the case text of Answer would be read back as blend",
                 "[300,\"x\",\"normal\"]");
    assert_loses(answer_create_whole(1), "the case whole of Answer would be read back as", "1");
}

static void a_null_that_would_be_read_otherwise(void **state) {
    (void)state;
    Nulls *nulls = nulls_create();
    assert_loses(nulls, "any: this absent value", "{\"any\":null,\"answers\":[]}");
    assert_true(nulls_set_any(nulls, ref_null_create()));
    assert_true(nulls_answers_append(nulls, answer_create_none()));
    assert_comes_back(nulls, 0);
    assert_true(nulls_set_maybe(nulls, maybe_int_create()));
    assert_loses(nulls, "maybe: this MaybeInt is written as null, and would come back absent",
                 "{\"any\":null,\"answers\":[null],\"maybe\":null}");
    nulls_clear_maybe(nulls);
    assert_true(nulls_answers_append(nulls, NULL));
    assert_loses(nulls, "answers[1]: this absent value", "{\"any\":null,\"answers\":[null,null]}");
}

static void links_back_and_immutable_objects_lose_nothing(void **state) {
    (void)state;
    Branch *trunk = branch_create();
    assert_true(branch_twigs_append(trunk, branch_create()));
    Till *till = till_create();
    Purse *purse = purse_create();
    assert_true(purse_priv_coins_add(purse, money_create(5)) && till_all_append(till, purse) &&
                till_all_append(till, purse) && till_counts_put(till, money_create(5), 3));
    for (unsigned flags = 0; flags <= REF_JSON_GRAPH; flags += REF_JSON_GRAPH) {
        assert_string_equal(written(trunk, flags), "{\"twigs\":[{}]}");
        Branch *again =
            branch_cast(ref_json_read(branch_class(), "{\"twigs\":[{}]}", 14, flags, NULL));
        assert_ptr_equal(branch_get_parent(branch_twigs_at(again, 0)), again);

        assert_comes_back(till, flags);
        const char *text = written(till, flags);
        Till *loaded = till_cast(ref_json_read(till_class(), text, strlen(text), flags, NULL));
        assert_int_equal(till_counts_get(loaded, money_create(5)), 3);
        assert_true(purse_coins_has(till_all_at(loaded, 1), money_create(5)));
    }
}

static void save_the_dying(Ref *object, void *expected) {
    assert_string_equal(written(object, REF_JSON_GRAPH), expected);
    assert_null(ref_json_write(object, 0, NULL));

    Branch *copy = branch_new_clone(branch_cast(object));
    Branch *twig = branch_twigs_at(copy, 0);
    assert_ptr_equal(branch_get_parent(branch_get_chosen(copy)), twig);
    assert_string_equal(written(copy, REF_JSON_GRAPH), expected);
    assert_true(ref_release_cyclic(copy));
    *(char *)expected = '\0';
}

static void a_hook_saves_and_clones_the_whole_of_a_dying_cycle(void **state) {
    (void)state;
    Branch *root = branch_new();
    Branch *twig = branch_create();
    Branch *leaf = branch_create();
    assert_true(branch_twigs_append(root, twig) && branch_twigs_append(twig, leaf));
    assert_true(branch_set_chosen(root, leaf) && branch_set_chosen(leaf, root));
    char expected[256];
    snprintf(expected, sizeof expected, "%s", written(root, REF_JSON_GRAPH));
    ref_pool_clear(ref_pool_current());
    assert_true(ref_watch(root, save_the_dying, expected) && ref_release_cyclic(root));
    assert_string_equal(expected, "");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(links_back_and_immutable_objects_lose_nothing),
        cmocka_unit_test(an_object_that_is_held_twice),
        cmocka_unit_test(shared_objects_are_refused_before_they_multiply),
        cmocka_unit_test(a_weak_link_within_the_graph),
        cmocka_unit_test(a_class_that_a_ref_field_would_not_read_back),
        cmocka_unit_test(a_union_that_would_be_read_as_another_case),
        cmocka_unit_test(a_null_that_would_be_read_otherwise),
        cmocka_unit_test(a_hook_saves_and_clones_the_whole_of_a_dying_cycle),
    };
    int failures = cmocka_run_group_tests(tests, NULL, NULL);
    ref_shutdown();
    return failures;
}
