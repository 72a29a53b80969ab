/* However a reference comes into a field or leaves it, REF_DEBUG's count of them stays exact. */
#define _DEFAULT_SOURCE
#include "kinds_impl.h"
#include "../runtime/ref/inspect/inspect.h"

#include <signal.h>
#include <stdlib.h>
#include <sys/wait.h>
#include <unistd.h>

/* Too high a count would stop the first release, and too low a one would let the second pass. */
static void expect_only_fields_hold(Ref *object, int line) {
    ref_pool_clear(ref_pool_current());
    ref_release(ref_retain(object));
    int status;
    if (fork() == 0) {
        close(STDERR_FILENO);
        ref_release(object);
        _exit(0);
    }
    if (wait(&status) < 0 || !WIFSIGNALED(status) || WTERMSIG(status) != SIGABRT) {
        fprintf(stderr, "after line %d, a release of a borrowed object passed\n", line);
    }
}

static Ref *watched;

#define STEP(call) ((void)(call), expect_only_fields_hold(watched, __LINE__))

static void through_accessors(Whole *whole, Part *part) {
    STEP(whole_set_single(whole, part));
    STEP(whole_set_single(whole, part));
    STEP(whole_clear_single(whole));
    STEP(whole_set_seen(whole, part));
    STEP(whole_set_any(whole, box_create(part)));
    STEP(whole_set_any(whole, part));
    STEP(whole_parts_append(whole, part));
    STEP(whole_parts_insert(whole, 0, part));
    STEP(whole_parts_insert(whole, 9, part));
    STEP(whole_parts_set(whole, 0, part_create()));
    STEP(whole_parts_set(whole, 0, part));
    STEP(whole_parts_remove_at(whole, 0));
    STEP(whole_parts_remove(whole, part));
    STEP(whole_parts_append(whole, part));
    STEP(whole_parts_clear(whole));
    STEP(whole_members_add(whole, part));
    STEP(whole_members_add(whole, part));
    STEP(whole_members_remove(whole, part));
    STEP(whole_by_name_put(whole, "a", part));
    STEP(whole_by_name_put(whole, "a", part));
    STEP(whole_by_name_put(whole, "b", part));
    STEP(whole_by_name_remove(whole, "a"));
    STEP(whole_by_name_clear(whole));
    STEP(whole_set_choice(whole, choice_create_part(part)));
    STEP(choice_set_other(whole_get_choice(whole), part));
    STEP(choice_set_text(whole_get_choice(whole), "text"));
    STEP(choice_set_part(whole_get_choice(whole), part));
}

static void leave(Part *part, void *whole) {
    (void)part;
    whole_hit_disconnect((Whole *)whole, whole_get_on_hit((Whole *)whole));
}

static void through_signals(Whole *whole, Part *part) {
    Part *listener = part_new();
    OnHit *callback = on_hit_create_bound(leave, whole);
    watched = REF(callback);
    STEP(whole_set_on_hit(whole, callback));
    STEP(whole_hit_connect(whole, callback));
    STEP(whole_hit_emit(whole, part));
    STEP(whole_hit_connect(whole, callback));
    STEP(whole_hit_clear(whole));
    watched = REF(callback = on_hit_create_bound(hear, listener));
    STEP(whole_set_on_hit(whole, callback));
    STEP(whole_hit_connect(whole, callback));
    ref_release(listener);
    STEP(whole_hit_emit(whole, part));
    watched = REF(part);
}

/* Edits a whole field or, if `is_item`, its first item or that of its one key. */
static bool edit(Ref *whole, const char *name, bool is_item, Ref__Edit how, Part *part) {
    const Ref__Field *field = ref__field_find(whole_class(), name, strlen(name));
    Ref__Place place = ref__place_of(whole, field);
    Ref__Value value = ref__value_object(REF(part));
    Ref__Value key = ref__value_text(REF__STRING, "key", strlen("key"));
    if (is_item && ref__is_table(field)) {
        ref__place_to_key(&place, field->key ? &key : &value);
    } else if (is_item) {
        ref__place_to_index(&place, 0);
    }
    return ref__place_edit(&place, how, &value);
}

static void through_tables(Ref *whole, Part *part) {
    STEP(edit(whole, "single", false, REF__EDIT_SET, part));
    STEP(edit(whole, "single", false, REF__EDIT_REMOVE, part));
    STEP(edit(whole, "parts", true, REF__EDIT_INSERT, part));
    STEP(edit(whole, "parts", true, REF__EDIT_SET, part));
    STEP(edit(whole, "parts", true, REF__EDIT_REMOVE, part));
    STEP(edit(whole, "by_name", true, REF__EDIT_SET, part));
    STEP(edit(whole, "by_name", true, REF__EDIT_REMOVE, part));
    STEP(edit(whole, "members", true, REF__EDIT_SET, part));
    STEP(edit(whole, "members", false, REF__EDIT_REMOVE, part));
}

static void check_below(Ref *object, void *unused) {
    expect_only_fields_hold(object, __LINE__);
    ref_each_child(object, check_below, unused);
}

static void check_and_release(Whole *owned) {
    ref_each_child(owned, check_below, NULL);
    ref_release(owned);
}

static void through_copies(Whole *whole, Part *part) {
    STEP(whole_set_common(whole, part));
    STEP(whole_parts_append(whole, part));
    STEP(whole_members_add(whole, part));
    STEP(whole_by_name_put(whole, "a", part_create()));
    STEP(whole_hit_connect(whole, on_hit_create_bound(hear, part)));
    STEP(check_and_release(whole_new_clone(whole)));
}

int main(void) {
    for (int shared = 0; shared < 2; shared++) {
        Whole *whole = whole_new(part_create());
        Part *part = whole_get_required(whole);
        watched = REF(part);
        STEP(shared && ref_share(whole));
        through_accessors(whole, part);
        through_signals(whole, part);
        through_tables(REF(whole), part);
        through_copies(whole, part);
        ref_release(whole);
    }
    ref_shutdown();
}
