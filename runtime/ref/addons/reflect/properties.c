/* ref_get(), ref_set() and ref_remove(). */

/* Getting */

static Ref *get_at(const Place *place, const Spot *spot) {
    const Ref__Field *field = spot->field;
    if (!field) {
        return hand_over(place, ref_retain(spot->object));
    }
    if (!spot->slot && (spot->is_item || field->shape == REF__CASE)) {
        refuse_missing(place, spot);
        return NULL;
    }
    if (field->item->kind == REF__EXTERN) {
        refuse_extern(place, field);
        return NULL;
    }
    if (!spot->is_item) {
        return hand_over(place, box_field(field, spot->base));
    }
    if (!spot->by_key || field->key) {
        return hand_over(place, box_item(spot->slot, field->item));
    }
    bool is_string = field->item->kind == REF__STRING; /* a set's member is its own key */
    return hand_over(place, is_string ? REF(ref_string_new(spot->key.string))
                                      : box_item(&spot->key, field->item));
}

Ref *ref__get(const Ref *object, const char *path) {
    ref__check_alive(object, "ref_get");
    Path reader;
    Spot spot;
    Ref *value = path_follow(&reader, &spot, object, path) ? get_at(&reader.place, &spot) : NULL;
    path_end(&reader);
    return value;
}

/* Setting */

static bool check_changeable(const Place *place, const Spot *spot) {
    if (!spot->field) {
        return refuse(place, "the path is empty");
    }
    return !(spot->owned->flags & REF__READONLY) ||
           refuse(place, "%s is readonly", spot->owned->name);
}

/* A table cannot change a key where it stands, so the set is built again. */
static bool replace_member(const Place *place, const Spot *spot, const void *value) {
    Ref__Draft draft = {.field = spot->field};
    bool filled = true;
    for (Ref__Items items = {0}; filled && ref__field_next(spot->field, spot->base, &items);) {
        Ref__Value room;
        const void *member = ref__slot_value(items.item, spot->field->item, &room);
        filled = draft_add(place, &draft, NULL, items.item == spot->slot ? value : member);
    }
    return draft_finish(place, &draft, spot->object, filled);
}

static bool store_member(const Place *place, const Spot *spot, const Ref__Value *value) {
    const Ref__Field *field = spot->field;
    if (spot->by_key) {
        if (field->item->kind == REF__STRING ? strcmp(value->string, spot->key.string) != 0
                                             : memcmp(value, &spot->key, field->item->size) != 0) {
            return refuse(place, "expected the member that the path names");
        }
    } else if (spot->slot) {
        return replace_member(place, spot, value);
    } else if (ref__field_slot_of(field, spot->base, value)) {
        return refuse(place, "the set already has this member");
    }
    return ref__field_put(spot->object, field, value, NULL) || explain(place);
}

/* For an item or a struct's member, which exists or is the next. */
static bool store_part(const Place *place, const Spot *spot, const void *value) {
    const Ref__Field *field = spot->field;
    Ref *object = spot->object;
    if (field->shape == REF__SET) {
        return store_member(place, spot, value);
    }
    if (spot->slot && ref__is_plain(field->item)) {
        memcpy(spot->slot, value, field->item->size);
        return true;
    }
    bool stored = spot->slot   ? ref__item_set(object, spot->slot, field->item, value)
                  : field->key ? ref__field_put(object, field, &spot->key, value)
                  : field->shape == REF__SIGNAL
                      ? ref__signal_connect(object, ref__field_address(field, object),
                                            ref__load_object(value))
                      : ref__field_insert(object, field, spot->index, value);
    return stored || explain(place);
}

static bool set_at(const Place *place, const Spot *spot, Ref *value) {
    const Ref__Field *field = spot->field;
    if (!spot->is_item && field == spot->owned) {
        return assign_field(place, spot->object, field, value);
    }
    if (!spot->is_item && field->shape == REF__ARRAY) {
        return assign_array(place, spot->base, field, value);
    }
    if (!spot->slot && !spot->by_key &&
        (field->shape == REF__ARRAY || spot->index != ref__item_count(field, spot->base))) {
        return refuse_missing(place, spot);
    }
    Room room;
    bool stored = room_open(place, &room, field->item) &&
                  unbox_item(place, room.value, field, value) &&
                  store_part(place, spot, room.value);
    room_close(&room);
    return stored;
}

bool ref__set(Ref *object, const char *path, Ref *value) {
    ref__check_alive(object, "ref_set");
    ref__check_alive(value, "ref_set");
    Path reader;
    Spot spot;
    bool stored = path_follow(&reader, &spot, object, path) &&
                  check_changeable(&reader.place, &spot) && set_at(&reader.place, &spot, value);
    path_end(&reader);
    return stored;
}

/* Removing */

static bool remove_at(const Place *place, const Spot *spot) {
    const Ref__Field *field = spot->field;
    Ref *object = spot->object;
    if (!spot->is_item) {
        return can_be_cleared(field)
                   ? clear_single(object, field)
                   : refuse(place, "%s is not an optional or a container's item", field->name);
    }
    if (!spot->slot) {
        return refuse_missing(place, spot);
    }
    Ref__Value room;
    switch (field->shape) {
    case REF__LIST:
        return ref__field_remove_at(object, field, spot->index);
    case REF__SET:
    case REF__MAP:
        return ref__field_remove(object, field,
                                 spot->by_key ? &spot->key
                                              : ref__slot_value(spot->slot, field->item, &room));
    case REF__SIGNAL:
        return ref__signal_disconnect(ref__field_address(field, object),
                                      ref__load_object(spot->slot));
    case REF__ARRAY:
    case REF__SINGLE:
    case REF__CASE:
        break;
    }
    return refuse(place, "%s is an array, which keeps its length", field->name);
}

bool ref__remove(Ref *object, const char *path) {
    ref__check_alive(object, "ref_remove");
    Path reader;
    Spot spot;
    bool removed = path_follow(&reader, &spot, object, path) &&
                   check_changeable(&reader.place, &spot) && remove_at(&reader.place, &spot);
    path_end(&reader);
    return removed;
}
