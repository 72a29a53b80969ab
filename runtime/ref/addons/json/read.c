/*
 * From Jansson's values to objects. Items are read in place, into slots that are valid at every
 * step, so releasing a half-read object is all the cleaning up that a failure needs.
 */

static bool read_item(const Place *place, void *slot, const Ref__Field *field, json_t *json);

/* Containers */

static bool read_element(const Place *place, void *slot, const Ref__Field *field, json_t *json) {
    if (field->item->kind == REF__STRING && json_is_string(json) && has_nul(json)) {
        return refuse(place, "a string in a container cannot hold \\u0000");
    }
    return read_item(place, slot, field, json);
}

/* Adds one entry to a map, under the place's key, or one member to a set. */
OUT_OF_LINE static bool read_entry(const Place *place, Ref__Table **table, const Ref__Field *field,
                                   json_t *json) {
    const Ref__Type *type = field->item;
    MapKey key = {0};
    Ref__Text room = {0};
    void *slot = type->size <= sizeof room ? &room : ref__allocate(type->size);
    if (!slot) {
        return out_of_memory(place);
    }
    bool read = (!field->key || read_key(place, &key, field->key)) &&
                read_element(place, slot, field, json);
    const char *text = type->kind == REF__STRING ? ref__text_data(&room) : NULL;
    const void *value = text ? (const void *)&text : slot;
    if (read && field->key) {
        read = ref__table_put(NULL, table, field->key, &key, type, value) || out_of_memory(place);
    } else if (read && ref__table_find(*table, value)) {
        read = refuse(place, "duplicate member of a set");
    } else if (read) {
        read = ref__table_put(NULL, table, type, value, NULL, NULL) || out_of_memory(place);
    }
    ref__item_drop(slot, type);
    if (slot != &room) {
        ref__free(slot, type->size);
    }
    return read;
}

/* Gives a list `count` more empty items. */
static bool list_extend(Ref__List *list, size_t count, size_t size) {
    if (!ref__list_reserve(list, list->count + count, size)) {
        return false;
    }
    if (count) {
        memset((char *)list->items + (list->count * size), 0, count * size);
        list->count += (uint32_t)count;
    }
    return true;
}

static inline bool read_batch(const Place *place, void *container, const Ref__Field *field,
                              const Batches *batches) {
    size_t count = json_array_size(batches->batch);
    size_t size = field->item->size;
    if (field->shape == REF__LIST && !list_extend(container, count, size)) {
        return out_of_memory(place);
    }
    char *slots = field->shape == REF__LIST ? ((Ref__List *)container)->items : container;
    bool read = true;
    for (size_t i = 0; read && i < count; i++) {
        Place here = place_at_index(place, batches->first + i);
        json_t *element = json_array_get(batches->batch, i);
        if (field->shape == REF__SET) {
            read = read_entry(&here, container, field, element);
        } else if (field->shape == REF__LIST || here.index < field->length) {
            read = read_element(&here, slots + (here.index * size), field, element);
        }
    }
    return read;
}

/* For an array, a list or a set. */
static bool read_sequence(const Place *place, void *container, const Ref__Field *field,
                          json_t *json) {
    if (field->shape == REF__LIST && ((Ref__List *)container)->count) {
        ref__list_clear(container, field->item); /* its default */
    }
    Batches batches;
    bool read = batches_begin(place, &batches, json);
    while (read && batches.batch) {
        read = read_batch(place, container, field, &batches) && batches_next(place, &batches);
    }
    batches_end(place, &batches);
    if (read && field->shape == REF__ARRAY && batches.first != field->length) {
        return refuse(place, "expected an array of length %" PRIu32 ", not %zu", field->length,
                      batches.first);
    }
    return read;
}

static bool read_map(const Place *place, Ref__Table **map, const Ref__Field *field, json_t *json) {
    for (void *pair = json_object_iter(json); pair; pair = json_object_iter_next(json, pair)) {
        Place here = place_at_key(place, json_object_iter_key(pair));
        if (!read_entry(&here, map, field, json_object_iter_value(pair))) {
            return false;
        }
    }
    return true;
}

/* Fields */

static bool read_field(const Place *place, void *base, const Ref__Field *field, json_t *json) {
    void *slot = ref__field_address(field, base);
    if (field->shape == REF__MAP) {
        return expect_object(place, json) && read_map(place, slot, field, json);
    }
    if (field->shape != REF__SINGLE) {
        return expect_array(place, json) && read_sequence(place, slot, field, json);
    }
    if (field->presence) {
        ((bool *)base)[field->presence] = true;
    }
    return read_item(place, slot, field, json);
}

/* Whether the value is a null that leaves the field as a missing key would. */
static inline bool means_absent(const Ref__Field *field, const json_t *json) {
    bool is_any = field->shape == REF__SINGLE && field->item->kind == REF__OBJECT && !field->cls;
    return json_is_null(json) && !is_any && !(field->flags & REF__REQUIRED);
}

/* What is ignored must still be JSON, and within the nesting limit. */
static bool pass_over(const Place *place, json_t *json) {
    bool passed = (!json_is_array(json) && !json_is_object(json)) || can_nest(place);
    if (passed && json_is_array(json)) {
        Batches batches;
        passed = batches_begin(place, &batches, json);
        while (passed && batches.batch) {
            for (size_t i = 0; passed && i < json_array_size(batches.batch); i++) {
                Place here = place_at_index(place, batches.first + i);
                passed = pass_over(&here, json_array_get(batches.batch, i));
            }
            passed = passed && batches_next(place, &batches);
        }
        batches_end(place, &batches);
    }
    for (void *pair = json_object_iter(json); passed && pair;
         pair = json_object_iter_next(json, pair)) {
        Place here = place_at_key(place, json_object_iter_key(pair));
        passed = pass_over(&here, json_object_iter_value(pair));
    }
    return passed;
}

static bool read_unknown(const Place *place, void *base, const Record *record, json_t *json) {
    const Ref__Field *rest = find_rest(record);
    if (rest) {
        return read_entry(place, ref__field_address(rest, base), rest, json);
    }
    if (place->call->flags & REF_JSON_IGNORE_UNKNOWN) {
        return pass_over(place, json);
    }
    return refuse(place, "unknown key");
}

static inline bool needs_key(const Ref__Field *field) {
    return field->flags & REF__REQUIRED && has_key(field);
}

/* `found` of the required keys have been read. */
OUT_OF_LINE static bool check_required(const Place *place, const Record *record, const json_t *json,
                                       size_t found) {
    size_t required = 0;
    for (size_t i = 0; i < record->count; i++) {
        required += needs_key(record_field(record, i));
    }
    for (size_t i = 0; found != required && i < record->count; i++) {
        const Ref__Field *field = record_field(record, i);
        if (needs_key(field) && !json_object_get(json, key_of(field))) {
            Place here = place_at_key(place, key_of(field));
            return refuse(&here, "missing key");
        }
    }
    return true;
}

static bool read_record(const Place *place, void *base, const Record *record, json_t *json) {
    size_t next = 0;
    size_t required = 0;
    for (void *pair = json_object_iter(json); pair; pair = json_object_iter_next(json, pair)) {
        Place here = place_at_key(place, json_object_iter_key(pair));
        json_t *value = json_object_iter_value(pair);
        if (is_tag_key(record, here.key)) {
            continue;
        }
        const Ref__Field *field = find_field(record, here.key, &next);
        if (field ? !means_absent(field, value) && !read_field(&here, base, field, value)
                  : !read_unknown(&here, base, record, value)) {
            return false;
        }
        required += field && field->flags & REF__REQUIRED;
    }
    return check_required(place, record, json, required);
}

static bool read_struct(const Place *place, void *slot, const Ref__Type *type, json_t *json) {
    if (type->defaults) {
        memcpy(slot, type->defaults, type->size);
    } else {
        memset(slot, 0, type->size);
    }
    Record record = record_of_struct(type);
    return expect_object(place, json) && read_record(place, slot, &record, json);
}

/* Objects */

static bool read_wrapped(const Place *place, Ref *object, json_t *json) {
    const Ref__Field *field = object->ref__class->fields;
    if (is_skipped(field)) {
        return json_is_null(json) || refuse(place, "expected null");
    }
    if (is_optional(field) && means_absent(field, json)) {
        return true;
    }
    bool counts = wraps_one_object(object->ref__class);
    place->call->unwrapped += counts;
    bool read = can_unwrap(place) && read_field(place, object, field, json);
    place->call->unwrapped -= counts;
    return read;
}

static inline bool read_fields(const Place *place, Ref *object, json_t *json) {
    const RefClass *cls = object->ref__class;
    if (cls->flags & REF__WRAPPER) {
        return read_wrapped(place, object, json);
    }
    if (cls == &ref__class_RefNull) {
        return json_is_null(json) || refuse(place, "expected null");
    }
    Record record = record_of_class(cls);
    return expect_object(place, json) && read_record(place, object, &record, json);
}

/* Gives an owned object, or NULL. `declared` is NULL for `Ref`. */
static Ref *read_object(const Place *place, const RefClass *declared, json_t *json) {
    /* Numbers come by the million, and need none of the steps below. */
    if (!declared && json_is_number(json)) {
        Ref *number = json_is_integer(json) ? REF(ref_integer_new(json_integer_value(json)))
                                            : REF(ref_double_new(json_real_value(json)));
        return number || out_of_memory(place) ? number : NULL;
    }
    const RefClass *cls = choose_class(place, declared, json);
    if (!cls) {
        return NULL;
    }
    Ref *object = ref__object_new(cls);
    if (!object) {
        out_of_memory(place);
        return NULL;
    }
    bool filled = (ref__object_set_defaults(object) || out_of_memory(place)) &&
                  read_fields(place, object, json);
    object = ref__object_finish(object, filled);
    if (filled && !object) {
        refuse(place, "an init hook of %s refused it", cls->name);
        ref__fail(REF_ERROR_HOOK);
    }
    return object;
}

static bool read_item(const Place *place, void *slot, const Ref__Field *field, json_t *json) {
    const Ref__Type *type = field->item;
    if (type->kind == REF__STRUCT) {
        return read_struct(place, slot, type, json);
    }
    if (type->kind != REF__OBJECT) {
        return read_scalar(place, slot, type, json);
    }
    if (json_is_null(json) && type->nullable && field->cls) {
        return true;
    }
    Ref *object = read_object(place, field->cls, json);
    ref__store_object(slot, object);
    return object != NULL;
}

/* Gives an autoreleased object, or NULL. */
static Ref *read_document(const Place *top, const RefClass *cls, const char *text, size_t size) {
    json_t *json = parse_document(top, text, size);
    Ref *object = json ? read_object(top, cls, json) : NULL;
    json_decref(json);
    if (object && !ref_autorelease(object)) {
        out_of_memory(top);
        return NULL;
    }
    return object;
}
