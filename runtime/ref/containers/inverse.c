/*
 * Fields whose objects link back to them: the schema's `inverse`.
 *
 * The *holder* is the object that has such a field, and the *link* is the weak field in each object
 * that it holds. A link names a holder exactly while that holder's field has the object, once. So
 * storing an object that has a holder is a *move*: it is stored in its new place, which can fail,
 * and then taken out of its old one, which cannot. Whatever may run users' code comes last.
 *
 * A link is an ordinary weak reference, so it reads NULL once the holder has died.
 */
#include "containers.h"

static inline void link_clear(Ref *object, const Ref__Field *field) {
    if (object) {
        weak_drop(link_in(object, field));
    }
}

static inline Ref *held_at(const Ref__List *list, size_t index) {
    return ref__load_object(list_slot(list, index, sizeof(Ref *)));
}

/* The object's index, or the count. It looks from both ends, so either is quick to empty. */
static size_t held_index(const Ref__List *list, const Ref *object) {
    for (size_t front = 0, back = list->count; front < back--; front++) {
        if (held_at(list, front) == object) {
            return front;
        }
        if (held_at(list, back) == object) {
            return back;
        }
    }
    return list->count;
}

/* Moves an item within its list, so that it ends up at `to`. */
static void held_move(Ref__List *list, size_t from, size_t to) {
    Ref **items = (Ref **)list->items;
    Ref *object = held_at(list, from);
    if (from < to) {
        memmove((void *)(items + from), (const void *)(items + from + 1),
                (to - from) * sizeof(Ref *));
    } else {
        memmove((void *)(items + to + 1), (const void *)(items + to), (from - to) * sizeof(Ref *));
    }
    ref__store_object((void *)(items + to), object);
    if (from != to) {
        list_note_edit(list, sizeof(Ref *), from, false);
        list_note_edit(list, sizeof(Ref *), to, true);
    }
}

/* Takes an object that is moving out of its old place. In a map, that is not the slot `kept`. */
static void held_take_out(Ref *holder, const Ref__Field *field, Ref *object, const void *kept) {
    void *place = ref__field_address(field, holder);
    if (field->shape != REF__LIST) {
        ref__will_edit(holder, field, 0, REF__ALL, NULL);
    }
    if (field->shape == REF__LIST) {
        size_t index = held_index(place, object);
        if (index < ((Ref__List *)place)->count) {
            ref__will_edit(holder, field, index, 1, NULL);
            ref__list_remove_at(place, field->item, index);
        }
    } else if (field->shape == REF__SET) {
        if (ref__table_find(field_table(field, holder), (const void *)&object)) {
            ref__table_remove((Ref__Table **)place, (const void *)&object);
        }
    } else if (field->shape == REF__MAP) {
        for (Ref__Items items = {0}; ref__field_next(field, holder, &items);) {
            if (items.item != kept && ref__load_object(items.item) == object) {
                table_remove_slot((Ref__Table **)place, items.item);
                break;
            }
        }
    } else if (ref__load_object(place) == object) {
        ref__object_drop(place);
    }
}

/*
 * Ends a move. `old` is what the object's link was. A holder that is dying still has its objects,
 * and its destroy hook may move them. If it is shared, it may be dying on another thread instead.
 */
static void held_leave(RefWeak old, const Ref__Field *field, Ref *object, const void *kept) {
    Ref *holder = old.ref__target;
    if (!holder) {
        return;
    }
    bool is_kept_alive = is_shared(holder) && count_change(holder, 1);
    bool is_ours = is_kept_alive || !is_shared(holder) || destruction_is_under_way();
    if (is_ours && !(load_extra(holder) & EXTRA_DESTROYED)) {
        held_take_out(holder, field, object, kept);
    }
    ref_weak_clear(&old);
    ref__release(is_kept_alive ? holder : NULL);
}

/*
 * A mutator announces its own edit to a history, and this file announces the rest of a move. An
 * outside holder that takes a recorded object becomes recorded too, or the move is refused.
 */
static inline bool holder_joins_history(Ref *holder, const Ref__Field *field, Ref *object) {
    return !ref__is_recorded(object) || ref__is_recorded(holder) ||
           ref__record(holder, field, 0, REF__ALL, object);
}

/* One store of an object, which may be NULL. It is begun, made as in any field, and ended. */
typedef struct Arrival {
    const Ref__Field *field;
    Ref *object;
    Ref *replaced; /* what it takes the place of, or NULL */
    RefWeak old_link;
} Arrival;

/* The link changes first, since a shared holder shares all that the object then refers to. */
static inline bool arrival_begin(Arrival *arrival, Ref *holder) {
    Ref *object = arrival->object;
    if (object) {
        if (!holder_can_take(holder, object) ||
            !holder_joins_history(holder, arrival->field, object)) {
            return false;
        }
        RefWeak link = {NULL};
        if (!ref__weak_field_set(object, &link, holder)) {
            return false;
        }
        arrival->old_link = *link_in(object, arrival->field);
        *link_in(object, arrival->field) = link;
    }
    ref__retain(arrival->replaced);
    return true;
}

/* `slot` is where a map has put the object. */
static inline bool arrival_end(const Arrival *arrival, bool is_stored, const void *slot) {
    const Ref__Field *field = arrival->field;
    Ref *object = arrival->object;
    if (is_stored) {
        link_clear(arrival->replaced, field);
        held_leave(arrival->old_link, field, object, slot);
    } else if (object) {
        link_clear(object, field);
        *link_in(object, field) = arrival->old_link;
    }
    ref__release(arrival->replaced);
    return is_stored;
}

static bool held_store(Ref *holder, const Ref__Field *field, void *slot, Ref *object) {
    Arrival arrival = {.field = field, .object = object, .replaced = ref__load_object(slot)};
    if (object == arrival.replaced) {
        return true;
    }
    return arrival_begin(&arrival, holder) &&
           arrival_end(&arrival, ref__object_set(holder, slot, field->item, object), NULL);
}

bool ref__held_set(void *holder, const Ref__Field *field, Ref *object) {
    check_not_destroyed(object, "store");
    return held_store(holder, field, ref__field_address(field, holder), object);
}

/* The object's index if this very list holds it, else the count. */
static inline size_t held_index_here(const Ref *holder, const Ref__Field *field, Ref *object) {
    const Ref__List *list = ref__field_address(field, holder);
    check_not_destroyed(object, "store");
    return is_held_by(object, holder, field) ? held_index(list, object) : list->count;
}

bool ref__held_insert(void *holder, const Ref__Field *field, size_t index, Ref *object) {
    Ref__List *list = ref__field_address(field, holder);
    if (!ref__require(index <= list->count)) {
        return false;
    }
    size_t from = held_index_here(holder, field, object);
    if (from < list->count) {
        ref__will_edit(holder, field, from, 1, NULL);
        ref__will_edit(holder, field, index - (index == list->count), 1, NULL);
        held_move(list, from, index - (index == list->count));
        return true;
    }
    Arrival arrival = {.field = field, .object = object};
    return arrival_begin(&arrival, holder) &&
           arrival_end(&arrival,
                       ref__list_insert(holder, list, field->item, index, (const void *)&object),
                       NULL);
}

bool ref__held_append_slow(Ref *holder, const Ref__Field *field, Ref *object) {
    Ref__List *list = ref__field_address(field, holder);
    if (!ref__links_inline(holder, object, field->link_offset)) {
        return ref__held_insert(holder, field, list->count, object);
    }
    return ancestors_exclude(holder, object) &&
           (list->count != list->capacity ||
            ref__list_reserve(list, list->count + (size_t)1, sizeof(Ref *))) &&
           ref__held_push(holder, list, object, field->link_offset);
}

bool ref__held_set_at(void *holder, const Ref__Field *field, size_t index, Ref *object) {
    Ref__List *list = ref__field_address(field, holder);
    if (!ref__require(index < list->count)) {
        return false;
    }
    void *slot = list_slot(list, index, sizeof(Ref *));
    size_t from = held_index_here(holder, field, object);
    if (from == list->count) {
        return held_store(holder, field, slot, object);
    }
    ref__will_edit(holder, field, from, 1, NULL);
    ref__store_object(list_slot(list, from, sizeof(Ref *)), held_at(list, index));
    ref__store_object(slot, object);
    return true;
}

bool ref__held_remove_at(void *holder, const Ref__Field *field, size_t index) {
    Ref__List *list = ref__field_address(field, holder);
    link_clear(index < list->count ? held_at(list, index) : NULL, field);
    return ref__list_remove_at(list, field->item, index);
}

bool ref__held_put(void *holder, const Ref__Field *field, const void *key, Ref *object) {
    Ref__Table **place = (Ref__Table **)ref__field_address(field, holder);
    const void *value = (const void *)&object;
    Arrival arrival = {.field = field, .object = object};
    check_not_destroyed(object, "store");
    if (field->shape == REF__SET) {
        return ref__table_find(*place, value) ||
               (arrival_begin(&arrival, holder) &&
                arrival_end(&arrival, ref__table_put(holder, place, field->item, value, NULL, NULL),
                            NULL));
    }
    Key sought;
    if (!table_key(*place, field->key, key, &sought)) {
        return false;
    }
    void *slot = table_find(*place, sought);
    if (slot) {
        arrival.replaced = ref__load_object(slot);
    }
    if (slot && object == arrival.replaced) {
        return true;
    }
    if (!arrival_begin(&arrival, holder)) {
        return false;
    }
    if (ref__matches_by_value(field->key)) { /* the holder may have only just joined a history */
        ref__will_edit(holder, field, 0, REF__ALL, ref__load_object(key));
    }
    bool is_stored = ref__table_put(holder, place, field->key, key, field->item, value);
    if (is_stored && !slot) { /* a new entry is the last */
        slot = entry_item(*place, table_entry(*place, (*place)->used - 1));
    }
    return arrival_end(&arrival, is_stored, slot);
}

bool ref__held_remove(void *holder, const Ref__Field *field, const void *key) {
    void *place = ref__field_address(field, holder);
    if (field->shape == REF__LIST) {
        Ref *object = ref__load_object(key);
        size_t index = object ? held_index(place, object)
                              : (size_t)ref__list_index_of(place, field->item, key);
        return ref__held_remove_at(holder, field, index);
    }
    const Ref__Table *table = field_table(field, holder);
    Key sought;
    if (!ref__require(table != NULL) || !table_key(table, table->key_type, key, &sought)) {
        return false;
    }
    const void *slot = table_find(table, sought);
    if (slot) {
        link_clear(ref__load_object(field->shape == REF__SET ? key : slot), field);
        table_remove_slot((Ref__Table **)place, slot);
    }
    return ref__require(slot != NULL);
}

static void links_clear(const Ref *holder, const Ref__Field *field) {
    if (field->shape == REF__LIST) {
        const Ref__List *list = ref__field_address(field, holder);
        for (size_t i = 0; i < list->count; i++) {
            link_clear(held_at(list, i), field);
        }
        return;
    }
    for (Ref__Items items = {0}; ref__field_next(field, holder, &items);) {
        link_clear(ref__load_object(items.item), field);
    }
}

/* Empties the field, and leaves the links as they are. */
INTERNAL void held_release_all(Ref *holder, const Ref__Field *field) {
    void *place = ref__field_address(field, holder);
    if (field->shape == REF__LIST) {
        ref__list_clear(place, field->item);
    } else if (field->shape == REF__SINGLE) {
        ref__object_drop(place);
    } else {
        ref__table_clear((Ref__Table **)place);
    }
}

void ref__held_clear(void *holder, const Ref__Field *field) {
    links_clear(holder, field);
    held_release_all(holder, field);
}

/*
 * A link that outlived its holder would keep the holder's block, and be slow to set again, so this
 * clears those of the objects that live on. Another thread may be reading a shared holder's.
 */
void ref__held_list_drop(const void *holder, Ref__List *list, size_t link_offset) {
    while (list->items) {
        Ref__List old = *list;
        *list = (Ref__List){0};
        for (size_t i = 0; i < old.count; i++) {
            Ref *object = held_at(&old, i);
            RefWeak *link = object && ref__load_count(object) != 1
                                ? (RefWeak *)(void *)((char *)object + link_offset)
                                : NULL;
            if (link && !is_shared(holder) && link->ref__target == holder) {
                ref_weak_clear(link);
            }
        }
        objects_release_all((Ref *const *)old.items, old.count);
        list_free(&old, sizeof(Ref *));
    }
}

/* Does all that can fail in taking what is `staged`, and changes no field. */
static bool holder_can_take_all(Ref *holder, const Ref__Field *field, const void *staged) {
    Ref__Field alone = *field;
    alone.offset = 0;
    size_t room = (REF__MOST_WEAK - load_extra(holder)) / REF__ONE_WEAK;
    bool can = (load_extra(holder) < REF__MOST_WEAK && ref__field_count(&alone, staged) < room) ||
               ref__fail(REF_ERROR_MEMORY);
    Ref__Table *seen = NULL;
    for (Ref__Items items = {0}; can && ref__field_next(&alone, staged, &items);) {
        Ref *object = ref__load_object(items.item);
        RefWeak trial = {NULL}; /* setting it shares the holder, if the object is shared */
        can = !object ||
              (ref__require(!address_find(seen, object)) && address_add(&seen, object, NULL) &&
               (is_held_by(object, holder, field) || holder_can_take(holder, object)) &&
               ref__weak_field_set(object, &trial, holder) &&
               holder_joins_history(holder, field, object));
        ref_weak_clear(&trial);
    }
    /* If the holder has only just joined a history, the other objects must join it too. */
    for (Ref__Items items = {0};
         can && ref__is_recorded(holder) && ref__field_next(&alone, staged, &items);) {
        can = ref__will_edit(holder, field, 0, REF__ALL, ref__load_object(items.item)) &&
              (!field->key || !ref__matches_by_value(field->key) ||
               ref__will_edit(holder, field, 0, REF__ALL, ref__load_object(items.key)));
    }
    table_free(seen);
    return can;
}

bool ref__held_replace(void *holder, const Ref__Field *field, void *staged) {
    if (!holder_can_take_all(holder, field, staged)) {
        return false;
    }
    links_clear(holder, field);
    void *place = ref__field_address(field, holder);
    size_t size = field->shape == REF__LIST ? sizeof(Ref__List) : sizeof(void *);
    Ref__List old;
    memcpy(&old, place, size);
    memcpy(place, staged, size);
    memcpy(staged, &old, size);
    for (Ref__Items items = {0}; ref__field_next(field, holder, &items);) {
        Ref *object = ref__load_object(items.item);
        if (object && !is_held_by(object, holder, field) && weak_acquire(holder)) {
            RefWeak old_link = *link_in(object, field);
            link_in(object, field)->ref__target = holder;
            held_leave(old_link, field, object, NULL);
        }
    }
    return true;
}

bool ref__held_adopt(void *holder, const Ref__Field *field) {
    for (Ref__Items items = {0}; ref__field_next(field, holder, &items);) {
        Ref *object = ref__load_object(items.item);
        RefWeak *link = object ? link_in(object, field) : NULL;
        if (link && !(ref__require(!weak_peek(link)) && holder_can_take(holder, object) &&
                      ref__weak_field_set(object, link, holder))) {
            return false;
        }
    }
    return true;
}
