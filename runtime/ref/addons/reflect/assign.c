/* Giving a whole field a value. A container is built aside, so a failure changes nothing. */

/* `key` is only for a map. */
static bool draft_add(const Place *place, Ref__Draft *draft, const void *key, const void *value) {
    if (ref__table_find(draft->table, draft->field->key ? key : value)) {
        return refuse(place, draft->field->key ? "the map already has this key"
                                               : "the set already has this member");
    }
    return ref__draft_add(draft, key, value) || explain(place);
}

static bool draft_finish(const Place *place, Ref__Draft *draft, Ref *object, bool complete) {
    return ref__draft_finish(draft, object, complete) || (complete && explain(place));
}

static bool draft_from_array(const Place *place, Ref__Draft *draft, void *room, const Ref *value) {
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

static bool draft_from_dictionary(const Place *place, Ref__Draft *draft, void *room,
                                  const Ref *value) {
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
    Ref__Draft draft = {.field = field};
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
