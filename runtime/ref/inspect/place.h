/* Places: finding, reading, editing and naming them. Include inspect.h. */
#ifndef REF__INSPECT_PLACE_H
#define REF__INSPECT_PLACE_H

#include "value.h"

#define REF__NO_INDEX SIZE_MAX

/* It starts as a whole field, and is narrowed from there. It is stale once the field changes. */
typedef struct Ref__Place {
    Ref *object;
    const Ref__Field *field; /* the object's */
    const Ref__Field *inner; /* what describes the place: `field`, or a member of a struct in it */
    bool is_container;       /* it is all the items of `inner` */
    void *slot;              /* NULL where there is nothing yet; for a container, its storage */

    /* Which of the field's items the place is, or is inside. */
    void *item;     /* that item's slot */
    size_t index;   /* its position, or REF__NO_INDEX if it was sought by key */
    Ref__Value key; /* a map's key or a set's member, borrowed; else nothing */
    size_t cursor;  /* for ref__place_next() */
} Ref__Place;

/* Finding */

static inline Ref__Place ref__place_of(const Ref *object, const Ref__Field *field) {
    bool is_container = ref__is_container(field);
    void *slot = is_container ? ref__field_address(field, object) : ref__field_slot(field, object);
    return (Ref__Place){.object = (Ref *)object,
                        .field = field,
                        .inner = field,
                        .is_container = is_container,
                        .slot = slot,
                        .item = is_container ? NULL : slot,
                        .key = {.kind = REF__NOTHING}};
}

/* Whether the place is an item of a container field, or is inside one. */
static inline bool ref__place_is_in_item(const Ref__Place *place) {
    return ref__is_container(place->field) &&
           !(place->is_container && place->inner == place->field);
}

/* The next two narrow a container to one item, and return whether that item exists. */
bool ref__place_to_index(Ref__Place *place, size_t index);
bool ref__place_to_key(Ref__Place *place, const Ref__Value *fitted_key);

/* Narrows a struct that exists to one of its members. */
static inline void ref__place_to_member(Ref__Place *place, const Ref__Field *member) {
    place->inner = member;
    place->is_container = member->shape == REF__ARRAY;
    place->slot = ref__field_address(member, place->slot);
}

/*
 * Moves from what ref__place_of() returned to the field's first item, or from an item to the next.
 * Returns false at the end. A single field has one item, or none if it is an absent value.
 */
bool ref__place_next(Ref__Place *place);

/* For a place that is no container. */
static inline Ref__Value ref__place_get(const Ref__Place *place) {
    return ref__value_load(place->slot, place->inner->item);
}

/* Editing. The caller fits values first, and decides whether a readonly field may change. */

typedef enum Ref__Edit {
    /*
     * Stores the value, switching a union's case or adding a map's key or a set's member if need
     * be. The index after the last appends. Nothing clears an optional. A whole array takes a value
     * whose `data` is all its items; other containers are replaced by staging.
     */
    REF__EDIT_SET,
    REF__EDIT_INSERT, /* into a list, before the place */
    REF__EDIT_REMOVE  /* removes an item, or empties a container or an optional; takes no value */
} Ref__Edit;

/* A failure sets the last error and changes nothing. */
bool ref__place_edit(const Ref__Place *place, Ref__Edit edit, const Ref__Value *value);

/* New items for a list, a set, a map or a signal. It starts as `{.field = field}`. */
typedef struct Ref__Staged {
    const Ref__Field *field;
    Ref__List list;
    Ref__Table *table;
} Ref__Staged;

/* Whether it already has a map's key or a set's member. */
bool ref__staged_has(const Ref__Staged *staged, const Ref__Value *key);

/* `key` is only for a map. */
bool ref__staged_add(Ref__Staged *staged, const Ref__Value *key, const Ref__Value *value);

/* Gives the object's field these items in one step, or not at all. Either way it then discards. */
bool ref__staged_commit(Ref__Staged *staged, Ref *object);
void ref__staged_discard(Ref__Staged *staged);

/* Paths, such as `children[2].position.x` or `scores["a b"]`. Each of these adds to one. */

/* The steps from the place's object. The one field of a wrapped container is not named. */
void ref__format_place(Ref__Buffer *path, const Ref__Place *place);

void ref__format_name(Ref__Buffer *path, const char *name);
void ref__format_index(Ref__Buffer *path, size_t index);

/* A number that `is_member` of a set is quoted, since a bare one is a position there. */
void ref__format_key(Ref__Buffer *path, const Ref__Value *key, bool is_member);

#endif
