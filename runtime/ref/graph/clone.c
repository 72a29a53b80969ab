/*
 * Clone, in three passes: copy what deep fields reach, aim the weak fields, run the hooks.
 * The classes' `copy` functions call the steps here, one for each field.
 */

typedef struct Copy {
    Ref *target;
    const Ref *source;
} Copy;

typedef struct WeakCopy {
    RefWeak *slot;
    Ref *target; /* the source's */
    Ref__Policy policy;
} WeakCopy;

struct Ref__Clone {
    Copy root;
    Ref__Table *copies; /* from source to copy, for the others that may be met again */
    Ref__List put_off;  /* Copy: too deep to fill at once, and still zero */
    Ref__List weak;     /* WeakCopy: the target had no copy yet, but may get one */
    Ref__List hooked;   /* Copy: those that have hooks */
    Ref__List held;     /* Ref *: every copy, retained while the hooks run */
    unsigned depth;
    bool rejoined; /* some copy has two holders, so there may be a cycle */
    RefError error;
};

void ref__copy_check(Ref__Clone *clone, bool succeeded) {
    if (!REF__LIKELY(succeeded) && !clone->error) {
        clone->error = ref_last_error();
    }
}

static Ref *clone_find(const Ref__Clone *clone, const Ref *source) {
    if (source == clone->root.source) {
        return clone->root.target;
    }
    const void *slot = address_find(clone->copies, source);
    return slot ? ref__load_object(slot) : NULL;
}

static inline void clone_fields(Ref__Clone *clone, Copy copy) {
    clone->depth++;
    for (const RefClass *level = copy.source->ref__class; level; level = level->parent) {
        if (level->copy) {
            level->copy(copy.target, copy.source, clone);
        }
    }
    clone->depth--;
}

static void clone_fill(Ref__Clone *clone, Copy copy) {
    if (copy.source->ref__class->flags & REF__HOOKED) {
        *object_levels_set_up(copy.target) = 0;
        ref__copy_check(clone, ref__list_push(&clone->hooked, &copy, sizeof copy));
    }
    clone_fields(clone, copy);
}

OUT_OF_LINE static Ref *clone_any_object(Ref__Clone *clone, Ref *source) {
    if (!source || clone->error) {
        return NULL;
    }
    const RefClass *cls = source->ref__class;
    if (cls->flags & REF__UNCLONABLE) {
        return ref__retain(source);
    }
    bool remember = may_be_met_again(source, clone->root.source);
    Copy copy = {remember ? clone_find(clone, source) : NULL, source};
    if (copy.target) {
        clone->rejoined = true;
        return ref__retain(copy.target);
    }
    if (!(copy.target = object_allocate(cls, NULL))) {
        ref__copy_check(clone, false);
        return NULL;
    }
    check_copy_origin(copy.target, clone->root.target);
    if (remember) {
        void *slot = address_add(&clone->copies, source, &address_type);
        ref__copy_check(clone, slot != NULL);
        if (slot) {
            ref__store_object(slot, copy.target);
        }
    }
    if (REF__LIKELY(clone->depth < MAX_RECURSION)) {
        clone_fill(clone, copy);
    } else {
        object_zero_fields(copy.target);
        ref__copy_check(clone, ref__list_push(&clone->put_off, &copy, sizeof copy));
    }
    return copy.target;
}

/* Gives an owned reference to the copy. Most objects need no bookkeeping. */
REF__ALWAYS_INLINE Ref *clone_object(Ref__Clone *clone, Ref *source) {
    bool is_simple = source && !may_be_met_again(source, clone->root.source) &&
                     !(source->ref__class->flags & (REF__UNCLONABLE | REF__HOOKED)) &&
                     !clone->error && clone->depth < MAX_RECURSION;
    Ref *target = REF__LIKELY(is_simple) ? ref__object_from_cache(source->ref__class) : NULL;
    if (!REF__LIKELY(target)) {
        return clone_any_object(clone, source);
    }
    memory_fetch_ahead(source);
    memory_fetch_ahead(target);
    clone_fields(clone, (Copy){target, source});
    return target;
}

static void clone_aim_weak(Ref__Clone *clone, RefWeak *slot, Ref *target) {
    if (target) {
        bool acquired = weak_acquire(target);
        slot->ref__target = acquired ? target : NULL;
        ref__copy_check(clone, acquired);
    }
}

static void clone_weak(Ref__Clone *clone, WeakCopy weak) {
    weak.slot->ref__target = NULL;
    if (!weak.target) {
        return;
    }
    Ref *known = weak.policy == REF__SHARE ? weak.target : clone_find(clone, weak.target);
    if (known) {
        clone_aim_weak(clone, weak.slot, known);
    } else {
        ref__copy_check(clone, ref__list_push(&clone->weak, &weak, sizeof weak));
    }
}

OUT_OF_LINE static void clone_long_text(Ref__Clone *clone, Ref__Text *target,
                                        const Ref__Text *source) {
    if (!text_init(target, source->heap.data, source->heap.length)) {
        *target = (Ref__Text){0};
        ref__copy_check(clone, false);
    }
}

void ref__copy_text(Ref__Clone *clone, Ref__Text *target, const Ref__Text *source) {
    if (ref__text_is_long(source)) {
        clone_long_text(clone, target, source);
    } else {
        *target = *source;
    }
}

void ref__copy_item(Ref__Clone *clone, void *target, const void *source, const Ref__Type *type,
                    Ref__Policy policy) {
    if (type->kind == REF__OBJECT) {
        Ref *object = ref__load_object(source);
        ref__store_object(target,
                          policy == REF__DEEP ? clone_object(clone, object) : ref__retain(object));
    } else if (type->kind == REF__STRING) {
        ref__copy_text(clone, target, source);
    } else if (type->kind == REF__WEAK) {
        clone_weak(clone, (WeakCopy){target, weak_peek(source), policy});
    } else if (type->kind == REF__EXTERN) {
        ref__copy_check(clone, extern_copy(target, source, type));
    } else {
        item_move(target, source, type->size);
    }
}

OUT_OF_LINE static void clone_items(Ref__Clone *clone, Ref__List *target, const Ref__List *source,
                                    const Ref__Type *type, Ref__Policy policy) {
    uint32_t count = source->count;
    size_t size = type->size;
    char *items = memory_allocate(count * size);
    if (!items) {
        ref__copy_check(clone, false);
        return;
    }
    *target = (Ref__List){.items = items, .count = count, .capacity = count & INT32_MAX};
    if (type->kind == REF__OBJECT && policy == REF__DEEP) {
        for (size_t i = 0; i < count; i++) {
            Ref *object = ref__load_object(list_slot(source, i, sizeof(Ref *)));
            ref__store_object(items + (i * sizeof(Ref *)), clone_object(clone, object));
        }
    } else if (is_plain(type)) {
        memcpy(items, source->items, count * size);
    } else {
        for (size_t i = 0; i < count; i++) {
            ref__copy_item(clone, items + (i * size), list_slot(source, i, size), type, policy);
        }
    }
}

void ref__copy_list(Ref__Clone *clone, Ref__List *target, const Ref__List *source,
                    const Ref__Type *type, Ref__Policy policy) {
    *target = (Ref__List){0};
    if (source->count) {
        clone_items(clone, target, source, type, policy);
    }
}

void ref__copy_table(Ref__Clone *clone, Ref__Table **target, const Ref__Table *source,
                     Ref__Policy policy) {
    Ref__Table *table = *target =
        source ? table_new(source->key_type, source->item_type, source->count) : NULL;
    if (!table) {
        ref__copy_check(clone, !source);
        return;
    }
    const Ref__Type *key_type = source->key_type;
    Entry *from;
    for (size_t cursor = 0; (from = table_next(source, &cursor));) {
        /* A copied object has a new address, and so a new hash. */
        void *key = entry_key(table_entry(table, table->used));
        ref__copy_item(clone, key, entry_key(from), key_type, policy);
        Entry *to = table_append(
            table, key_type->kind == REF__OBJECT ? key_of_slot(key, key_type).hash : from->hash);
        if (source->item_type) {
            ref__copy_item(clone, entry_item(table, to), entry_item(source, from),
                           source->item_type, policy);
        }
    }
}

static void clone_link(Ref__Clone *clone) {
    clone_fill(clone, clone->root);
    for (Copy copy; !clone->error && list_pop(&clone->put_off, &copy, sizeof copy);) {
        clone_fill(clone, copy);
    }
    for (WeakCopy weak; !clone->error && list_pop(&clone->weak, &weak, sizeof weak);) {
        Ref *copy = clone_find(clone, weak.target);
        clone_aim_weak(clone, weak.slot, copy || weak.policy == REF__DETACH ? copy : weak.target);
    }
}

/* The next of the copies that were remembered, the root first. NULL at the end. */
static Ref *clone_next_remembered(const Ref__Clone *clone, size_t *cursor) {
    size_t index = (*cursor)++;
    if (!index) {
        return clone->root.target;
    }
    return index <= ref__table_count(clone->copies)
               ? ref__load_object(entry_item(clone->copies, table_entry(clone->copies, index - 1)))
               : NULL;
}

static inline Ref *clone_held(const Ref__Clone *clone, size_t index) {
    return ((Ref **)clone->held.items)[index];
}

static void clone_hold(Ref__Clone *clone, Ref *copy) {
    bool listed = ref__list_push(&clone->held, (const void *)&copy, sizeof(Ref *));
    ref__retain(listed ? copy : NULL);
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
        ref__list_clear(&clone->held, &ref__object_type); /* so that it holds all, or none */
    }
    for (Copy copy; !clone->error && list_pop(&clone->hooked, &copy, sizeof copy);) {
        ref__copy_check(clone, object_set_up(copy.target, copy.source));
    }
}

/*
 * Once hooks have run. The copies that can die do so as usual, and `held` is left with those that a
 * cycle keeps, which are announced and emptied although their counts have not reached 0.
 */
static void clone_undo_hooks(const Ref__Clone *clone) {
    Ref **held = clone->held.items;
    size_t count = clone->held.count;
    for (size_t i = 0; i < count; i++) {
        REF__ATOMIC_ADD(&held[i]->ref__extra, EXTRA_ONE_WEAK, RELAXED);
        ref__release(held[i]);
    }
    ref__release(clone->root.target);
    for (size_t i = 0; i < count; i++) {
        RefWeak weak = {held[i]};
        held[i] = ref__retain(weak_peek(&weak));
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

static Ref *clone_graph(const Ref *object, bool autoreleased, void *caller) {
    if (!object) {
        return NULL;
    }
    check_not_destroyed(object, "clone");
    if (object->ref__class->flags & REF__UNCLONABLE) {
        return fail_null(REF_ERROR_ARGUMENT);
    }
    Ref *copy = object_allocate(object->ref__class, caller);
    if (!copy) {
        return NULL;
    }
    Ref__Clone clone = {.root = {copy, object}};
    clone_link(&clone);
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
    list_free(&clone.weak, sizeof(WeakCopy));
    list_free(&clone.put_off, sizeof(Copy));
    table_free(clone.copies);
    if (clone.error) {
        return release_and_fail(copy, clone.error);
    }
    ref__release(autoreleased ? copy : NULL);
    return copy;
}

OUT_OF_LINE Ref *ref__clone(const Ref *object) {
    return clone_graph(object, true, REF__CALLER());
}

OUT_OF_LINE Ref *ref__new_clone(const Ref *object) {
    return clone_graph(object, false, REF__CALLER());
}
