/* A clone's first pass. The classes' `copy` functions call the steps here, one for each field. */
#include "clone.h"

INTERNAL void clone_later(Ref__Clone *clone, LateCopy copy) {
    ref__copy_check(clone, ref__list_push(&clone->late, &copy, sizeof copy));
}

INTERNAL inline Ref *clone_find(Ref__Clone *clone, const Ref *source) {
    for (const Ancestor *each = clone->ancestors; each; each = each->next) {
        if (each->copy.source == source) {
            return each->copy.target;
        }
    }
    if (source == clone->root.source) {
        return clone->root.target;
    }
    Ref *target = NULL;
    ref__copy_check(clone, copy_map_find(&clone->copies, source, &target));
    return target;
}

/* Whether a strong field has led to the object before. A count of 1 means that none has. */
static inline bool clone_meet(Ref__Clone *clone, const Ref *source) {
    bool was_met = source == clone->root.source;
    if (!was_met && ref__load_count(source) != 1) {
        ref__copy_check(clone, copy_map_meet(&clone->copies, source, &was_met));
    }
    return was_met;
}

static inline void clone_fields(Ref__Clone *clone, Copy copy) {
    const RefClass *level = copy.source->ref__class;
    do {
        if (REF__LIKELY(level->copy)) {
            level->copy(copy.target, copy.source, clone);
        }
    } while ((level = level->parent));
}

INTERNAL inline void clone_fill(Ref__Clone *clone, Copy copy) {
    if (copy.source->ref__class->flags & REF__HOOKED) {
        *object_levels_set_up(copy.target) = 0;
        ref__copy_check(clone, ref__list_push(&clone->hooked, &copy, sizeof copy));
    }
    Ancestor self = {copy, clone->ancestors};
    clone->ancestors = &self;
    clone_fields(clone, copy);
    clone->ancestors = self.next;
    if (copy.source->ref__class->flags & REF__RESETS) {
        ref__copy_check(clone, object_reset(copy.target));
    }
}

OUT_OF_LINE static Ref *clone_any_object(Ref__Clone *clone, Ref *source) {
    if (!source || clone->error) {
        return NULL;
    }
    const RefClass *cls = source->ref__class;
    if (cls->flags & REF__UNCLONABLE || clone->is_shallow) {
        return field_retain(source);
    }
    if (clone_meet(clone, source)) {
        clone->rejoined = true;
        return field_retain(clone_find(clone, source));
    }
    Copy copy = {clone->error ? NULL : object_allocate(cls, NULL), source};
    if (!copy.target) {
        ref__copy_check(clone, false);
        return NULL;
    }
    memory_fetch_ahead(source);
    memory_fetch_ahead(copy.target);
    if (is_checked(copy.target)) {
        checks.copy_origin(ref__field_holds(copy.target), clone->root.target);
    }
    if (may_be_met_again(source, clone->root.source)) {
        ref__copy_check(clone, copy_map_add(&clone->copies, copy));
    }
    if (REF__LIKELY(clone->depth <= MAX_RECURSION)) {
        clone_fill(clone, copy);
    } else {
        object_zero_fields(copy.target);
        ref__copy_check(clone, ref__list_push(&clone->deferred, &copy, sizeof copy));
    }
    return copy.target;
}

/*
 * Fills the copy of an object that weak references lead to. Usually they are all its children's
 * links to it. The copy then ends with as many as the source, and nothing else will look for it.
 */
OUT_OF_LINE static void clone_weak_target(Ref__Clone *clone, Ref *target, const Ref *source) {
    Ancestor self = {{target, source}, clone->ancestors};
    clone->ancestors = &self;
    clone_fields(clone, self.copy);
    clone->ancestors = self.next;
    if (target->ref__extra / REF__ONE_WEAK != source->ref__extra / REF__ONE_WEAK) {
        ref__copy_check(clone, copy_map_add(&clone->copies, self.copy));
    }
}

/*
 * Returns a reference to the copy, for a field. Most objects need no bookkeeping. The caller has
 * added one to the depth.
 */
REF__ALWAYS_INLINE Ref *clone_object(Ref__Clone *clone, Ref *source) {
    bool is_simple = source && ref__load_count(source) == 1 && source != clone->root.source &&
                     !(source->ref__class->flags & (REF__UNCLONABLE | REF__HOOKED | REF__RESETS)) &&
                     !clone->error && clone->depth <= MAX_RECURSION;
    Ref *target = REF__LIKELY(is_simple) ? ref__object_from_cache(source->ref__class) : NULL;
    if (!REF__LIKELY(target)) {
        return clone_any_object(clone, source);
    }
    memory_fetch_ahead(source);
    ref__fetch_next_page(target);
    if (source->ref__extra < REF__ONE_WEAK) {
        clone_fields(clone, (Copy){target, source});
    } else {
        clone_weak_target(clone, target, source);
    }
    return target;
}

INTERNAL void clone_set_weak(Ref__Clone *clone, RefWeak *slot, Ref *target) {
    if (target) {
        bool acquired = weak_acquire(target);
        slot->ref__target = acquired ? target : NULL;
        ref__copy_check(clone, acquired);
    }
}

/* A destroy hook may clone what is dying, so even a dying target may have a copy. */
OUT_OF_LINE static void clone_weak(Ref__Clone *clone, RefWeak *slot, const RefWeak *source,
                                   Ref__Policy policy) {
    slot->ref__target = NULL;
    if (!source->ref__target || policy == REF__SHARE) {
        clone_set_weak(clone, slot, weak_peek(source));
        return;
    }
    Ref *copy = clone_find(clone, source->ref__target);
    if (copy) {
        clone_set_weak(clone, slot, copy);
    } else {
        WeakCopy weak = {slot, *source, policy};
        ref__copy_check(clone, ref__list_push(&clone->weak, &weak, sizeof weak));
    }
}

/* A link to the parent is the common case. */
void ref__copy_weak(Ref__Clone *clone, RefWeak *target, const RefWeak *source, Ref__Policy policy) {
    const Ancestor *parent = clone->ancestors;
    if (parent && source->ref__target != parent->copy.source) {
        parent = parent->next; /* the object that has the field may be listed itself */
    }
    if (!REF__LIKELY(parent && source->ref__target == parent->copy.source &&
                     policy != REF__SHARE)) {
        clone_weak(clone, target, source, policy);
        return;
    }
    /* No other thread has the copy, and it gets no more weak references than its source has. */
    Ref *copy = target->ref__target = parent->copy.target;
    REF__ATOMIC_STORE(&copy->ref__extra, copy->ref__extra + REF__ONE_WEAK, RELAXED);
}

/* A link waits until all has been copied, and its field is empty meanwhile. */
static void clone_finish_link(Ref__Clone *clone, const LateCopy *late) {
    Ref *source = ref__load_object(late->source);
    Ref *copy = clone_find(clone, source);
    clone->rejoined |= copy != NULL;
    ref__store_object(late->target, field_retain(copy ? copy : source));
}

/* Returns what the slot holds for now. */
OUT_OF_LINE static Ref *clone_link_object(Ref__Clone *clone, void *target, const void *source) {
    Ref *object = ref__load_object(source);
    if (!object || clone->is_shallow) {
        return field_retain(object);
    }
    clone_later(clone, (LateCopy){clone_finish_link, target, source, REF__LINK});
    return NULL;
}

void ref__copy_item(Ref__Clone *clone, void *target, const void *source, const Ref__Type *type,
                    Ref__Policy policy) {
    switch (type->kind) {
    case REF__OBJECT: {
        Ref *object = ref__load_object(source);
        if (policy == REF__DEEP) {
            clone->depth++;
            object = clone_object(clone, object);
            clone->depth--;
        } else {
            object = policy == REF__LINK ? clone_link_object(clone, target, source)
                                         : field_retain(object);
        }
        ref__store_object(target, object);
        break;
    }
    case REF__STRING:
    case REF__BYTES:
        ref__copy_text(clone, target, source);
        break;
    case REF__WEAK:
        ref__copy_weak(clone, target, source, policy);
        break;
    case REF__EXTERN:
        ref__copy_check(clone, extern_copy(target, source, type));
        break;
    case REF__PLAIN_KINDS:
        item_move(target, source, type->size);
        break;
    }
}

OUT_OF_LINE static void clone_objects(Ref__Clone *clone, Ref **targets, Ref *const *sources,
                                      size_t count) {
    clone->depth++;
    for (Ref *const *end = sources + count; sources < end; sources++, targets++) {
        ref__store_object((void *)targets,
                          clone_object(clone, ref__load_object((const void *)sources)));
    }
    clone->depth--;
}

OUT_OF_LINE static void clone_items(Ref__Clone *clone, Ref__List *target, const Ref__List *source,
                                    const Ref__Type *type, Ref__Policy policy) {
    uint32_t count = source->count;
    size_t size = type->size;
    if (!list_allocate(target, count, size)) {
        ref__copy_check(clone, false);
        return;
    }
    char *items = target->items;
    if (type->kind == REF__OBJECT && policy == REF__DEEP) {
        clone_objects(clone, (Ref **)(void *)items, (Ref *const *)source->items, count);
    } else if (ref__is_plain(type)) {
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

/* A set that matches by identity cannot place a link until it knows the object. */
static void clone_finish_linked_set(Ref__Clone *clone, const LateCopy *late) {
    const Ref__Table *source = late->source;
    Ref__Table *table = *(Ref__Table **)late->target =
        table_new(source->key_type, NULL, source->count);
    ref__copy_check(clone, table != NULL);
    Entry *from;
    for (size_t cursor = 0; table && (from = table_next(source, &cursor));) {
        void *key = memset(entry_key(table_entry(table, table->used)), 0, sizeof(uint64_t));
        clone_finish_link(clone, &(LateCopy){.target = key, .source = entry_key(from)});
        table_append(table, key_of_slot(key, source->key_type).hash);
    }
}

void ref__copy_table(Ref__Clone *clone, Ref__Table **target, const Ref__Table *source,
                     Ref__Policy policy) {
    bool by_identity =
        source && source->key_type->kind == REF__OBJECT && !ref__matches_by_value(source->key_type);
    if (by_identity && policy == REF__LINK && !clone->is_shallow) {
        *target = NULL;
        clone_later(clone, (LateCopy){clone_finish_linked_set, (void *)target, source, policy});
        return;
    }
    Ref__Table *table = *target =
        source ? table_new(source->key_type, source->item_type, source->count) : NULL;
    if (!table) {
        ref__copy_check(clone, !source);
        return;
    }
    const Ref__Type *key_type = source->key_type;
    Entry *from;
    for (size_t cursor = 0; (from = table_next(source, &cursor));) {
        void *key = entry_key(table_entry(table, table->used));
        memset(key, 0, sizeof(uint64_t)); /* the rest of its word */
        ref__copy_item(clone, key, entry_key(from), key_type,
                       policy == REF__DETACH ? REF__DEEP : policy);
        /* A copied object has a new address, and so by identity a new hash. */
        Entry *to = table_append(table, by_identity ? key_of_slot(key, key_type).hash : from->hash);
        if (source->item_type) {
            ref__copy_item(clone, entry_item(table, to), entry_item(source, from),
                           source->item_type, policy);
        }
    }
}

void ref__copy_union(Ref *target, const Ref *original, Ref__Clone *clone) {
    uint32_t index = *(uint32_t *)(void *)(target + 1) = ref__union_case(original);
    const Ref__Field *field = &original->ref__class->fields[index];
    ref__copy_item(clone, ref__field_address(field, target), ref__field_address(field, original),
                   field->item, field->policy);
}
