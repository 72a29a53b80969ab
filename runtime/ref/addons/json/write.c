/* From objects to text. */

/* The objects that are being written, innermost first. Meeting one of them again is a cycle. */
typedef struct Holder {
    const Ref *object;
    const struct Holder *outer;
} Holder;

static bool write_item(const Place *place, const void *slot, const Ref__Field *field,
                       const Holder *holder);

/* Layout */

static bool new_line(const Place *place) {
    static const char spaces[] = "                                ";
    if (!(place->call->flags & REF_JSON_PRETTY)) {
        return true;
    }
    bool written = put_string(place, "\n");
    for (size_t left = place->depth * (size_t)2, length; written && left; left -= length) {
        length = left < sizeof spaces - 1 ? left : sizeof spaces - 1;
        written = put(place, spaces, length);
    }
    return written;
}

static bool open_bracket(const Place *place, const char *bracket) {
    return can_nest(place) && put_string(place, bracket);
}

/* Whether an array or an object has been opened, and nothing written since. */
static bool is_just_open(const Place *place) {
    const Ref__Text *output = &place->call->output;
    char last = ref__text_data(output)[ref__text_length(output) - 1];
    return last == '[' || last == '{';
}

static bool close_bracket(const Place *place, const char *bracket) {
    return (is_just_open(place) || new_line(place)) && put_string(place, bracket);
}

/* All that comes before the place's value in an array or an object. */
OUT_OF_LINE static bool begin_value(const Place *place) {
    return (is_just_open(place) || put_string(place, ",")) && new_line(place) &&
           (!place->key || (write_string(place, place->key, strlen(place->key)) &&
                            put_string(place, place->call->flags & REF_JSON_PRETTY ? ": " : ":")));
}

/* Fields */

/* The items of a container, without brackets. For a `rest` field, `record` has the other keys. */
static bool write_items(const Place *place, const void *base, const Ref__Field *field,
                        const Record *record, const Holder *holder) {
    Ref__Items items = {0};
    for (size_t i = 0; ref__field_next(field, base, &items); i++) {
        Digits digits;
        Place here = place_at_index(place, i);
        if (field->key) {
            here.key = field->key->kind == REF__STRING
                           ? ref__text_data(items.key)
                           : spell(place, &digits, items.key, field->key);
            if (!here.key) {
                return false;
            }
        }
        if (record &&
            (is_tag_key(record, here.key) || find_field(record, here.key, &(size_t){0}))) {
            return refuse(&here, "duplicate key: it is in %s, but %s has that key itself",
                          field->name, record->cls->name);
        }
        if (!begin_value(&here) || !write_item(&here, items.item, field, holder)) {
            return false;
        }
    }
    return true;
}

static bool is_absent(const Ref__Field *field, const void *base) {
    return is_optional(field) &&
           (field->presence ? !ref__field_count(field, base)
                            : !ref__load_object(ref__field_address(field, base)));
}

static bool write_field(const Place *place, const void *base, const Ref__Field *field,
                        const Holder *holder) {
    if (is_skipped(field) || is_absent(field, base)) {
        return put_string(place, "null");
    }
    if (field->shape == REF__SINGLE) {
        return write_item(place, ref__field_address(field, base), field, holder);
    }
    return open_bracket(place, field->key ? "{" : "[") &&
           write_items(place, base, field, NULL, holder) &&
           close_bracket(place, field->key ? "}" : "]");
}

static bool is_left_out(const Ref__Field *field, const void *base) {
    return !has_key(field) || (is_absent(field, base) && !(field->flags & REF__JSON_NULL)) ||
           (field->flags & REF__JSON_OMIT_EMPTY && !ref__field_count(field, base));
}

/* The tag comes first, then the fields in order, then the rest. */
static bool write_record(const Place *place, const void *base, const Record *record,
                         const Holder *holder) {
    if (!open_bracket(place, "{")) {
        return false;
    }
    Place here = place_at_key(place, record->tag_key);
    if (here.key) {
        const char *tag = record->cls->json_tag;
        if (!begin_value(&here) || !write_string(&here, tag, strlen(tag))) {
            return false;
        }
    }
    for (size_t i = 0; i < record->count; i++) {
        const Ref__Field *field = record_field(record, i);
        here.key = key_of(field);
        if (!is_left_out(field, base) &&
            (!begin_value(&here) || !write_field(&here, base, field, holder))) {
            return false;
        }
    }
    const Ref__Field *rest = find_rest(record);
    return (!rest || write_items(place, base, rest, record, holder)) && close_bracket(place, "}");
}

/* Objects */

static bool is_open(const Ref *object, const Holder *holder) {
    while (holder && holder->object != object) {
        holder = holder->outer;
    }
    return holder != NULL;
}

/* `declared` is NULL for `Ref`. */
static bool write_object(const Place *place, const Ref *object, const RefClass *declared,
                         const Holder *outer) {
    const RefClass *cls = ref_class_of(object);
    if (!object || cls == &ref__class_RefNull) {
        return put_string(place, "null");
    }
    if (declared && cls != declared && !declared->json_tag_key) {
        return refuse(place, "%s would not be read back, as %s has no tag_key", cls->name,
                      declared->name);
    }
    if (cls->flags & REF__NESTS && is_open(object, outer)) {
        return refuse(place, "a cycle: this %s holds itself", cls->name);
    }
    Holder holder = {object, outer};
    if (!(cls->flags & REF__WRAPPER)) {
        Record record = record_of_class(cls);
        return write_record(place, object, &record, &holder);
    }
    bool counts = wraps_one_object(cls) && !is_absent(cls->fields, object);
    place->call->unwrapped += counts;
    bool written = can_unwrap(place) && write_field(place, object, cls->fields, &holder);
    place->call->unwrapped -= counts;
    return written;
}

static bool write_item(const Place *place, const void *slot, const Ref__Field *field,
                       const Holder *holder) {
    if (field->item->kind == REF__OBJECT) {
        return write_object(place, ref__load_object(slot), field->cls, holder);
    }
    if (field->item->kind == REF__STRUCT) {
        Record record = record_of_struct(field->item);
        return write_record(place, slot, &record, holder);
    }
    return write_scalar(place, slot, field->item);
}

/* Fills the call's output. */
static bool write_document(const Place *top, const Ref *object) {
    SavedLocale locale;
    if (!c_locale_enter(&locale)) {
        return out_of_memory(top);
    }
    bool written = write_object(top, object, NULL, NULL);
    c_locale_leave(&locale);
    return written;
}
