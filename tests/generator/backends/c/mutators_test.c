/* Each mutator that releases an object finishes its change first. */
#include "testing.h"

#include "holders.h"

/* The first letter of its name tells the field: one, list, map or set. */
typedef struct Mutator {
    const char *name;
    bool replaces;
    void (*release)(Holder *, Ref *victim, Ref *replacement);
} Mutator;

/* clang-format off */
#define DEFINE(name, call) \
    static void name(Holder *h, Ref *victim, Ref *new) { (void)victim, (void)new, call; }
DEFINE(one_set, holder_set_one(h, new))
DEFINE(one_clear, holder_clear_one(h))
DEFINE(list_set, holder_list_set(h, 1, new))
DEFINE(list_remove, holder_list_remove(h, victim))
DEFINE(list_remove_at, holder_list_remove_at(h, 1))
DEFINE(list_clear, holder_list_clear(h))
DEFINE(map_put, holder_map_put(h, 1, new))
DEFINE(map_remove, holder_map_remove(h, 1))
DEFINE(map_clear, holder_map_clear(h))
DEFINE(set_remove, holder_set_remove(h, victim))
DEFINE(set_clear, holder_set_clear(h))

#define ROW(name, replaces) {#name, replaces, name}
static const Mutator mutators[] = {
    ROW(one_set, true), ROW(one_clear, false),
    ROW(list_set, true), ROW(list_remove, false), ROW(list_remove_at, false), ROW(list_clear, false),
    ROW(map_put, true), ROW(map_remove, false), ROW(map_clear, false),
    ROW(set_remove, false), ROW(set_clear, false),
};
/* clang-format on */

#define mutator ((const Mutator *)test_case)

static Holder *subject;

/* Stores an owned object and lets go of it. */
static Ref *give(int key, Ref *object) {
    char shape = mutator->name[0];
    assert_true(shape == 'o'   ? holder_set_one(subject, object)
                : shape == 'l' ? holder_list_append(subject, object)
                : shape == 'm' ? holder_map_put(subject, key, object)
                               : holder_set_add(subject, object));
    return let_go(object);
}

/* Makes the subject the only holder of the victim, between two neighbours if there is room. */
static void surround(Ref *victim) {
    bool has_room = mutator->name[0] != 'o';
    subject = holder_create();
    if (has_room) {
        give(0, REF(ref_null_new()));
    }
    give(1, victim);
    if (has_room) {
        give(2, REF(ref_null_new()));
    }
}

static void count_living(Ref *child, void *count) {
    assert_true(ref_count(child) > 0);
    ++*(int *)count;
}

static int children(void) {
    int count = 0;
    ref_each_child(subject, count_living, &count);
    return count;
}

static int children_seen;

static void run_with_hook(ProbeAction action) {
    Ref *victim = REF(dying_does(probe_new("victim"), action));
    surround(victim);
    Ref *replacement = REF(ref_null_new());
    mutator->release(subject, victim, replacement);
    ref_release(replacement);
    assert_notes("victim");
}

static void look(Probe *self) {
    (void)self;
    children_seen = children();
}

TEST_EACH(a_destroy_hook_finds_the_change_made, mutators) {
    run_with_hook(look);
    assert_int_equal(children_seen, children());
}

static void grow(Probe *self) {
    look(self);
    for (int key = 10; key < 110; key++) {
        give(key, REF(ref_null_new()));
    }
}

TEST_EACH(a_destroy_hook_may_make_the_container_grow, mutators) {
    run_with_hook(grow);
    assert_int_equal(children(), mutator->name[0] == 'o' ? 1 : children_seen + 100);
}

static void remove_self_and_clear(Probe *self) {
    assert_refused(holder_list_remove(subject, REF(self)));
    assert_refused(holder_set_remove(subject, REF(self)));
    holder_map_remove(subject, 2);
    holder_clear_one(subject);
    holder_list_clear(subject);
    holder_map_clear(subject);
    holder_set_clear(subject);
}

TEST_EACH(a_destroy_hook_may_empty_the_container, mutators) {
    run_with_hook(remove_self_and_clear);
    assert_int_equal(children(), 0);
}

TEST_EACH(the_new_value_is_retained_before_the_old_one_that_holds_it_is_released, mutators) {
    Probe *old = probe_new("old");
    Probe *inner = probe_new("inner");
    probe_set_next(old, inner);
    surround(REF(old));
    mutator->release(subject, REF(old), REF(let_go(inner)));
    assert_notes(mutator->replaces ? "old" : "old inner");
}

TEST_EACH(the_released_object_may_be_all_that_holds_the_container, mutators) {
    Holder *victim = holder_new();
    RefPool pool = ref_pool_push("subject");
    surround(REF(victim));
    holder_set_one(victim, REF(subject));
    holder_set_shared_one(subject, REF(probe_create("witness")));
    ref_pool_pop(pool);
    mutator->release(subject, REF(victim), REF(ref_null_create()));
    assert_notes("witness");
}

TEST(a_link_may_be_cut_out_of_a_chain) {
    Probe *head = probe_new("head");
    probe_set_next(head, probe_create("a"));
    probe_set_next(probe_get_next(head), probe_create("b"));
    end_frame();
    assert_true(probe_set_next(head, probe_get_next(probe_get_next(head))));
    assert_true(probe_set_name(head, probe_get_name(probe_get_next(head))));
    assert_notes("a");
    ref_release(head);
    assert_notes("b b");
}

TEST(a_required_field_may_be_set_to_what_its_old_value_holds) {
    Box *outer = box_new(REF(box_create(REF(probe_create("a")))));
    end_frame();
    assert_true(box_set_value(outer, box_get_value(box_cast(box_get_value(outer)))));
    assert_count(box_get_value(outer), 1);
    ref_release(outer);
    assert_notes("a");
}

TEST(a_key_may_point_into_the_value_that_it_removes_or_replaces) {
    RefDictionary *map = ref_dictionary_create();
    for (int removing = 0; removing < 2; removing++) {
        Probe *value = probe_new(LONG_TEXT);
        ref_dictionary_put(map, LONG_TEXT, REF(value));
        const char *key = probe_get_name(let_go(value));
        assert_true(removing ? ref_dictionary_remove(map, key)
                             : ref_dictionary_put(map, key, REF(ref_null_create())));
        assert_int_equal(ref_dictionary_has(map, LONG_TEXT), !removing);
    }
}
