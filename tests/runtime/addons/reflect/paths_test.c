/* The grammar of paths, and what is said of a wrong one. */
#include "checks.h"

TEST(a_key_has_the_escapes_of_json) {
    Thing *root = full_thing();
    assert_gets(root, "scores[\"a b\"]", "1");
    assert_gets(root, "scores[\"\\u0061\\u0020b\"]", "1");
    assert_gets(root, "scores[\"\\\"\\\\\\n\\u00e9\\uD83D\\ude00\"]", "2");
    assert_true(ref_set(root, "scores[\"\\/\\b\\f\\r\\t\\u20AC].[" LONG_TEXT "\"]", INTEGER(3)));
    assert_int_equal(thing_scores_get(root, "/\b\f\r\t\xE2\x82\xAC].[" LONG_TEXT), 3);
}

static const struct Mistake {
    const char *path, *reason;
} mistakes[] = {
    {".name", "expected a name at byte 1 of the path"},
    {"next.", "expected a name at byte 6 of the path"},
    {"next name", "expected \".\" or \"[\" at byte 5 of the path"},
    {"children[0", "expected \"]\" at byte 11 of the path"},
    {"children[]", "expected an integer or a quoted key at byte 10 of the path"},
    {"children[00]", "expected an integer or a quoted key at byte 10 of the path"},
    {"children[18446744073709551616]",
     "expected an integer or a quoted key at byte 10 of the path"},
    {"children[-1]", "the items of children are numbered from 0"},
    {"children[\"0\"]", "the items of children are numbered from 0"},
    {"children.name", "children is a container, so its items go in brackets"},
    {"scores[1]", "the keys of scores are strings, which go in quotes"},
    {"scores[\"a", "expected a closing quote at byte 10 of the path"},
    {"scores[\"\\", "expected one of JSON's escapes at byte 9 of the path"},
    {"scores[\"\\u12\"]", "expected one of JSON's escapes at byte 9 of the path"},
    {"scores[\"\\u0000\"]", "expected anything but a NUL at byte 9 of the path"},
    {"scores[\"\\ud83d\"]", "expected both halves of a surrogate pair at byte 9 of the path"},
    {"scores[\"\\ude00\"]", "expected both halves of a surrogate pair at byte 9 of the path"},
    {"Name", "Thing has no field Name"},
    {"[0]", "Thing is not a container"},
    {"position.z", "Vec2 has no member z"},
    {"name[0]", "string is not a container"},
    {"id.other", "Id has no case other"},
    {"parent.name", "parent is NULL"},
    {"hit[0].target", "OnHit has no field target"},
};

TEST_EACH(a_mistake_is_explained, mistakes) {
    const struct Mistake *mistake = test_case;
    RefString *expected = ref_string_create_format("%s: %s", mistake->path, mistake->reason);
    assert_says(ref_get(full_thing(), mistake->path), ref_string_get_value(expected));
    assert_false(try_path(mistake->path));
}

TEST(null_and_nothing_are_refused) {
    Thing *root = full_thing();
    assert_says(ref_get(root, NULL), "the path is NULL");
    assert_says(ref_get((Thing *)NULL, "name"), "name: the object is NULL");
    assert_says(ref_set(root, "", root), "the path is empty");
    assert_says(ref_remove(root, ""), "the path is empty");
    assert_says(ref_get(root, "a\n\xFF"), "a??: Thing has no field a");
}

TEST(a_long_path_needs_no_stack_and_leaves_room_for_the_reason) {
    RefString *path = ref_string_create("");
    for (int i = 0; i < 20000; i++) {
        ref_string_append(path, "next.parent.");
    }
    ref_string_append(path, "names");
    assert_refused(ref_get(full_thing(), ref_string_get_value(path)));
    assert_memory_equal(ref_reflect_message(), "...", 3);
    assert_non_null(strstr(ref_reflect_message(), ".parent.names: Thing has no field names"));
}

TEST(random_paths_keep_the_rules) {
    static const char *const steps[] = {"[0]",       "[0]",     "[1]",     "[2]",       "[-7]",
                                        "[\"a b\"]", "[\"-\"]", "[\"7\"]", "[\"new\"]", ".x",
                                        ".cells",    ".origin", ".name",   ".parent",   ".number",
                                        ".none",     ".thing",  ".value",  ".tags"};
    static const char stray[] = "[]\".\\u-0d8\xC3\n";
    uint32_t state = 1;
    size_t found = 0;
#define BELOW(limit) (((state = (state * 1664525) + 1013904223) >> 8) % (limit))
    for (int turn = 0; turn < 1500; turn++) {
        const RefField *field =
            ref_class_field(thing_class(), BELOW(ref_class_field_count(thing_class())));
        char path[100];
        size_t length = (size_t)sprintf(path, "%s", ref_field_name(field));
        for (uint32_t left = BELOW(3U); left; left--) {
            length += (size_t)sprintf(path + length, "%s", steps[BELOW(LENGTH(steps))]);
        }
        if (!BELOW(4U)) {
            size_t place = BELOW(length);
            path[place] = stray[BELOW(sizeof stray)];
        }
        found += try_path(path);
    }
    assert_in_range(found, 300, 1200);
}
