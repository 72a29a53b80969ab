/* The standard values. */
#include "testing.h"

TEST(scalars_hold_their_value) {
    assert_true(ref_bool_get_value(ref_bool_create(true)));
    assert_true(ref_integer_get_value(ref_integer_create(INT64_MIN)) == INT64_MIN);
    assert_true(ref_float_get_value(ref_float_create(0.1F)) == 0.1F);
    assert_true(ref_double_get_value(ref_double_create(0.1)) == 0.1);
    assert_string_equal(ref_string_get_value(ref_string_create("text")), "text");
    RefBytes bytes = ref_data_get_value(ref_data_create((RefBytes){(const uint8_t *)"a\0b", 3}));
    assert_int_equal(bytes.size, 3);
    assert_memory_equal(bytes.data, "a\0b", 3);
}

TEST(each_has_its_own_class_and_equals_only_its_clone) {
    const char *names[] = {"RefBool", "RefInteger", "RefFloat",      "RefDouble", "RefString",
                           "RefData", "RefArray",   "RefDictionary", "RefSet",    "RefNull"};
    Ref *zeros[] = {REF(ref_bool_create(false)), REF(ref_integer_create(0)),
                    REF(ref_float_create(0)),    REF(ref_double_create(0)),
                    REF(ref_string_create("")),  REF(ref_data_create((RefBytes){0})),
                    REF(ref_array_create()),     REF(ref_dictionary_create()),
                    REF(ref_set_create()),       REF(ref_null_create())};
    for (size_t i = 0; i < LENGTH(zeros); i++) {
        assert_string_equal(ref_class_name(ref_class_of(zeros[i])), names[i]);
        assert_null(ref_class_parent(ref_class_of(zeros[i])));
        for (size_t j = 0; j < LENGTH(zeros); j++) {
            assert_int_equal(ref_equal(zeros[i], ref_clone(zeros[j])), i == j);
        }
    }
}

TEST(containers_hold_any_object_and_clone_deeply) {
    RefDictionary *root = ref_dictionary_create();
    RefArray *array = ref_array_create();
    RefSet *set = ref_set_create();
    Probe *probe = probe_create("a");
    assert_true(ref_array_append(array, REF(probe)));
    assert_true(ref_set_add(set, REF(probe)));
    assert_true(ref_dictionary_put(root, "array", REF(array)));
    assert_true(ref_dictionary_put(root, "set", REF(set)));

    RefDictionary *copy = ref_dictionary_clone(root);
    Ref *copied = ref_array_at(ref_array_cast(ref_dictionary_get(copy, "array")), 0);
    assert_ptr_not_equal(copied, probe);
    assert_true(ref_set_has(ref_set_cast(ref_dictionary_get(copy, "set")), copied));
    assert_true(ref_equal(root, copy));
    probe_set_name(probe_cast(copied), "b");
    assert_false(ref_equal(root, copy));
}
