/*
 * Changing objects through their tables, with the functions that generated mutators call.
 * Every change passes through ref__place_edit() or ref__staged_commit().
 */
#include "inspect.h"

/* The address of the value as a mutator takes it: a struct's own, or else `room`. */
static const void *edit_argument(const Ref__Value *value, Ref__Argument *room) {
    if (value->kind == REF__STRUCT) {
        return value->data;
    }
    ref__value_to_argument(value, room);
    return room;
}

/* For a set, `value` is the member and `key` is ignored. */
static bool edit_put(Ref *owner, Ref__Table **table, const Ref__Field *field, const Ref__Value *key,
                     const Ref__Value *value) {
    Ref__Argument rooms[2];
    const void *item = edit_argument(value, &rooms[0]);
    return field->key ? ref__table_put(owner, table, field->key, edit_argument(key, &rooms[1]),
                                       field->item, item)
                      : ref__table_put(owner, table, field->item, item, NULL, NULL);
}

/* Histories hear of each edit before it is made. These return false if theirs refuses an object. */

static Ref *edit_held_object(const Ref__Type *type, const Ref__Value *value) {
    return type && type->kind == REF__OBJECT && value->kind == REF__OBJECT ? value->object : NULL;
}

static bool edit_announce(const Ref__Place *place, Ref__Edit edit, const Ref__Value *value) {
    const Ref__Field *field = place->field;
    bool has_index = ref__place_is_in_item(place) && !ref__is_table(field);
    size_t index = has_index ? place->index : 0;
    size_t count = has_index ? edit != REF__EDIT_INSERT : REF__ALL;
    if (edit == REF__EDIT_REMOVE) {
        return ref__will_edit(place->object, field, index, count, NULL);
    }
    return ref__will_edit(place->object, field, index, count,
                          edit_held_object(field->key, &place->key)) &&
           ref__will_edit(place->object, field, index, count, edit_held_object(field->item, value));
}

static bool staged_announce(const Ref__Staged *staged, Ref *object) {
    const Ref__Field *field = staged->field;
    Ref__Field row = *field;
    row.offset = ref__is_table(field) ? offsetof(Ref__Staged, table) : offsetof(Ref__Staged, list);
    bool taken = ref__will_edit(object, field, 0, REF__ALL, NULL);
    for (Ref__Items items = {0}; taken && ref__field_next(&row, staged, &items);) {
        if (field->key && field->key->kind == REF__OBJECT) {
            taken = ref__will_edit(object, field, 0, REF__ALL, ref__load_object(items.key));
        }
        if (taken && field->item->kind == REF__OBJECT) {
            taken = ref__will_edit(object, field, 0, REF__ALL, ref__load_object(items.item));
        }
    }
    return taken;
}

/* Staged containers */

bool ref__staged_has(const Ref__Staged *staged, const Ref__Value *key) {
    Ref__Argument room;
    return ref__table_find(staged->table, edit_argument(key, &room)) != NULL;
}

bool ref__staged_add(Ref__Staged *staged, const Ref__Value *key, const Ref__Value *value) {
    const Ref__Field *field = staged->field;
    Ref__Argument room;
    return ref__is_table(field) ? edit_put(NULL, &staged->table, field, key, value)
                                : ref__list_insert(NULL, &staged->list, field->item,
                                                   staged->list.count, edit_argument(value, &room));
}

/* A shared object may hold only shared ones. A stand-in owner lets one call mark all, or none. */
static bool staged_share(const Ref__Staged *staged) {
    typedef struct StandIn {
        Ref header;
        Ref__Staged staged;
    } StandIn;
    Ref__Field field = *staged->field;
    field.offset =
        ref__is_table(&field) ? offsetof(StandIn, staged.table) : offsetof(StandIn, staged.list);
    const RefClass cls = {.fields = &field, .field_count = 1};
    StandIn owner = {{.ref__class = &cls, .ref__count = 1}, *staged};
    return ref__share(&owner.header);
}

bool ref__staged_commit(Ref__Staged *staged, Ref *object) {
    if (ref__is_recorded(object) && !staged_announce(staged, object)) {
        ref__staged_discard(staged);
        return false;
    }
    bool can_store = !(ref__load_count(object) & REF__SHARED) || staged_share(staged);
    void *slot = ref__field_address(staged->field, object);
    if (!ref__is_table(staged->field)) {
        ref__list_pass_stamp(&staged->list, slot, staged->field->item->size);
    }
    const Ref__Staged fresh = *staged;
    if (can_store && staged->field->flags & REF__HAS_LINK_BACK) {
        void *items = ref__is_table(staged->field) ? (void *)&staged->table : &staged->list;
        can_store = ref__held_replace(object, staged->field, items);
    } else if (can_store && ref__is_table(staged->field)) {
        staged->table = *(Ref__Table **)slot;
        *(Ref__Table **)slot = fresh.table;
    } else if (can_store) {
        staged->list = *(Ref__List *)slot;
        *(Ref__List *)slot = fresh.list;
    }
    ref__staged_discard(staged);
    return can_store;
}

void ref__staged_discard(Ref__Staged *staged) {
    ref__list_clear(&staged->list, staged->field->item);
    ref__table_drop(&staged->table);
}

/* Whole fields */

static bool edit_clear_optional(Ref *object, const Ref__Field *field) {
    void *slot = ref__field_address(field, object);
    if (field->presence) {
        ((bool *)object)[field->presence] = false;
    }
    if (field->presence && !ref__is_text(field->item)) {
        memset(slot, 0, field->item->size);
    } else {
        ref__item_drop(slot, field->item);
    }
    return true;
}

static bool edit_clear(Ref *object, const Ref__Field *field) {
    void *slot = ref__field_address(field, object);
    switch (field->shape) {
    case REF__SINGLE:
        return ref__require(ref__field_is_optional(field)) && edit_clear_optional(object, field);
    case REF__LIST:
        ref__list_clear(slot, field->item);
        return true;
    case REF__SET:
    case REF__MAP:
        ref__table_clear(ref__field_table(field, object));
        return true;
    case REF__SIGNAL:
        ref__signal_clear(slot);
        return true;
    case REF__ARRAY:
    case REF__CASE:
        break;
    }
    return ref__fail(REF_ERROR_ARGUMENT);
}

/* Sets a single field, or switches a union to a case. */
static bool edit_set_single(Ref *object, const Ref__Field *field, const Ref__Value *value) {
    void *slot = ref__field_address(field, object);
    Ref__Argument room;
    const char *text = NULL;
    if (value->kind == REF__STRING || value->kind == REF__BYTES) {
        text = value->text.size ? value->string : "";
    }
    if (field->shape == REF__CASE) {
        uint32_t index = (uint32_t)(field - object->ref__class->fields);
        return text ? ref__case_set_text(object, index, text, value->text.size)
                    : ref__case_set(object, index, edit_argument(value, &room));
    }
    if (value->kind == REF__NOTHING) {
        return edit_clear(object, field);
    }
    if (ref__is_plain(field->item)) {
        ref__value_to_argument(value, slot);
    } else if (!text) {
        return ref__item_set(object, slot, field->item, edit_argument(value, &room));
    } else if (!ref__text_set_n(slot, text, value->text.size)) {
        return false;
    }
    if (field->presence) {
        ((bool *)object)[field->presence] = true;
    }
    return true;
}

/* Items */

/* A table cannot change a key where it stands, so the set is built again. */
static bool edit_replace_member(const Ref__Place *place, const Ref__Value *value) {
    Ref__Staged staged = {.field = place->field};
    for (Ref__Place each = ref__place_of(place->object, place->field); ref__place_next(&each);) {
        if (!ref__staged_add(&staged, NULL, each.slot == place->slot ? value : &each.key)) {
            ref__staged_discard(&staged);
            return false;
        }
    }
    return ref__staged_commit(&staged, place->object);
}

static bool edit_insert(const Ref__Place *place, const Ref__Value *value) {
    const Ref__Field *field = place->field;
    void *storage = ref__field_address(field, place->object);
    Ref__Argument room;
    switch (field->shape) {
    case REF__LIST:
        return ref__list_insert(place->object, storage, field->item, place->index,
                                edit_argument(value, &room));
    case REF__SET:
    case REF__MAP:
        return edit_put(place->object, (Ref__Table **)storage, field, &place->key, value);
    case REF__SIGNAL:
        return ref__signal_connect(place->object, storage, value->object);
    case REF__SINGLE:
    case REF__CASE:
    case REF__ARRAY:
        break;
    }
    return ref__fail(REF_ERROR_ARGUMENT);
}

static bool edit_set_item(const Ref__Place *place, const Ref__Value *value) {
    const Ref__Field *field = place->field;
    Ref__Argument room;
    const void *argument = edit_argument(value, &room);
    if (!place->slot) {
        return edit_insert(place, value);
    }
    if (field->shape == REF__SET) {
        Ref__Place same = ref__place_of(place->object, field);
        return ref__place_to_key(&same, value) ? ref__require(same.slot == place->slot)
                                               : edit_replace_member(place, value);
    }
    if (ref__is_plain(field->item)) {
        ref__value_to_argument(value, place->slot);
        return true;
    }
    return ref__item_set(place->object, place->slot, field->item, argument);
}

static bool edit_remove_item(const Ref__Place *place) {
    const Ref__Field *field = place->field;
    void *storage = ref__field_address(field, place->object);
    Ref__Argument room;
    switch (field->shape) {
    case REF__LIST:
        return ref__list_remove_at(storage, field->item, place->index);
    case REF__SET:
    case REF__MAP:
        return ref__table_remove((Ref__Table **)storage, edit_argument(&place->key, &room));
    case REF__SIGNAL:
        return ref__signal_disconnect(storage, ref__load_object(place->slot));
    case REF__SINGLE:
    case REF__CASE:
    case REF__ARRAY:
        break;
    }
    return ref__fail(REF_ERROR_ARGUMENT);
}

/* A struct's member and a whole array are plain, and are written where they stand. */
static bool edit_in_place(const Ref__Place *place, const Ref__Value *value) {
    if (place->is_container) {
        memmove(place->slot, value->data, place->inner->length * place->inner->item->size);
    } else {
        ref__value_to_argument(value, place->slot);
    }
    return true;
}

/* A field whose objects link back to it has mutators of its own. */

static bool edit_store_held(const Ref__Place *place, Ref__Edit edit, const Ref__Value *value) {
    const Ref__Field *field = place->field;
    Ref *object = edit_held_object(field->item, value);
    Ref__Argument room;
    if (!ref__place_is_in_item(place)) {
        return ref__require(edit == REF__EDIT_SET && !place->is_container) &&
               ref__held_set(place->object, field, object);
    }
    bool replaces = edit == REF__EDIT_SET && place->slot;
    if (field->shape == REF__LIST) {
        return replaces ? ref__held_set_at(place->object, field, place->index, object)
                        : ref__held_insert(place->object, field, place->index, object);
    }
    if (field->shape == REF__MAP) {
        return ref__held_put(place->object, field, edit_argument(&place->key, &room), object);
    }
    return replaces ? edit_set_item(place, value)
                    : ref__held_put(place->object, field, NULL, object);
}

static bool edit_remove_held(const Ref__Place *place) {
    const Ref__Field *field = place->field;
    Ref__Argument room;
    if (!ref__place_is_in_item(place)) {
        ref__held_clear(place->object, field);
        return true;
    }
    return ref__require(place->slot != NULL) &&
           (field->shape == REF__LIST
                ? ref__held_remove_at(place->object, field, place->index)
                : ref__held_remove(place->object, field, edit_argument(&place->key, &room)));
}

bool ref__place_edit(const Ref__Place *place, Ref__Edit edit, const Ref__Value *value) {
    const Ref__Field *field = place->field;
    if (!ref__require(!(field->flags & REF__LINK_BACK)) ||
        (ref__is_recorded(place->object) && !edit_announce(place, edit, value))) {
        return false;
    }
    if (field->flags & REF__HAS_LINK_BACK) {
        return edit == REF__EDIT_REMOVE ? edit_remove_held(place)
                                        : edit_store_held(place, edit, value);
    }
    if (place->inner != field || (place->is_container && field->shape == REF__ARRAY)) {
        return ref__require(edit == REF__EDIT_SET && place->slot) && edit_in_place(place, value);
    }
    bool is_item = ref__place_is_in_item(place);
    switch (edit) {
    case REF__EDIT_SET:
        return is_item ? edit_set_item(place, value)
                       : ref__require(!place->is_container) &&
                             edit_set_single(place->object, field, value);
    case REF__EDIT_INSERT:
        return ref__require(is_item) && edit_insert(place, value);
    case REF__EDIT_REMOVE:
        break;
    }
    return is_item ? ref__require(place->slot != NULL) && edit_remove_item(place)
                   : edit_clear(place->object, field);
}
