/* ref_get(), ref_set() and ref_remove() keep the accessors' rules. */
#include "checks.h"

#include <math.h>

TEST(every_kind_of_field_has_its_standard_value) {
    Thing *root = full_thing();
    assert_gets(root, "", "root");
    assert_gets(root, "name", "'root'");
    assert_gets(root, "position", "{x:1f y:2f}");
    assert_gets(root, "grid.cells[2]", "2d");
    assert_gets(root, "op", "'+'");
    assert_gets(root, "sides", "['left' 'top']");
    assert_true(ref_equal(ref_get(root, "data"), DATA("ab")));
    assert_gets(root, "next.parent.solid.weight", "2d");
    assert_gets(root, "next.lifetime", "null");
    assert_gets(root, "parent", "null");
    assert_gets(root, "any[0].y", "6f");
    assert_gets(root, "id.number", "7");
    assert_gets(root, "children", "[a b]");
    assert_gets(root, "seen", "[b]");
    assert_gets(root, "places", "{-7:{x:7f y:8f}}");
    assert_gets(root, "by_op", "{-:b}");
    assert_gets(root, "friends[1]", "b");
    assert_gets(root, "ids[\"7\"]", "7");
    assert_gets(root, "hit", "[OnHit]");
    assert_true(ref_pool_contains(ref_pool_current(), ref_get(root, "position")));
    assert_says(ref_get(root, "handle"), "handle: Handle is an extern, which only C can reach");

    thing_set_op(root, (Op)-3);
    thing_set_sides(root, SIDE_TOP | 64);
    assert_gets(root, "op", "-3");
    assert_gets(root, "sides", "['top' 64]");
}

static const struct Range {
    const char *name;
    int64_t least, most;
} ranges[] = {
    {"i8", INT8_MIN, INT8_MAX}, {"i16", INT16_MIN, INT16_MAX}, {"i32", INT32_MIN, INT32_MAX},
    {"u8", 0, UINT8_MAX},       {"u16", 0, UINT16_MAX},        {"u32", 0, UINT32_MAX},
    {"u64", 0, INT64_MAX},      {"i64", INT64_MIN, INT64_MAX},
};

TEST_EACH(an_integer_takes_its_range_and_no_more, ranges) {
    const struct Range *range = test_case;
    Numbers *numbers = numbers_create();
    for (int side = 0; side < 2; side++) {
        Ref *edge = INTEGER(side ? range->most : range->least);
        assert_true(ref_set(numbers, range->name, edge));
        assert_true(ref_equal(ref_get(numbers, range->name), edge));
    }
    assert_sets(numbers, range->name, REAL(3), "3");
    Ref *wrong[] = {range->least > INT64_MIN ? INTEGER(range->least - 1) : REAL(0x1p63),
                    range->most < INT64_MAX ? INTEGER(range->most + 1) : REAL(0x1p64),
                    REAL(0.5),
                    REAL(NAN),
                    REAL(-INFINITY),
                    TEXT("x"),
                    NOTHING,
                    NULL,
                    REF(ref_bool_create(true))};
    for (size_t i = 0; i < LENGTH(wrong); i++) {
        assert_refused(ref_set(numbers, range->name, wrong[i]));
    }
    assert_true(ref_set(numbers, range->name, INTEGER(0)) && ref_equal(numbers, numbers_create()));
}

TEST(other_numbers) {
    Numbers *root = numbers_create();
    assert_sets(root, "u64", TEXT("18446744073709551615"), "'18446744073709551615'");
    assert_true(numbers_get_u64(root) == UINT64_MAX);
    assert_refuses(root, "u64", TEXT("18446744073709551616"),
                   ": \"18446744073709551616\" is not a value of uint64");
    assert_refuses(root, "i64", TEXT("1"), ": expected int64, not a string");
    assert_refuses(root, "u8", INTEGER(256), ": 256 does not fit uint8");
    assert_sets(root, "i8", REAL(-128), "-128");
    assert_sets(root, "f32", INTEGER(2), "2f");
    assert_true(ref_set(root, "f32", REAL(INFINITY)) && numbers_get_f32(root) > 1e38F);
    assert_refuses(root, "f32", REAL(1e39), ": 1e+39 does not fit float");
    assert_sets(root, "f64", ref_float_create(0.5F), "0.5d");
    assert_refuses(root, "f64", INTEGER(INT64_MAX), ": 9223372036854775807 does not fit double");
    assert_sets(root, "on", ref_bool_create(true), "true");
    assert_refuses(root, "on", INTEGER(1), ": expected bool, not an integer");
}

TEST(enums_flags_and_text) {
    Thing *root = full_thing();
    assert_sets(root, "op", TEXT("less"), "'-'");
    assert_sets(root, "op", INTEGER(0), "'+'");
    assert_refuses(root, "op", INTEGER(1), ": 1 does not fit Op");
    assert_refuses(root, "op", TEXT("-\0"), ": \"-\\u0000\" is not a value of Op");
    assert_sets(root, "sides", ARRAY(TEXT("top"), INTEGER(2)), "['right' 'top']");
    assert_sets(root, "sides", ref_array_create(), "[]");
    assert_refuses(root, "sides", ARRAY(TEXT("top"), TEXT("up")),
                   "[1]: \"up\" is not a value of Side");
    assert_refuses(root, "sides", INTEGER(8), ": 8 does not fit Side");
    assert_true(ref_set(root, "name", TEXT("a\0b")) && thing_get_name_length(root) == 3);
    assert_true(ref_equal(ref_get(root, "name"), TEXT("a\0b")));
    assert_refuses(root, "words[0]", TEXT("a\0b"),
                   ": the string holds a NUL, which would cut it short here");
    assert_refuses(root, "data", TEXT("ab"), ": expected bytes, not a string");
    assert_refuses(root, "name", NOTHING, ": expected string, not null");
}

TEST(flags_as_a_key_are_taken_as_they_are_given) {
    Walls *walls = walls_create();
    walls_costs_put(walls, SIDE_LEFT | SIDE_TOP, 7);
    walls_open_add(walls, SIDE_LEFT | SIDE_RIGHT);
    assert_true(ref_set(walls, "costs", ref_get(walls, "costs")));
    assert_int_equal(walls_costs_get(walls, SIDE_LEFT | SIDE_TOP), 7);
    assert_true(ref_remove(walls, "open[\"3\"]"));
    assert_int_equal(walls_open_count(walls), 0);
    assert_says(ref_get(walls, "open[\"8\"]"), "open[\"8\"]: \"8\" does not fit Side");
}

TEST(a_struct_changes_whole_or_not_at_all) {
    Thing *root = full_thing();
    assert_sets(root, "position", DICTIONARY("x", INTEGER(5)), "{x:5f y:9f}");
    assert_sets(root, "places[-7].x", INTEGER(1), "1f");
    assert_sets(root, "grid.cells[11]", INTEGER(1), "1d");
    assert_sets(root, "corners", ARRAY(VEC2(1, 2), VEC2(3, 4)), "[{x:1f y:2f} {x:3f y:4f}]");
    assert_true(ref_set(root, "next.grid", grid_value()));
    assert_true(ref_set(root, "grid.cells", ref_get(root, "next.grid.cells")));
    assert_true(thing_get_grid(root).cells[11] == 11);
    assert_refuses(root, "position", DICTIONARY("y", REAL(1)), ".x: a value is required");
    assert_refuses(root, "position", DICTIONARY("x", REAL(1), "z", REAL(1)),
                   ".z: Vec2 has no such member");
    assert_refuses(root, "corners", ARRAY(VEC2(0, 0), REAL(1)),
                   "[1]: expected a RefDictionary, not RefDouble");
    assert_refuses(root, "corners", ARRAY(VEC2(0, 0)), ": expected 2 items, not 1");
    assert_refuses(root, "corners[2]", VEC2(0, 0), ": corners has no such item, as its count is 2");
    assert_refuses(root, "solid.grid.origin.x", REAL(1), ": grid is absent");
}

TEST(an_object_must_be_of_the_class_and_is_retained) {
    Thing *root = full_thing();
    Rock *rock = rock_create("stone", 1);
    assert_sets(root, "next", rock, "stone");
    assert_sets(root, "parent", rock, "stone");
    assert_sets(root, "solid", rock, "stone");
    assert_count(rock, 6); /* two fields, and the pool for `create` and for each get */
    assert_refuses(root, "next", INTEGER(1), ": expected Thing, not RefInteger");
    assert_refuses(root, "solid", THING("c"), ": expected Solid, not Thing");
    assert_refuses(root, "children[0]", NOTHING, ": expected Thing, not null");
    assert_refuses(root, "children[0]", (Ref *)NULL, ": expected Thing, not null");
}

TEST(nothing_clears_an_optional_but_is_stored_in_a_ref) {
    const char *optionals[] = {"grid", "sides", "lifetime",    "note",
                               "data", "next",  "next.parent", "id"};
    for (size_t i = 0; i < LENGTH(optionals); i++) {
        Thing *root = full_thing();
        Thing *other = full_thing();
        assert_sets(root, optionals[i], NOTHING, "null");
        assert_true(ref_remove(other, optionals[i]) && ref_remove(other, optionals[i]));
        assert_string_equal(differences(root, other), "");
    }
    Thing *root = full_thing();
    assert_true(ref_set(root, "any", NOTHING) && ref_null_cast(thing_get_any(root)));
    assert_true(ref_remove(root, "any") && !thing_get_any(root));
    assert_true(ref_remove(root, "lifetime") && thing_get_lifetime(root) == 3);
    assert_true(ref_remove(root, "handle") && !thing_has_handle(root));
    assert_sets(root, "seen[0]", NOTHING, "null");
    assert_keeps(root, ref_remove(root, "name"),
                 "name: name is not an optional or a container's item");
    assert_refused(ref_remove(root, "position.x"));
}

TEST(readonly_covers_a_fields_parts_but_not_the_object_in_it) {
    Thing *root = thing_cast(ref_create(
        thing_class(), (RefDictionary *)DICTIONARY("name", TEXT("root"), "fixed", THING("a"))));
    assert_refuses(root, "anchor", VEC2(1, 1), ": anchor is readonly");
    assert_refuses(root, "anchor.x", REAL(1), ": anchor is readonly");
    assert_refuses(root, "history[2]", INTEGER(1), ": history is readonly");
    assert_refuses(root, "fixed", NOTHING, ": fixed is readonly");
    assert_keeps(root, ref_remove(root, "history[0]"), "history[0]: history is readonly");
    assert_sets(root, "fixed.name", TEXT("b"), "'b'");
}

TEST(lists_and_maps) {
    Thing *root = full_thing();
    assert_sets(root, "words[1]", TEXT(LONG_TEXT), "'" LONG_TEXT "'");
    assert_refuses(root, "words[3]", TEXT("x"), ": words has no such item, as its count is 2");
    assert_true(ref_remove(root, "children[0]"));
    assert_gets(root, "children", "[b]");
    assert_sets(root, "children", ARRAY(THING("c"), ref_get(root, "children[0]")), "[c b]");
    assert_refuses(root, "children", ARRAY(THING("d"), REAL(1)),
                   "[1]: expected Thing, not RefDouble");
    assert_keeps(root, ref_remove(root, "corners[0]"),
                 "corners[0]: corners is an array, which keeps its length");
    assert_sets(root, "any[1]", VEC2(1, 1), "{x:1f y:1f}");

    assert_sets(root, "scores", DICTIONARY("z", INTEGER(1), "a", INTEGER(2)), "{z:1 a:2}");
    assert_sets(root, "scores[\"\"]", INTEGER(3), "3");
    assert_true(ref_remove(root, "scores[\"z\"]"));
    assert_gets(root, "scores", "{a:2 :3}");
    assert_keeps(root, ref_remove(root, "scores[\"z\"]"), "scores[\"z\"]: scores has no such key");
    assert_gets(root, "by_op[\"less\"]", "b");
    assert_refuses(root, "by_op", DICTIONARY("-", THING("c"), "less", THING("d")),
                   "[\"less\"]: the map already has this key");
    assert_refuses(root, "places[2147483648]", VEC2(0, 0), ": 2147483648 does not fit int32");
    assert_refuses(root, "places[1].x", REAL(1), ": places has no such key");
}

TEST(sets) {
    Thing *root = full_thing();
    assert_sets(root, "tags[1]", TEXT("old"), "'old'");
    assert_sets(root, "tags[\"big\"]", TEXT("big"), "'big'");
    assert_sets(root, "tags[0]", TEXT("first"), "'first'");
    assert_true(ref_remove(root, "tags[\"old\"]") && thing_tags_has(root, "first"));
    assert_gets(root, "tags", "['first' 'big']");
    assert_refuses(root, "tags[2]", TEXT("big"), ": the set already has this member");
    assert_refuses(root, "tags[0]", TEXT("big"), ": the set already has this member");
    assert_refuses(root, "ids[\"8\"]", INTEGER(9), ": expected the member that the path names");
    assert_refuses(root, "ids", ARRAY(INTEGER(1), REAL(1)), "[1]: the set already has this member");
    assert_true(ref_remove(root, "friends[0]") && ref_remove(root, "tags[0]"));
    assert_gets(root, "friends", "[b]");
}

/* It would take minutes if each step walked from the start. */
TEST(a_set_with_gaps_is_walked_by_position_in_linear_time) {
    enum { MANY = 100000 };
    Thing *root = thing_create("root");
    for (int32_t i = 0; i < 2 * MANY; i++) {
        thing_ids_add(root, i);
    }
    for (int32_t i = 0; i < MANY; i++) {
        thing_ids_remove(root, 2 * i);
    }
    char path[32];
    for (int step = 0; step < 2 * MANY; step++) {
        REF_POOL_SCOPE("step");
        int i = step < MANY ? step : (2 * MANY) - 1 - step;
        snprintf(path, sizeof path, "ids[%d]", i);
        assert_int_equal(ref_integer_get_value((RefInteger *)ref_get(root, path)), (2 * i) + 1);
    }
    assert_gets(root, "ids[9]", "19");
    assert_true(ref_remove(root, "ids[9]") && thing_ids_remove(root, 1));
    assert_gets(root, "ids[8]", "21");
    assert_gets(root, "ids[7]", "17");
}

TEST(setting_a_case_switches) {
    Thing *root = full_thing();
    assert_says(ref_get(root, "id.text"), "id.text: the Id has the case number, not text");
    assert_refuses(root, "id.text", INTEGER(1), ": expected string, not an integer");
    assert_refuses(root, "id.place.x", REAL(1), ": the Id has the case number, not place");
    assert_sets(root, "id.text", TEXT(LONG_TEXT), "'" LONG_TEXT "'");
    assert_sets(root, "id.thing", THING("c"), "c");
    assert_refused(ref_remove(root, "id.thing"));
    assert_sets(root, "id.none", NOTHING, "null");
    assert_int_equal(id_case(thing_get_id(root)), ID_CASE_NONE);
}

static void edit_while_emitted(int32_t damage, void *root) {
    note("%d", damage);
    assert_true(ref_remove((Thing *)root, "hit[0]"));
    assert_gets((Thing *)root, "hit", "[OnHit]");
    assert_says(ref_set((Thing *)root, "hit", ref_array_create()),
                "hit: a signal cannot be replaced while it is emitted");
}

TEST(a_signal_is_a_list_of_callbacks) {
    Thing *root = full_thing();
    assert_sets(root, "hit[1]", on_hit_create(edit_while_emitted, root, NULL), "OnHit");
    thing_hit_emit(root, 4);
    assert_notes("4");
    assert_sets(root, "hit", ref_array_create(), "[]");
}

TEST(what_a_shared_object_takes_is_shared) {
    Thing *root = thing_create("root");
    Ref *taken[] = {THING("a"), THING("b"), THING("c"), THING("d")};
    assert_true(ref_share(root) && ref_set(root, "next", taken[0]));
    assert_true(ref_set(root, "children", ARRAY(taken[1])) &&
                ref_set(root, "seen", ARRAY(taken[2])));
    assert_refused(ref_set(root, "friends", ARRAY(taken[3], NOTHING)));
    for (size_t i = 0; i < LENGTH(taken); i++) {
        assert_int_equal((ref__load_count(taken[i]) & REF__SHARED) != 0, i < 3);
    }
}

static void reflect_on_the_dying(Probe *probe) {
    Thing *root = thing_create("root");
    assert_gets(probe, "name", "'dying'");
    assert_says(ref_set(root, "any", probe), "any: an object is being destroyed");
}

TEST(a_dying_object_can_be_read_but_not_stored) {
    ref_release(dying_does(probe_new("dying"), reflect_on_the_dying));
    assert_notes("dying");
}

TEST(a_change_may_destroy_the_object_that_the_path_started_from) {
    Thing *root = thing_create("root");
    Thing *child = thing_new("child");
    assert_true(thing_children_append(root, child) && thing_set_parent(child, root));
    assert_true(ref_set(let_go(child), "parent.children", ref_array_create()));
    assert_gets(root, "children", "[]");
}
