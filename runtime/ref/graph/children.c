/* Walks over the objects that one object holds. */
#include "graph.h"

/* Returns the next child or, if `weak_too`, living weak target. Returns NULL at the end. */
INTERNAL Ref *children_next(Children *children, bool weak_too) {
    const RefClass *cls = children->object->ref__class;
    Ref__Items *items = &children->items;
    for (; children->field < cls->field_count; children->field++, items->position = 0) {
        const Ref__Field *field = ref__field_at(cls, children->field);
        bool is_weak = field->item->kind == REF__WEAK;
        bool has_items = is_weak ? weak_too : field->item->kind == REF__OBJECT;
        bool has_keys = field_has_object_keys(field);
        while (has_items || has_keys) {
            size_t position = items->position;
            if (!ref__field_next(field, children->object, items)) {
                break;
            }
            /* The position moves past an entry once both its key and its item are done. */
            children->is_at_key = has_keys && !children->is_at_key;
            if (children->is_at_key) {
                items->position = position;
                return ref__load_object(items->key);
            }
            Ref *child = NULL;
            if (has_items) {
                child = is_weak ? weak_peek(items->item) : ref__load_object(items->item);
            }
            if (child) {
                return child;
            }
        }
        children->is_at_key = false;
    }
    return NULL;
}

/* In both of these `visit` may change the object, so each turn reads the field again. */

OUT_OF_LINE static void visit_by_fields(Ref *object, void (*visit)(Ref *, void *), void *context) {
    check_not_destroyed(object, "ref_each_child");
    Children children = {.object = object};
    for (Ref *child; (child = children_next(&children, false));) {
        visit(child, context);
    }
}

/* A place is an entry in the class's `children`: an offset, plus one if a list is there. */
static inline const Ref__List *list_at_place(const Ref *object, uint32_t place) {
    return (const Ref__List *)(const void *)((const char *)object + place - 1);
}

OUT_OF_LINE static void visit_by_places(Ref *object, void (*visit)(Ref *, void *), void *context,
                                        const uint32_t *place) {
    for (Ref *child; *place; place++) {
        if (*place % 2 == 0) {
            if ((child = ref__load_object((char *)object + *place))) {
                visit(child, context);
            }
            continue;
        }
        const Ref__List *list = list_at_place(object, *place);
        for (size_t i = 0; i < list->count; i++) {
            child = ref__load_object(list_slot(list, i, sizeof(Ref *)));
            if (REF__LIKELY(child)) {
                memory_fetch_ahead(child);
                visit(child, context);
            }
        }
    }
}

/* Most objects are leaves, and for those this makes no call and saves no register. */
void ref__each_child(Ref *object, void (*visit)(Ref *, void *), void *context) {
    if (!REF__LIKELY(object)) {
        return;
    }
    const uint32_t *place = object->ref__class->children;
    if (!REF__LIKELY(place)) { /* as in the class of destroyed objects */
        visit_by_fields(object, visit, context);
        return;
    }
    do {
        if (REF__LIKELY(*place % 2) ? list_at_place(object, *place)->count != 0
                                    : ref__load_object((char *)object + *place) != NULL) {
            visit_by_places(object, visit, context, place);
            return;
        }
    } while (!REF__LIKELY(!*++place));
}
