/* Each scenario uses an accessor of a destroyed object. */
#include "scenarios.h"

static Note *destroyed_note(RefWeak *weak) {
    Note *note = note_create(); /* made */
    require(!weak || ref_weak_set(weak, note));
    ref_pool_clear(ref_pool_current()); /* destroyed */
    return note;
}

SCENARIO(get) {
    MISTAKE(printf("%d\n", note_get_stars(destroyed_note(NULL))));
}

SCENARIO(set) {
    MISTAKE(note_set_stars(destroyed_note(NULL), 0));
}

SCENARIO(set_what_a_weak_reference_keeps) {
    RefWeak weak = {0};
    MISTAKE(note_set_stars(destroyed_note(&weak), 0));
}

SCENARIO(set_and_go_on) {
    MISTAKE(note_set_stars(destroyed_note(NULL), 0));
    for (int i = 0; i < 1000000; i++) {
        ref_release(note_new());
    }
    puts("a million objects later");
}
