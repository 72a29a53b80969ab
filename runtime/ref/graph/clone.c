/*
 * Clone, in three passes: copy what deep fields reach, set the weak fields, run the hooks. Any of
 * them can fail, and then all that has been copied is taken apart.
 */
#include "clone.h"

/* An object with a link back has one holder, so a shallow copy cannot hold it too. */
static void clone_end_shallow(Ref__Clone *clone) {
    Ref *copy = clone->root.target;
    for (size_t i = 0; i < copy->ref__class->field_count; i++) {
        const Ref__Field *field = ref__field_at(copy->ref__class, i);
        if (field->flags & REF__HAS_LINK_BACK) {
            held_release_all(copy, field);
        }
    }
    /* A signal's connections to the object itself are copied, so that the copy calls itself. */
    clone->is_shallow = false;
    clone->depth = 0;
}

static void clone_copy_all(Ref__Clone *clone) {
    clone_fill(clone, clone->root);
    if (clone->is_shallow) {
        clone_end_shallow(clone);
    }
    for (Copy copy; !clone->error && list_pop(&clone->deferred, &copy, sizeof copy);) {
        clone_fill(clone, copy);
    }
    for (LateCopy late; !clone->error && list_pop(&clone->late, &late, sizeof late);) {
        late.finish(clone, &late);
    }
    for (WeakCopy weak; !clone->error && list_pop(&clone->weak, &weak, sizeof weak);) {
        Ref *copy = clone_find(clone, weak.source.ref__target);
        clone_set_weak(clone, weak.slot,
                       copy || weak.policy == REF__DETACH ? copy : weak_peek(&weak.source));
    }
}

/* Returns the next remembered copy, starting with the root, or NULL at the end. */
static Ref *clone_next_remembered(const Ref__Clone *clone, size_t *cursor) {
    size_t index = (*cursor)++;
    if (!index) {
        return clone->root.target;
    }
    return index <= clone->copies.list.count ? copy_map_at(&clone->copies, index - 1)->target
                                             : NULL;
}

static inline Ref *clone_held(const Ref__Clone *clone, size_t index) {
    return ((Ref **)clone->held.items)[index];
}

static void clone_hold(Ref__Clone *clone, Ref *copy) {
    bool listed = ref__list_push(&clone->held, (const void *)&copy, sizeof(Ref *));
    field_retain(listed ? copy : NULL);
    ref__copy_check(clone, listed);
}

/*
 * A hook may unlink a copy, so all are held first. Once the remembered ones are, a child with a
 * count of 1 is a copy that is not held yet: an object shared with the source has at least 2.
 */
static void clone_run_hooks(Ref__Clone *clone) {
    Ref *object;
    for (size_t cursor = 0; !clone->error && (object = clone_next_remembered(clone, &cursor));) {
        clone_hold(clone, object);
    }
    for (size_t i = 0; !clone->error && i < clone->held.count; i++) {
        Children children = {.object = clone_held(clone, i)};
        while ((object = children_next(&children, false))) {
            if (ref__count(object) == 1) {
                clone_hold(clone, object);
            }
        }
    }
    if (clone->error) {
        ref__list_clear(&clone->held, &ref__object_type); /* it must hold all the copies, or none */
    }
    for (Copy copy; !clone->error && list_pop(&clone->hooked, &copy, sizeof copy);) {
        ref__copy_check(clone, object_set_up(copy.target, copy.source, false));
    }
}

/*
 * Undoes a clone that failed after some hooks had run. The copies that can die do so as usual. That
 * leaves those that a cycle keeps. Their destroy hooks are run and their fields are released,
 * although their counts have not reached 0.
 */
static void clone_undo_hooks(const Ref__Clone *clone) {
    Ref **held = clone->held.items;
    size_t count = clone->held.count;
    for (size_t i = 0; i < count; i++) {
        REF__ATOMIC_ADD(&held[i]->ref__extra, REF__ONE_WEAK, RELAXED);
        field_release(held[i]);
    }
    ref__release(clone->root.target);
    for (size_t i = 0; i < count; i++) {
        RefWeak weak = {held[i]};
        held[i] = field_retain(weak_peek(&weak));
        ref_weak_clear(&weak);
    }
    for (size_t i = 0; i < count; i++) {
        if (held[i]) {
            object_announce_death(held[i]);
        }
    }
    for (size_t i = 0; i < count; i++) {
        if (held[i]) {
            object_release_fields(held[i]);
        }
    }
}

/* Every cycle passes through a remembered copy, so emptying those lets all the copies die. */
static void clone_break_cycles(const Ref__Clone *clone) {
    Ref *copy;
    for (size_t cursor = 0; (copy = clone_next_remembered(clone, &cursor));) {
        ref__retain(copy);
    }
    for (size_t cursor = 0; (copy = clone_next_remembered(clone, &cursor));) {
        object_release_fields(copy);
        ref__release(copy);
    }
}

static Ref *clone_graph(const Ref *object, Ref__CloneMode mode, void *caller) {
    Ref *copy = object_allocate(object->ref__class, caller);
    if (!copy) {
        return NULL;
    }
    bool autoreleased = mode != REF__OWNED_CLONE;
    Ref__Clone clone = {.root = {copy, object}, .is_shallow = mode == REF__SHALLOW};
    clone.depth = clone.is_shallow ? MAX_RECURSION : 0;
    clone_copy_all(&clone);
    if (clone.hooked.count) {
        clone_run_hooks(&clone);
    }
    /* Pooling can fail too, and must do so while the cycles can still be broken. */
    if (autoreleased && !clone.error) {
        ref__copy_check(&clone, ref__autorelease(ref__retain(copy)) != NULL);
    }
    if (clone.error && clone.rejoined && clone.held.count) {
        clone_undo_hooks(&clone);
        copy = NULL;
    } else if (clone.error && clone.rejoined) {
        clone_break_cycles(&clone);
    }
    if (clone.held.capacity) {
        ref__list_clear(&clone.held, &ref__object_type);
    }
    list_free(&clone.hooked, sizeof(Copy));
    list_free(&clone.late, sizeof(LateCopy));
    list_free(&clone.weak, sizeof(WeakCopy));
    list_free(&clone.deferred, sizeof(Copy));
    copy_map_free(&clone.copies);
    if (clone.error) {
        return release_and_fail(copy, clone.error);
    }
    ref__release(autoreleased ? copy : NULL);
    return copy;
}

const Ref__GraphSteps ref__graph_steps = {.clone = clone_graph, .next_child = children_next};
