/* Nothing here is a mistake, so the checks say nothing. */
#include "scenarios.h"

SCENARIO(retain_and_let_go) {
    Note *note = note_create();
    ref_release(ref_retain(note));
    ref_autorelease(ref_retain(note));
    ref_autorelease(note_new());
    ref_release(note_new_clone(note));
    ref_release(ref_retain((Note *)NULL));
}

SCENARIO(outlive_a_pool) {
    RefPool outer = ref_pool_push("outer");
    RefPool inner = ref_pool_push("inner");
    Note *kept = ref_retain(note_create());
    Note *lowered = ref_pool_add(outer, ref_retain(note_create()));
    Note *result = ref_pool_pop_keeping(inner, note_create());
    require(ref_count(kept) == 1 && ref_count(lowered) == 1 && ref_count(result) == 1);
    ref_release(kept);
    ref_pool_pop(outer);
}

SCENARIO(store_and_remove) {
    Note *holder = note_create();
    Note *note = note_create();
    require(note_set_next(holder, note) && note_set_next(holder, note_get_next(holder)));
    require(note_replies_append(holder, note) && note_replies_remove(holder, note));
    require(note_set_parent(note, holder) && note_by_name_put(holder, "key", note));
    require(ref_equal(holder, note_clone(holder)));
}

SCENARIO(fail_in_hooks) {
    require(!draft_create(false));
    Draft *draft = draft_create(true);
    Note *note = note_create();
    require(draft_set_note(draft, note) && note_by_number_put(note, 1, REF(draft)));
    draft_set_accepted(draft, false);
    require(!draft_clone(draft));
    note_by_number_clear(note);
}

SCENARIO(keep_a_weak_reference_to_a_dead_object) {
    static RefWeak weak;
    require(ref_weak_set(&weak, note_create()));
    ref_shutdown();
    require(!ref_weak_get(&weak));
    ref_weak_clear(&weak);
}

static void *read_and_release(void *holder) {
    ref_release(ref_retain(note_get_parent(holder)));
    ref_release((Note *)holder);
    return NULL;
}

SCENARIO(share_with_a_thread) {
    Note *holder = note_create();
    require(note_set_parent(holder, note_create()) && ref_share(holder));
    on_a_thread(read_and_release, ref_retain(holder));
}

/* A check that looked through the pool or the living objects would take 10^11 steps or more. */
SCENARIO(work_beside_a_huge_pool) {
    RefArray *array = ref_array_create();
    RefNull *outside = ref_null_new();
    for (int i = 0; i < 1000; i++) {
        require(ref_array_append(array, REF(ref_null_create())));
    }
    for (int i = 0; i < 300; i++) {
        RefArray *copy = ref_array_clone(array);
        for (size_t index = 0; index < 1000; index++) {
            ref_autorelease(ref_retain(ref_array_at(copy, index)));
        }
    }
    Ref *middle = ref_array_at(array, 500);
    ref_pool_push("above");
    for (int i = 0; i < 1000000; i++) {
        ref_release(ref_retain(outside));
        ref_release(ref_retain(middle));
        ref_autorelease(ref_retain(outside));
    }
    ref_release(outside);
}

static size_t bytes_held, most_bytes_held;

static void *measure(void *context, void *block, size_t old_size, size_t new_size) {
    (void)context;
    bytes_held += new_size - old_size;
    most_bytes_held = bytes_held > most_bytes_held ? bytes_held : most_bytes_held;
    if (!new_size) {
        free(block);
        return NULL;
    }
    return realloc(block, new_size);
}

SCENARIO(destroy_more_than_is_held_back) {
    require(ref_use_allocator(measure, NULL));
    RefArray *array = ref_array_create();
    for (int i = 0; i < 1000; i++) {
        require(ref_array_append(array, REF(note_create())));
    }
    for (int i = 0; i < 500; i++) {
        ref_release(ref_array_new_clone(array));
    }
    require(most_bytes_held >> 20 == 64);
    ref_shutdown();
    require(bytes_held == 0);
}
