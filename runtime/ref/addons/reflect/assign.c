/* Giving a whole field a value. A container is built aside, so a failure changes nothing. */

/* A list, a set, a map or a signal's list that belongs to no object yet. */
typedef struct Draft {
    const Ref__Field *field;
    Ref__List list;
    Ref__Table *table;
} Draft;

static bool is_table(const Ref__Field *field) {
    return field->shape == REF__SET || field->shape == REF__MAP;
}

static void draft_drop(Draft *draft) {
    ref__list_clear(&draft->list, draft->field->item);
    ref__table_clear(&draft->table);
}

/* `key` is only for a map. */
static bool draft_add(const Place *place, Draft *draft, const void *key, const void *value) {
    const Ref__Field *field = draft->field;
    if (!is_table(field)) {
        return ref__list_insert(NULL, &draft->list, field->item, draft->list.count, value) ||
               explain(place);
    }
    if (ref__table_find(draft->table, field->key ? key : value)) {
        return refuse(place, field->key ? "the map already has this key"
                                        : "the set already has this member");
    }
    return (field->key ? ref__table_put(NULL, &draft->table, field->key, key, field->item, value)
                       : ref__table_put(NULL, &draft->table, field->item, value, NULL, NULL)) ||
           explain(place);
}

static bool is_shared(const Ref *object) {
    return ref__load_count(object) & REF__SHARED;
}

/* All that a shared object holds must be shared. One call marks every item, or none. */
static bool draft_share(const Draft *draft) {
    const Ref__Type *type = draft->field->item;
    if (type->kind != REF__OBJECT && type->kind != REF__WEAK) {
        return true;
    }
    Ref__Field unowned = *draft->field;
    unowned.offset = is_table(&unowned) ? offsetof(Draft, table) : offsetof(Draft, list);
    RefArray *objects = ref_array_new();
    bool shared = objects != NULL;
    for (Ref__Items items = {0}; shared && ref__field_next(&unowned, draft, &items);) {
        Ref *object = ref__load_object(items.item);
        shared = !object || !ref_count(object) || ref_array_append(objects, object);
    }
    shared = shared && ref_share(objects);
    ref_release(objects);
    return shared;
}

/* If it is `complete`, puts the draft in the field's place. Then drops whichever is left over. */
static bool draft_finish(const Place *place, Draft *draft, Ref *object, bool complete) {
    bool stored = complete && (!is_shared(object) || draft_share(draft) || explain(place));
    void *slot = ref__field_address(draft->field, object);
    Draft fresh = *draft;
    if (stored && is_table(draft->field)) {
        draft->table = *(Ref__Table **)slot;
        *(Ref__Table **)slot = fresh.table;
    } else if (stored) {
        draft->list = *(Ref__List *)slot;
        *(Ref__List *)slot = fresh.list;
    }
    draft_drop(draft);
    return stored;
}

static bool draft_from_array(const Place *place, Draft *draft, void *room, const Ref *value) {
    if (!is_of(value, ref_array_class())) {
        return expected(place, "a RefArray", value);
    }
    bool filled = true;
    for (size_t i = 0; filled && i < ref_array_count((const RefArray *)value); i++) {
        Place here = {.parent = place, .index = i};
        filled = unbox_item(&here, room, draft->field, ref_array_at((const RefArray *)value, i)) &&
                 draft_add(&here, draft, NULL, room);
    }
    return filled;
}

static bool draft_from_dictionary(const Place *place, Draft *draft, void *room, const Ref *value) {
    if (!is_of(value, ref_dictionary_class())) {
        return expected(place, "a RefDictionary", value);
    }
    Place here = {.parent = place, .is_key = true};
    bool filled = true;
    Ref *item = NULL;
    Ref__Value key;
    for (size_t cursor = 0;
         filled && ref_dictionary_next((const RefDictionary *)value, &cursor, &here.name, &item);) {
        filled = unbox_key(&here, &key, draft->field->key, here.name) &&
                 unbox_item(&here, room, draft->field, item) && draft_add(&here, draft, &key, room);
    }
    return filled;
}

static bool assign_container(const Place *place, Ref *object, const Ref__Field *field, void *room,
                             const Ref *value) {
    if (field->shape == REF__SIGNAL &&
        ((Ref__Signal *)ref__field_address(field, object))->emitting) {
        return refuse(place, "a signal cannot be replaced while it is emitted");
    }
    Draft draft = {.field = field};
    bool filled = field->key ? draft_from_dictionary(place, &draft, room, value)
                             : draft_from_array(place, &draft, room, value);
    return draft_finish(place, &draft, object, filled);
}

static bool assign_array(const Place *place, void *base, const Ref__Field *field,
                         const Ref *value) {
    Ref__Type whole = {.kind = REF__STRUCT, .size = field->length * field->item->size};
    Room room;
    bool filled = room_open(place, &room, &whole) && unbox_array(place, room.value, field, value);
    if (filled) {
        memcpy(ref__field_address(field, base), room.value, whole.size);
    }
    room_close(&room);
    return filled;
}

static bool can_be_cleared(const Ref__Field *field) {
    return field->shape == REF__SINGLE && (field->item->kind == REF__WEAK || is_optional(field));
}

/* Unlike ref__field_clear(), this takes externs too. */
static bool clear_single(Ref *object, const Ref__Field *field) {
    void *slot = ref__field_address(field, object);
    if (field->item->kind != REF__EXTERN) {
        return ref__field_clear(object, field);
    }
    if (field->presence) {
        ((bool *)object)[field->presence] = false;
        memset(slot, 0, field->item->size);
    } else {
        ref__item_drop(slot, field->item);
    }
    return true;
}

/* For a field of an object, whether or not it is readonly. */
static bool assign_field(const Place *place, Ref *object, const Ref__Field *field, Ref *value) {
    if (field->shape == REF__ARRAY) {
        return assign_array(place, object, field, value);
    }
    if (means_nothing(field, value) && can_be_cleared(field)) {
        return clear_single(object, field);
    }
    Room room;
    bool stored = room_open(place, &room, field->item) &&
                  (ref__is_container(field)
                       ? assign_container(place, object, field, room.value, value)
                       : unbox_item(place, room.value, field, value) &&
                             (ref__field_store(object, field, room.value) || explain(place)));
    room_close(&room);
    return stored;
}
