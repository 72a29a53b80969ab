/* Mistakes that the checks, a sanitizer, or both must find. */
#include "scenarios.h"

#define LEAKED 20

SCENARIO(read_late) {
    Note *note = note_create();
    ref_pool_clear(ref_pool_current());
    printf("%d\n", note_get_stars(note));
}

SCENARIO(read_late_what_a_weak_reference_keeps) {
    RefWeak weak = {0};
    Note *note = note_create();
    require(ref_weak_set(&weak, note));
    ref_pool_clear(ref_pool_current());
    printf("%d\n", note_get_stars(note));
}

SCENARIO(leak) {
    for (int i = 0; i < LEAKED; i++) {
        require(note_new());
    }
}

SCENARIO(leak_and_exit) {
    leak();
    exit(EXIT_SUCCESS);
}

SCENARIO(leak_what_a_pool_once_held) {
    for (int i = 0; i < LEAKED; i++) {
        ref_retain(note_create());
    }
    ref_pool_clear(ref_pool_current());
    exit(EXIT_SUCCESS);
}

SCENARIO(exit_with_full_pools) {
    Note *root = note_create();
    ref_pool_push("inner");
    Note *owned = note_new();
    require(note_replies_append(root, owned) && note_set_next(owned, note_create()));
    ref_release(owned);
    ref_release(note_new()); /* so that the quarantine holds something */
    exit(EXIT_SUCCESS);
}

SCENARIO(exit_with_a_pooled_cycle) {
    Note *note = note_create();
    require(note_create() && note_set_next(note, note));
    exit(EXIT_SUCCESS);
}

static void use_string(const char *text) {
    puts(text);
    fflush(stdout);
    ref_string_create(text);
}

SCENARIO(keep_a_changed_string) {
    RefString *name = ref_string_create("old");
    const char *text = ref_string_get_value(name);
    require(ref_string_set_value(name, "new"));
    use_string(text);
}

SCENARIO(keep_a_dead_objects_string) {
    const char *text = ref_string_get_value(ref_string_create_format("%100d", 1));
    ref_pool_clear(ref_pool_current());
    use_string(text);
}
