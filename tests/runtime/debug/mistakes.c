/* Each scenario makes one mistake, with an object whose line is marked. */
#include "scenarios.h"

SCENARIO(create_then_release) {
    Note *note = note_create(); /* made */
    MISTAKE(ref_release(note));
}

SCENARIO(create_then_autorelease) {
    Reminder *reminder = reminder_create(); /* made */
    MISTAKE(ref_autorelease(reminder));
}

SCENARIO(clone_then_release) {
    Note *source = as_note(reminder_create());
    Note *copy = note_clone(source); /* made */
    MISTAKE(ref_release(copy));
}

SCENARIO(change_an_immutable_object_that_is_held) {
    Motto *motto = motto_create("first"); /* made */
    require(motto_priv_set_text(motto, "second") && note_by_number_put(note_create(), 1, motto));
    MISTAKE(motto_priv_set_text(motto, "third"));
}

SCENARIO(release_from_a_lower_pool) {
    RefInteger *number = ref_integer_create(1); /* made */
    ref_pool_push("above");
    MISTAKE(ref_release(number));
}

SCENARIO(release_what_two_pools_hold) {
    Note *note = note_create(); /* made */
    ref_pool_push("above");
    ref_autorelease(ref_retain(note));
    MISTAKE(ref_release(note));
}

SCENARIO(add_to_a_second_pool) {
    RefPool lower = ref_pool_push("lower");
    ref_pool_push("upper");
    RefString *text = ref_string_create_format("%d", 1); /* made */
    MISTAKE(ref_pool_add(lower, text));
}

static void *release(void *note) {
    MISTAKE(ref_release((Note *)note));
    return NULL;
}

SCENARIO(release_what_another_threads_pool_holds) {
    Note *note = note_create(); /* made */
    require(ref_share(note));
    on_a_thread(release, note);
}

static void *retain(void *note) {
    MISTAKE(ref_retain((Note *)note));
    return NULL;
}

SCENARIO(retain_unshared_on_another_thread) {
    on_a_thread(retain, note_create()); /* made */
}

SCENARIO(hand_over_what_is_still_pooled) {
    on_a_thread(release, ref_retain(note_create())); /* made */
}

SCENARIO(retain_after_the_frame) {
    Note *note = note_create();         /* made */
    ref_pool_clear(ref_pool_current()); /* destroyed */
    for (int i = 0; i < 1000; i++) {
        note_create(); /* would take its place, were that not held back */
    }
    MISTAKE(ref_retain(note));
}

SCENARIO(release_twice) {
    Note *note = note_new(); /* made */
    ref_release(note);       /* destroyed */
    MISTAKE(ref_release(note));
}

SCENARIO(release_a_shared_object_twice) {
    Note *note = note_new(); /* made */
    require(ref_share(note));
    ref_release(note); /* destroyed */
    on_a_thread(release, note);
}

SCENARIO(retain_what_only_a_weak_reference_knows) {
    RefWeak weak = {0};
    Note *note = note_new(); /* made */
    require(ref_weak_set(&weak, note));
    ref_release(note); /* destroyed */
    MISTAKE(ref_retain(note));
}

SCENARIO(release_a_borrowed_object) {
    Note *holder = note_new();
    Note *note = note_new(); /* made */
    require(note_replies_append(holder, note));
    ref_release(note);
    MISTAKE(ref_release(note_replies_at(holder, 0)));
}

static Note *cloned_holder(void) {
    Note *holder = note_create();
    Note *note = note_create();
    require(note_by_name_put(holder, "key", note) && note_related_add(holder, note));
    Note *copy = note_new_clone(holder); /* made */
    require(copy);
    return copy;
}

SCENARIO(release_a_part_of_a_clone) {
    MISTAKE(ref_release(note_by_name_get(cloned_holder(), "key")));
}

SCENARIO(autorelease_a_borrowed_object) {
    MISTAKE(ref_autorelease(note_by_name_get(cloned_holder(), "key")));
}

SCENARIO(release_a_pooled_cycle) {
    Note *note = note_create(); /* made */
    require(note_set_next(note, note));
    MISTAKE(ref_release_cyclic(note));
}

SCENARIO(retain_from_a_freed_cycle) {
    Note *head = note_new();
    Note *note = note_new(); /* made */
    require(note_set_next(head, note) && note_set_next(note, head));
    ref_release(note);
    ref_release_cyclic(head); /* destroyed */
    MISTAKE(ref_retain(note));
}

SCENARIO(create_then_store_then_release) {
    Note *holder = note_new();
    Note *note = note_create(); /* made */
    require(note_set_next(holder, note));
    MISTAKE(ref_release(note));
}

SCENARIO(retain_from_deep_in_a_dead_clone) {
    Note *head = NULL;
    for (int i = 0; i < 100; i++) {
        Note *note = note_create();
        require(note_set_next(note, head));
        head = note;
    }
    Note *copy = note_new_clone(head); /* made */
    Note *deep = copy;
    for (int i = 0; i < 30; i++) {
        deep = note_get_next(deep);
    }
    ref_release(copy); /* destroyed */
    MISTAKE(ref_retain(deep));
}

static Note *destroyed_note(void) {
    Note *note = note_new(); /* made */
    ref_release(note);       /* destroyed */
    return note;
}

SCENARIO(autorelease_a_destroyed_object) {
    MISTAKE(ref_autorelease(destroyed_note()));
}

SCENARIO(store_a_destroyed_object) {
    MISTAKE(note_replies_append(note_create(), destroyed_note()));
}

SCENARIO(refer_weakly_to_a_destroyed_object) {
    RefWeak weak = {0};
    MISTAKE(ref_weak_set(&weak, destroyed_note()));
}

SCENARIO(clone_a_destroyed_object) {
    MISTAKE(note_clone(destroyed_note()));
}

SCENARIO(share_a_destroyed_object) {
    MISTAKE(require(ref_share(destroyed_note())));
}

static void ignore(Ref *object, void *context) {
    (void)object;
    (void)context;
}

SCENARIO(watch_a_destroyed_object) {
    MISTAKE(ref_watch(destroyed_note(), ignore, NULL));
}

SCENARIO(name_a_destroyed_object) {
    MISTAKE(ref_id(destroyed_note()));
}

SCENARIO(call_a_method) {
    MISTAKE(note_touch(destroyed_note()));
}

SCENARIO(call_a_method_that_gives_a_struct) {
    MISTAKE(note_measure(destroyed_note()));
}

SCENARIO(call_a_method_of_what_a_weak_reference_keeps) {
    RefWeak weak = {0};
    Note *note = note_new(); /* made */
    require(ref_weak_set(&weak, note));
    ref_release(note); /* destroyed */
    MISTAKE(note_touch(note));
}

SCENARIO(cast_a_destroyed_object) {
    MISTAKE((void)note_cast(destroyed_note()));
}

SCENARIO(compare_a_destroyed_object) {
    MISTAKE(ref_equal(note_create(), destroyed_note()));
}

SCENARIO(hash_a_destroyed_object) {
    MISTAKE(ref_hash(destroyed_note()));
}

SCENARIO(print_a_destroyed_object) {
    MISTAKE(ref_print(destroyed_note(), stdout));
}

SCENARIO(walk_a_destroyed_object) {
    MISTAKE(ref_each_child(destroyed_note(), ignore, NULL));
}

SCENARIO(store_in_a_destroyed_object) {
    MISTAKE(note_replies_append(destroyed_note(), note_create()));
}

SCENARIO(count_a_destroyed_object) {
    MISTAKE(ref_count(destroyed_note()));
}

SCENARIO(unwatch_a_destroyed_object) {
    MISTAKE(ref_unwatch(destroyed_note(), ignore, NULL));
}

SCENARIO(read_a_copied_weak_reference) {
    RefWeak weak = {0};
    require(ref_weak_set(&weak, note_create())); /* made */
    RefWeak copy = weak;
    ref_weak_clear(&weak);
    MISTAKE(ref_weak_get(&copy));
}

SCENARIO(clear_a_copied_weak_reference) {
    RefWeak weak = {0};
    require(ref_weak_set(&weak, note_create())); /* made */
    RefWeak copy = weak;
    ref_weak_clear(&weak);
    MISTAKE(ref_weak_clear(&copy));
}

SCENARIO(keep_the_first_to_die_of_a_huge_frame) {
    RefArray *array = ref_array_create();
    for (int i = 0; i < 1000; i++) {
        require(ref_array_append(array, REF(note_create())));
    }
    for (int i = 0; i < 300; i++) {
        require(ref_array_clone(array));
    }
    Note *note = note_create();         /* made */
    ref_pool_clear(ref_pool_current()); /* destroyed */
    for (int i = 0; i < 1000; i++) {
        note_create();
    }
    MISTAKE(note_touch(note));
}
