/* ref_replace_children(). */
#include "checks.h"

static Ref *note_and_keep(Ref *child, void *context) {
    (void)context;
    note("%s", shown(child));
    return child;
}

/* The dictionary maps a Thing's name to what takes its place. RefNull stands for NULL. */
static Ref *look_up(Ref *child, void *dictionary) {
    Ref *found = ref_dictionary_get(dictionary, shown(child));
    return !found ? child : ref_null_cast(found) ? NULL : found;
}

TEST(each_strong_reference_is_offered_in_order) {
    assert_true(ref_replace_children(full_thing(), note_and_keep, NULL));
    assert_notes("a Trail rock Id a b b a b OnHit");
    RefDictionary *fields = (RefDictionary *)DICTIONARY("name", TEXT("root"), "fixed", THING("a"));
    assert_true(ref_replace_children(ref_create(thing_class(), fields), note_and_keep, NULL));
    assert_true(ref_replace_children(id_create_number(1), note_and_keep, NULL));
    assert_true(ref_replace_children(id_create_thing(thing_create("in")), note_and_keep, NULL));
    assert_notes("in");
}

TEST(every_shape_takes_the_replacement) {
    Thing *root = full_thing();
    Thing *old = thing_children_at(root, 0);
    Ref *fresh = THING("c");
    assert_true(ref_replace_children(root, look_up, DICTIONARY("a", fresh, "b", THING("d"))));
    assert_count(fresh, 5); /* the pool, the dictionary and three fields */
    assert_gets(root, "next", "c");
    assert_gets(root, "children", "[c d]");
    assert_gets(root, "by_op", "{-:d}");
    assert_gets(root, "friends", "[c d]");
    assert_gets(root, "seen", "[b]");
    assert_true(thing_friends_has(root, (Thing *)fresh));
    assert_count(old, 1);
}

TEST(a_refusal_stops_it_and_earlier_replacements_stay) {
    Thing *root = full_thing();
    assert_says(ref_replace_children(root, look_up, DICTIONARY("a", THING("c"), "b", REAL(1))),
                "children[1]: expected Thing, not RefDouble");
    assert_gets(root, "children", "[c b]");
    assert_gets(root, "friends", "[a b]");
    assert_says(ref_replace_children(root, look_up, DICTIONARY("c", NOTHING)),
                "next: expected Thing, not null");
    assert_says(ref_replace_children(root, NULL, NULL), "the callback is NULL");
}

TEST(a_set_takes_no_duplicate) {
    Thing *root = thing_create("root");
    Ref *c = THING("c");
    Ref *x = THING("x");
    assert_sets(root, "friends", ARRAY(THING("a"), THING("b"), c), "[a b c]");
    assert_says(ref_replace_children(root, look_up, DICTIONARY("a", c)),
                "friends[0]: the set already has this member");
    assert_says(ref_replace_children(root, look_up, DICTIONARY("a", x, "b", x)),
                "friends[1]: the set already has this member");
    assert_gets(root, "friends", "[x b c]");
    assert_refused(ref_replace_children(root, look_up, DICTIONARY("x", THING("y"), "c", NOTHING)));
    assert_gets(root, "friends", "[y b c]");
}

static Ref *fail_to_create(Ref *child, void *context) {
    (void)child;
    return THING(context);
}

TEST(the_callbacks_own_error_is_passed_on) {
    assert_fails(ref_replace_children(full_thing(), fail_to_create, "refused"), REF_ERROR_HOOK);
}

static Ref *its_own_child(Ref *child, void *context) {
    (void)context;
    return REF(thing_get_next((Thing *)child));
}

TEST(the_replacement_may_be_held_only_by_the_old_child) {
    Thing *root = thing_new("root");
    const char *places[] = {"next", "children[0]", "friends[0]"};
    for (size_t i = 0; i < LENGTH(places); i++) {
        Thing *outer = thing_create("outer");
        assert_true(thing_set_next(outer, thing_create("inner")) &&
                    ref_set(root, places[i], outer));
    }
    end_frame();
    assert_true(ref_replace_children(root, its_own_child, NULL));
    for (size_t i = 0; i < LENGTH(places); i++) {
        assert_gets(root, places[i], "inner");
    }
    ref_release(root);
}

static Ref *empty_the_containers(Ref *child, void *root) {
    thing_children_clear((Thing *)root);
    thing_friends_clear((Thing *)root);
    return child;
}

TEST(a_callback_that_changes_the_object_is_caught) {
    Thing *root = thing_create("root");
    assert_sets(root, "children", ARRAY(THING("a"), THING("b")), "[a b]");
    assert_says(ref_replace_children(root, empty_the_containers, root),
                "children: the callback changed the object");
    assert_sets(root, "friends", ARRAY(THING("a"), THING("b")), "[a b]");
    assert_says(ref_replace_children(root, empty_the_containers, root),
                "friends: the callback changed the object");
}
