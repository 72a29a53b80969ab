/* Each scenario leaves objects alive. */
#include "scenarios.h"

#include <sched.h>

static volatile int three = 3; /* or an unrolled loop would be three places */

SCENARIO(survivors) {
    for (int i = 0; i < three; i++) {
        note_new(); /* three notes */
        note_create();
    }
    ref_retain(note_create());         /* one note */
    ref_retain(ref_integer_create(1)); /* one integer */
}

static Note *chain(int length, Note **last) {
    Note *head = *last = note_create();
    for (int i = 1; i < length; i++) {
        Note *note = note_create();
        require(note_set_next(note, head));
        head = note;
    }
    return head;
}

SCENARIO(a_cloned_ring) {
    Note *last;
    Note *head = chain(100, &last);
    require(note_set_next(last, as_note(reminder_create())));
    require(note_set_next(note_get_next(last), head));
    require(note_clone(head)); /* a clone */
    note_clear_next(last);
}

SCENARIO(holders_and_a_cycle) {
    RefArray *array = ref_array_new(); /* held and retained */
    require(ref_array_append(array, REF(ref_integer_create(1))));
    for (int i = 0; i < three; i++) {
        Note *holder = note_new(); /* holders */
        Note *last;
        require(note_set_next(holder, chain(10, &last)));
        require(note_set_next(last, as_note(reminder_create())));
        require(note_by_number_put(holder, 0, REF(array)));
    }
    Note *note = note_create(); /* in a cycle */
    require(note_set_next(note, note));
}

SCENARIO(a_diamond_and_a_weak_loop) {
    Note *top = note_new();
    Note *bottom = note_create();
    require(note_set_next(top, bottom) && note_replies_append(top, bottom));
    require(note_set_parent(bottom, top));
}

SCENARIO(a_cycle_through_each_kind_of_field) {
    Note *notes[] = {note_create(), note_create(), note_create(), as_note(reminder_create())};
    Note *fifth = note_create();
    RefArray *array = ref_array_create();
    require(ref_array_append(array, REF(notes[0])) && note_set_next(notes[0], notes[1]));
    require(note_replies_append(notes[1], note_create()) &&
            note_replies_append(notes[1], notes[2]));
    require(note_by_name_put(notes[2], "a \"key\"", notes[3]));
    require(note_related_add(notes[3], fifth) && note_by_number_put(fifth, -7, REF(array)));
}

SCENARIO(two_cycles_behind_one_holder) {
    Note *holder = note_new();
    Note *alone = note_create();
    Note *last;
    Note *pair = chain(2, &last);
    require(note_related_add(alone, alone) && note_set_next(last, pair));
    require(note_replies_append(holder, alone) && note_replies_append(holder, pair));
}

SCENARIO(many_cycles) {
    Note *parent = note_create();
    for (int i = 0; i < 250; i++) {
        Note *child = note_create();
        require(note_replies_append(parent, child) && note_set_next(child, parent));
    }
}

SCENARIO(a_long_ring) {
    Note *last;
    Note *head = chain(50000, &last);
    require(note_set_next(last, head));
}

static void *fail_when_told(void *failing, void *block, size_t old_size, size_t new_size) {
    (void)old_size;
    if (!new_size) {
        free(block);
    }
    return !new_size || *(bool *)failing ? NULL : realloc(block, new_size);
}

SCENARIO(a_cycle_and_no_memory) {
    static bool failing;
    require(ref_use_allocator(fail_when_told, &failing));
    Note *note = note_create();
    require(note_set_next(note, note));
    failing = true;
}

static int stage; /* atomic, and relaxed so as to hide no race */

/* It uses no pool. */
static void *keep_changing(void *unused) {
    Note *holder = note_new();
    Note *note = note_new();
    __atomic_store_n(&stage, 1, __ATOMIC_RELAXED);
    while (__atomic_load_n(&stage, __ATOMIC_RELAXED) == 1) {
        require(note_replies_append(holder, note));
        note_replies_clear(holder);
    }
    ref_release(note);
    ref_release(holder);
    return unused;
}

SCENARIO(another_thread_at_work) {
    pthread_t thread;
    require(pthread_create(&thread, NULL, keep_changing, NULL) == 0);
    while (!__atomic_load_n(&stage, __ATOMIC_RELAXED)) {
        sched_yield();
    }
    ref_shutdown();
    __atomic_store_n(&stage, 2, __ATOMIC_RELAXED);
    require(pthread_join(thread, NULL) == 0);
}

static void *leak_a_cycle(void *unused) {
    Note *note = note_create();
    require(note_set_next(note, note));
    return unused;
}

SCENARIO(a_cycle_from_a_thread_that_has_gone) {
    on_a_thread(leak_a_cycle, NULL);
}
