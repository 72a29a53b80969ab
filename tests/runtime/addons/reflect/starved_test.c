/* With each allocation failing in turn, a call works, or fails for memory and changes nothing. */
#include "../../memory/starved/sweep.h"
#include "checks.h"

/* Gives whether it worked. What comes before sweep_begin() has all the memory that it wants. */
typedef bool Attempt(Thing *root);

#define SETTING(name, path, ...)                                                                   \
    static bool name(Thing *root) {                                                                \
        Ref *value = __VA_ARGS__;                                                                  \
        sweep_begin();                                                                             \
        return ref_set(root, path, value);                                                         \
    }

SETTING(text, "id.text", TEXT(LONG_TEXT))
SETTING(large_struct, "next.grid", grid_value())
SETTING(append, "next.words[0]", TEXT(LONG_TEXT))
SETTING(long_key, "next.scores[\"" LONG_TEXT "\\n" LONG_TEXT "\"]", INTEGER(1))
SETTING(member, "tags[0]", TEXT(LONG_TEXT))
SETTING(whole_list, "seen", ARRAY(THING("c"), THING("d")))
SETTING(whole_map, "scores", DICTIONARY(LONG_TEXT, INTEGER(1), "b", INTEGER(2)))
SETTING(shared, "friends", ref_share(root) ? ARRAY(THING("c"), THING("d")) : NULL)

static bool get(Thing *root) {
    sweep_begin();
    for (size_t i = 0; i < ref_class_field_count(thing_class()); i++) {
        const RefField *field = ref_class_field(thing_class(), i);
        if (ref_field_kind(field) != REF_KIND_EXTERN && !ref_get(root, ref_field_name(field))) {
            return false;
        }
    }
    return true;
}

static bool call(Thing *root) {
    RefArray *grid = (RefArray *)ARRAY(grid_value());
    RefArray *name = (RefArray *)ARRAY(TEXT(LONG_TEXT));
    sweep_begin();
    return ref_call(root, "spread", grid) && ref_call(root, "spawn", name);
}

static bool create(Thing *root) {
    Ref *fields = DICTIONARY("name", TEXT(LONG_TEXT), "children", ARRAY(REF(root)), "parent", root);
    sweep_begin();
    return ref_create(thing_class(), (RefDictionary *)fields) != NULL;
}

static Ref *swap_first(Ref *child, void *fresh) {
    return strcmp(shown(child), "only here") == 0 ? fresh : child;
}

static bool replace(Thing *root) {
    Ref *fresh = THING("c");
    sweep_begin();
    return ref_replace_children(root, swap_first, fresh);
}

static bool diff(Thing *root) {
    Thing *other = thing_clone(root);
    thing_set_position(thing_get_next(other), (Vec2){1, 9});
    thing_scores_put(other, LONG_TEXT, 1);
    sweep_begin();
    const char *found = differences(root, other);
    if (strcmp(found, "(failed)") == 0) {
        return false;
    }
    assert_string_equal(found, "next.position.x 0f 1f; scores[\"" LONG_TEXT "\"] NULL 1");
    return true;
}

/* Its key holds one coin twice, so comparing that key allocates. */
static Vault *vault_of(Thing *thing) {
    Vault *vault = vault_create();
    Purse *purse = purse_create();
    Money *coin = money_create(1);
    purse_priv_coins_append(purse, coin);
    purse_priv_coins_append(purse, coin);
    vault_purses_add(vault, purse);
    vault_things_append(vault, thing);
    return vault;
}

static bool diff_keys_and_links(Thing *root) {
    Vault *left = vault_of(root);
    Vault *right = vault_of(thing_clone(root));
    thing_set_position(thing_get_next(vault_things_at(right, 0)), (Vec2){1, 9});
    sweep_begin();
    const char *found = differences(left, right);
    if (strcmp(found, "(failed)") == 0) {
        return false;
    }
    assert_string_equal(found, "things[0] root root");
    return true;
}

static bool draw(Thing *root) {
    FILE *file = tmpfile();
    sweep_begin();
    ref_write_dot(root, file);
    const char *text = read_back(file);
    assert_string_equal(text + strlen(text) - 3, "\n}\n");
    return !strstr(text, "incomplete");
}

#define NAMED(attempt)                                                                             \
    { #attempt, attempt }

static const struct Named {
    const char *name;
    Attempt *attempt;
} attempts[] = {NAMED(text),      NAMED(large_struct), NAMED(append),
                NAMED(long_key),  NAMED(member),       NAMED(whole_list),
                NAMED(whole_map), NAMED(shared),       NAMED(get),
                NAMED(call),      NAMED(create),       NAMED(replace),
                NAMED(diff),      NAMED(draw),         NAMED(diff_keys_and_links)};

static Thing *subject(void) {
    Thing *root = full_thing();
    thing_friends_add(root, thing_create("only here"));
    return root;
}

static void scenario(void) {
    Thing *root = subject();
    bool worked = ((const struct Named *)test_case)->attempt(root);
    bool starved = sweep_end();
    if (!worked) {
        assert_true(starved);
        assert_int_equal(ref_last_error(), REF_ERROR_MEMORY);
        assert_non_null(strstr(ref_reflect_message(), "out of memory"));
        assert_string_equal(differences(root, subject()), "");
    }
}

TEST_EACH(each_allocation_may_fail, attempts) {
    assert_true(sweep(scenario) > 0);
}
