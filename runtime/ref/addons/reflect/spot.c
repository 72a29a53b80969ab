/* Following a path to a field, or to one of a container's items. */

typedef struct Spot {
    Ref *object;             /* the last on the way */
    const Ref__Field *owned; /* that object's field, which is `field` or leads to its struct */
    const Ref__Field *field; /* NULL at the object that the path starts from */
    void *base;              /* the object, or the struct that has `field` */
    bool is_item;            /* rather than all of the field */
    bool by_key;             /* rather than by `index` */
    size_t index;
    Ref__Value key;
    void *slot; /* NULL for a whole container, and where there is nothing yet */
} Spot;

static bool refuse_missing(const Place *place, const Spot *spot) {
    const Ref__Field *field = spot->field;
    if (field->shape == REF__CASE) {
        const RefClass *cls = spot->object->ref__class;
        return refuse(place, "the %s has the case %s, not %s", cls->name,
                      cls->fields[ref__union_case(spot->object)].name, field->name);
    }
    if (!spot->is_item) {
        return refuse(place, "%s is absent", field->name);
    }
    if (spot->by_key) {
        return refuse(place, "%s has no such %s", field->name, field->key ? "key" : "member");
    }
    return refuse(place, "%s has no item %zu, as its count is %zu", field->name, spot->index,
                  ref__item_count(field, spot->base));
}

/* Items */

static void *slot_by_position(const Spot *spot) {
    if (spot->field->shape == REF__LIST || spot->field->shape == REF__ARRAY) {
        return ref__field_slot_at(spot->field, spot->base, spot->index);
    }
    Ref__Items items = {0};
    for (size_t i = 0; next_item(spot->field, spot->base, &items); i++) {
        if (i == spot->index) {
            return (void *)items.item;
        }
    }
    return NULL;
}

static bool step_to_key(const Path *path, Spot *spot, const Ref__Type *type) {
    const Place *place = &path->place;
    if (path->kind == STEP_NUMBER && type->kind == REF__STRING) {
        return refuse(place, "the keys of %s are strings, which go in quotes", spot->field->name);
    }
    if (!(path->kind == STEP_KEY ? unbox_key(place, &spot->key, type, ref__text_data(&path->key))
                                 : store_whole(place, &spot->key, type, path->number))) {
        return false;
    }
    spot->slot = ref__field_slot_of(spot->field, spot->base, &spot->key);
    return true;
}

/* In a set, a number is a position and a quoted text is a member. */
static bool step_to_item(const Path *path, Spot *spot) {
    const Ref__Field *field = spot->field;
    bool has_values = field->shape == REF__SET && field->item->kind != REF__OBJECT;
    if (path->kind == STEP_NAME) {
        return refuse(&path->place, "%s is a container, so its items go in brackets", field->name);
    }
    spot->is_item = true;
    spot->by_key = field->key || (has_values && path->kind == STEP_KEY);
    if (spot->by_key) {
        return step_to_key(path, spot, field->key ? field->key : field->item);
    }
    if (path->kind == STEP_KEY || path->number.negative) {
        return refuse(&path->place, "the items of %s are numbered from 0", field->name);
    }
    spot->index = path->number.bits < SIZE_MAX ? (size_t)path->number.bits : SIZE_MAX;
    spot->slot = slot_by_position(spot);
    return true;
}

/* Fields */

static inline void enter_field(Spot *spot, const Ref__Field *field, void *base) {
    spot->field = field;
    spot->base = base;
    spot->is_item = spot->by_key = false;
    spot->slot = ref__is_container(field) ? NULL : ref__field_slot(field, base);
}

static bool refuse_step(const Path *path, const char *type, const char *part) {
    if (path->kind != STEP_NAME) {
        return refuse(&path->place, "%s is not a container", type);
    }
    return refuse(&path->place, "%s has no %s %.*s", type, part, excerpt_length(path->length),
                  path->name);
}

/* Brackets after a wrapper of a container apply to that container. */
static inline bool step_into_object(const Path *path, Spot *spot, Ref *object) {
    const RefClass *cls = object->ref__class;
    bool is_name = path->kind == STEP_NAME;
    const Ref__Field *field = is_name ? ref__field_find(cls, path->name, path->length)
                              : ref__wraps_container(cls) ? cls->fields
                                                          : NULL;
    if (!field) {
        return refuse_step(path, cls->name, cls->flags & REF__UNION ? "case" : "field");
    }
    spot->object = object;
    spot->owned = field;
    enter_field(spot, field, object);
    return is_name || step_to_item(path, spot);
}

static inline bool take_step(const Path *path, Spot *spot) {
    const Ref__Field *field = spot->field;
    if (!field) {
        return step_into_object(path, spot, spot->object);
    }
    if (!spot->is_item && ref__is_container(field)) {
        return step_to_item(path, spot);
    }
    if (!spot->slot) {
        return refuse_missing(&path->place, spot);
    }
    const Ref__Type *type = field->item;
    if (ref__is_reference(type)) {
        Ref *object = ref__load_object(spot->slot);
        if (type->kind == REF__WEAK && !weak_target(spot->slot, &object)) {
            return explain(&path->place);
        }
        return object ? step_into_object(path, spot, object)
                      : refuse(&path->place, "%s%s is NULL", spot->is_item ? "that item of " : "",
                               field->name);
    }
    const Ref__Field *member =
        type->kind == REF__STRUCT && path->kind == STEP_NAME
            ? ref__field_among(type->fields, type->count, path->name, path->length)
            : NULL;
    if (!member) {
        return refuse_step(path, type->name, "member");
    }
    enter_field(spot, member, spot->slot);
    return true;
}

/* Whatever this gives, path_end() must follow. The spot's key lasts until then. */
static bool path_follow(Path *path, Spot *spot, const Ref *object, const char *text) {
    *path = (Path){.place = {.name = text}, .next = text};
    *spot = (Spot){.object = (Ref *)object};
    if (!check_given(text, "path")) {
        return false;
    }
    if (!object) {
        return refuse(&path->place, "the object is NULL");
    }
    while (*path->next) {
        if (!read_step(path) || !take_step(path, spot)) {
            return false;
        }
    }
    return true;
}

static inline void path_end(Path *path) {
    if (ref__text_is_long(&path->key)) {
        ref__text_drop(&path->key);
    }
}
