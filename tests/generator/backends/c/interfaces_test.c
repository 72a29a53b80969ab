/* Interfaces, const methods and a subclass's defaults, each across two files. */
#include "players.h"
#include "testing.h"

#include "../../../runtime/memory/starved/sweep.h"

const char *role_thing_name_impl(const RoleThing *self) {
    return role_thing_get_motto(self);
}

float rock_radius_impl(const Rock *self) {
    return role_thing_get_size(role_as_thing(self));
}

RoleSolid *rock_collide_impl(Rock *self, RoleSolid *other, int32_t force) {
    role_thing_set_size(role_as_thing(self), (float)force);
    return force ? other : NULL;
}

float boulder_radius_impl(const Boulder *self) {
    return 2 * boulder_radius_super(self);
}

const char *boulder_name_impl(const Boulder *self) {
    note("%zu", strlen(boulder_name_super(self)));
    return "boulder";
}

float marble_radius_impl(const Marble *self) {
    return self ? 0.5F : 0;
}

const char *nickname_name_impl(const Nickname *self) {
    return nickname_get_value(self);
}

const char *handle_name_impl(const Handle *self) {
    return handle_case(self) == HANDLE_CASE_TEXT ? handle_get_text(self) : "nobody";
}

TEST(a_call_reaches_the_real_class) {
    const Rock *rock = rock_create();
    assert_true(role_solid_radius(role_as_solid(rock)) == 5);
    assert_true(role_solid_radius(role_as_solid(boulder_create())) == 18);
    assert_true(role_solid_radius(role_as_solid(pebble_create())) == 18);
    assert_true(role_round_radius(role_as_round(marble_create())) == 0.5F);
}

TEST(arguments_and_results_pass) {
    RoleSolid *rock = role_as_solid(rock_create());
    RoleSolid *other = role_as_solid(pebble_create());
    assert_ptr_equal(role_solid_collide(rock, other, 3), other);
    assert_true(role_solid_radius(rock) == 3);
    assert_null(role_solid_collide(other, rock, 0));
}

TEST(one_method_serves_two_interfaces) {
    assert_true(role_round_radius(role_as_round(rock_create())) == 5);
    assert_true(role_round_radius(role_as_round(pebble_create())) == 18);
}

TEST(an_inherited_method_serves_and_can_be_overridden) {
    assert_string_equal(role_named_name(role_as_named(rock_create())), LONG_TEXT);
    assert_string_equal(role_named_name(role_as_named(pebble_create())), "boulder");
    assert_string_equal(role_thing_name(role_as_thing(pebble_create())), "boulder");
    assert_notes("59 59");
}

TEST(wrappers_and_unions_implement_too) {
    assert_string_equal(role_named_name(role_as_named(nickname_create("nick"))), "nick");
    assert_string_equal(role_named_name(role_as_named(handle_create_text("text"))), "text");
    assert_string_equal(role_named_name(role_as_named(handle_create_none())), "nobody");
}

TEST(casts_know_who_implements_what) {
    const RefClass *interfaces[] = {role_solid_class(), role_named_class(), role_round_class(),
                                    role_marked_class()};
    const Ref *objects[] = {REF(role_thing_create()), REF(rock_create()),   REF(pebble_create()),
                            REF(marble_create()),     REF(anchor_create()), NULL};
    for (size_t i = 0; i < LENGTH(objects); i++) {
        char row[] = "SNRM";
        for (size_t j = 0; j < LENGTH(interfaces); j++) {
            row[j] = (char)(ref_is_a(objects[i], interfaces[j]) ? row[j] : '-');
        }
        note("%s", row);
        assert_ptr_equal(role_solid_cast(objects[i]), row[0] == 'S' ? objects[i] : NULL);
    }
    assert_notes("---- SNR- SNRM --R- ---M ----");
}

TEST(an_interface_pointer_is_the_object) {
    Pebble *pebble = pebble_create();
    RoleSolid *solid = role_as_solid(pebble);
    assert_ptr_equal(solid, pebble);
    assert_ptr_equal(boulder_cast(solid), pebble);
    assert_ptr_equal(role_marked_cast(solid), pebble);
    assert_null(marble_cast(solid));
    assert_ptr_equal(ref_class_of(solid), pebble_class());
    assert_type(ref_retain(solid), RoleSolid *);
    assert_type(role_as_solid((const Pebble *)pebble), const RoleSolid *);
    assert_string_equal(ref_class_name(role_solid_class()), "RoleSolid");
    assert_null(ref_class_parent(role_solid_class()));
    assert_alike(role_solid_clone(solid), pebble);
    assert_refused(role_marked_clone(role_as_marked(anchor_create())));
}

TEST(implementing_takes_no_room) {
    assert_int_equal(sizeof(Boulder), sizeof(RoleThing));
    assert_int_equal(boulder_class()->size, role_thing_class()->size);
    assert_int_equal(marble_class()->size, sizeof(Ref));
}

static Arena *full_arena(void) {
    Pebble *pebble = pebble_create();
    Arena *arena = arena_create(pebble);
    assert_true(arena_solids_append(arena, rock_create()) && arena_solids_append(arena, pebble));
    assert_true(arena_set_favourite(arena, pebble) && arena_marked_add(arena, anchor_create()));
    assert_true(arena_spare_put(arena, "marble", marble_create()));
    assert_true(arena_spare_put(arena, "none", NULL));
    return arena;
}

TEST(fields_of_interface_type_clone_compare_print_and_share) {
    Arena *arena = full_arena();
    Arena *copy = arena_clone(arena);
    assert_alike(arena, copy);
    assert_ptr_not_equal(arena_solids_at(copy, 1), arena_solids_at(arena, 1));
    assert_ptr_equal(arena_get_favourite(copy), arena_solids_at(copy, 1));
    assert_ptr_equal(arena_get_champion(copy), arena_solids_at(copy, 1));
    assert_non_null(strstr(printed(copy), "  favourite: weak Pebble #2\n"));
    assert_true(ref_share(copy));
    assert_true(ref__load_count(REF(arena_spare_get(copy, "marble"))) & REF__SHARED);
    role_solid_collide(arena_solids_at(copy, 0), NULL, 2);
    assert_unlike(arena, copy);
    assert_refused(arena_create(NULL));
}

static void assert_starts(const RoleThing *thing, float size, const char *motto, size_t marks) {
    assert_true(role_thing_get_size(thing) == size);
    assert_string_equal(role_thing_get_motto(thing), motto);
    assert_int_equal(role_thing_marks_count(thing), marks);
}

TEST(the_nearest_default_counts) {
    assert_starts(role_thing_create(), 1, "thing", 2);
    assert_starts(role_as_thing(rock_create()), 5, LONG_TEXT, 0);
    assert_starts(role_as_thing(boulder_create()), 9, LONG_TEXT, 0);
    assert_starts(role_as_thing(pebble_create()), 9, LONG_TEXT, 1);
    assert_int_equal(role_thing_marks_at(role_as_thing(pebble_create()), 0), 7);
}

TEST(a_clone_resets_to_the_subclasses_default) {
    RoleThing *things[] = {role_thing_create(), role_as_thing(pebble_create())};
    RefArray *all = ref_array_create();
    for (size_t i = 0; i < LENGTH(things); i++) {
        role_thing_set_motto(things[i], "changed");
        role_thing_set_size(things[i], 2);
        ref_array_append(all, REF(things[i]));
    }
    assert_starts(role_thing_clone(things[1]), 2, LONG_TEXT, 1);
    all = ref_array_clone(all);
    assert_starts(role_thing_cast(ref_array_at(all, 0)), 2, "thing", 2);
    assert_starts(role_thing_cast(ref_array_at(all, 1)), 2, LONG_TEXT, 1);
}

static void create_and_clone(void) {
    Arena *arena = full_arena();
    sweep_begin();
    Pebble *pebble = pebble_create();
    Arena *copy = arena_clone(arena);
    assert_int_equal(sweep_end(), !pebble || !copy);
    assert_true(!copy || ref_equal(copy, arena));
    assert_true(!pebble || ref_equal(pebble, arena_get_champion(arena)));
}

TEST(allocations_may_fail) {
    assert_true(sweep(create_and_clone) >= 12);
}
