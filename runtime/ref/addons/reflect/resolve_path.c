/* Following a path to its place. The place has no `field` while it is the object itself. */
#include "reflect.h"

static bool resolve_refuse_missing(const ReflectTrail *trail, const Ref__Place *place) {
    const Ref__Field *field = place->inner;
    if (field->shape == REF__CASE) {
        const RefClass *cls = place->object->ref__class;
        return trail_refuse(trail, "the %s has the case %s, not %s", cls->name,
                            cls->fields[ref__union_case(place->object)].name, field->name);
    }
    if (!ref__is_container(field)) {
        return trail_refuse(trail, "%s is absent", field->name);
    }
    if (field == place->field && place->index == REF__NO_INDEX) {
        return trail_refuse(trail, "%s has no such %s", field->name, field->key ? "key" : "member");
    }
    return trail_refuse(trail, "%s has no such item, as its count is %" PRIu32, field->name,
                        (uint32_t)ref__item_count(field, place->object));
}

static bool resolve_key(const PathReader *path, Ref__Place *place) {
    const Ref__Field *field = place->field;
    if (path->kind == PATH_NUMBER && ref__key_type(field)->kind == REF__STRING) {
        return trail_refuse(&path->trail, "the keys of %s are strings, which go in quotes",
                            field->name);
    }
    Ref__Value key =
        path->kind == PATH_KEY ? ref__value_load(&path->key, &ref__string_type) : path->number;
    if (!unbox_fit_key(&path->trail, field, &key)) {
        return false;
    }
    ref__place_to_key(place, &key);
    return true;
}

/* In a set, a number is a position and a quoted text is a member. An object has only a position. */
static bool resolve_item(const PathReader *path, Ref__Place *place) {
    const Ref__Field *field = place->inner;
    bool has_named_members = field->shape == REF__SET && field->item->kind != REF__OBJECT;
    if (path->kind == PATH_NAME) {
        return trail_refuse(&path->trail, "%s is a container, so its items go in brackets",
                            field->name);
    }
    if (ref__has_named_keys(field) || (has_named_members && path->kind == PATH_KEY)) {
        return resolve_key(path, place);
    }
    if (path->kind == PATH_KEY || path->number.kind == REF__SIGNED) {
        return trail_refuse(&path->trail, "the items of %s are numbered from 0", field->name);
    }
    uint64_t index = path->number.integer;
    ref__place_to_index(place, index < REF__NO_INDEX ? (size_t)index : REF__NO_INDEX - 1);
    return true;
}

static bool resolve_refuse_step(const PathReader *path, const char *type, const char *part) {
    if (path->kind != PATH_NAME) {
        return trail_refuse(&path->trail, "%s is not a container", type);
    }
    int length = (int)(path->length < TRAIL_EXCERPT ? path->length : TRAIL_EXCERPT);
    return trail_refuse(&path->trail, "%s has no %s %.*s", type, part, length, path->name);
}

/* Brackets after a wrapper of a container apply to that container. */
static inline bool resolve_field(const PathReader *path, Ref__Place *place, const Ref *object) {
    const RefClass *cls = object->ref__class;
    bool is_name = path->kind == PATH_NAME;
    const Ref__Field *field = is_name ? ref__field_find(cls, path->name, path->length)
                              : ref__wraps_container(cls) ? cls->fields
                                                          : NULL;
    if (!field) {
        return resolve_refuse_step(path, cls->name, cls->flags & REF__UNION ? "case" : "field");
    }
    *place = ref__place_of(object, field);
    return is_name || resolve_item(path, place);
}

static inline bool resolve_step(const PathReader *path, Ref__Place *place) {
    if (!place->field) {
        return resolve_field(path, place, place->object);
    }
    if (place->is_container) {
        return resolve_item(path, place);
    }
    if (!place->slot) {
        return resolve_refuse_missing(&path->trail, place);
    }
    const Ref__Field *field = place->inner;
    const Ref__Type *type = field->item;
    if (ref__is_reference(type)) {
        Ref__Value value = ref__place_get(place);
        if (ref__value_was_lost(&value, place->slot)) {
            return trail_explain(&path->trail);
        }
        return value.object
                   ? resolve_field(path, place, value.object)
                   : trail_refuse(&path->trail, "%s%s is NULL",
                                  ref__is_container(field) ? "that item of " : "", field->name);
    }
    const Ref__Field *member =
        type->kind == REF__STRUCT && path->kind == PATH_NAME
            ? ref__field_among(type->fields, type->count, path->name, path->length)
            : NULL;
    if (!member) {
        return resolve_refuse_step(path, type->name, "member");
    }
    ref__place_to_member(place, member);
    return true;
}

/* Whatever this returns, resolve_end() must follow. The place's key lasts until then. */
static bool resolve_path(PathReader *path, Ref__Place *place, const Ref *object, const char *text) {
    *path = (PathReader){.trail = {.name = text}, .next = text};
    *place = (Ref__Place){.object = (Ref *)object};
    if (!reflect_is_given(text, "path")) {
        return false;
    }
    if (!object) {
        return trail_refuse(&path->trail, "the object is NULL");
    }
    while (*path->next) {
        if (!path_read_step(path) || !resolve_step(path, place)) {
            return false;
        }
    }
    return true;
}

static inline void resolve_end(PathReader *path) {
    if (ref__text_is_long(&path->key)) {
        ref__text_drop(&path->key);
    }
}
