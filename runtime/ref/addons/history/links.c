/* Walks over the strong and weak links in some rows, a field or an object. */
#include "history.h"

/* What a walk over links calls for each one. Returning false ends the walk. */
typedef bool (*LinkVisitor)(Ref *target, bool is_weak, void *context);

static inline bool has_links(const Ref__Field *field) {
    return ref__is_reference(field->item) || (field->key && field->key->kind == REF__OBJECT);
}

static inline bool visit_link(const void *slot, const Ref__Type *type, LinkVisitor visit,
                              void *context) {
    Ref *target = type && ref__is_reference(type) ? ref__load_object(slot) : NULL;
    return !target || visit(target, type->kind == REF__WEAK, context);
}

REF__ALWAYS_INLINE bool each_link_in_rows_inline(Rows rows, const Ref__Field *field,
                                                 LinkVisitor visit, void *context) {
    size_t count = has_links(field) ? rows.count : 0;
    size_t size = row_size(field);
    size_t offset = row_item_offset(field);
    for (const char *row = rows.first; count; count--, row += size) {
        if (!visit_link(row, field->key, visit, context) ||
            !visit_link(row + offset, field->item, visit, context)) {
            return false;
        }
    }
    return true;
}

REF__ALWAYS_INLINE bool each_link_in_field(const Ref *object, const Ref__Field *field,
                                           LinkVisitor visit, void *context) {
    const void *storage = ref__field_address(field, object);
    if (field->shape == REF__SINGLE) {
        return visit_link(storage, field->item, visit, context);
    }
    if (field->shape == REF__LIST) {
        return !rows_in(storage).count ||
               each_link_in_rows_inline(rows_in(storage), field, visit, context);
    }
    for (Ref__Items items = {0}; ref__field_next(field, object, &items);) {
        if (!visit_link(items.key, field->key, visit, context) ||
            !visit_link(items.item, field->item, visit, context)) {
            return false;
        }
    }
    return true;
}

/* Visits what the object's recorded fields refer to. The target of a weak link may be dead. */
REF__ALWAYS_INLINE bool each_link_of_inline(const Ref *object, LinkVisitor visit, void *context) {
    for (const RefClass *level = object->ref__class; level; level = level->parent) {
        const Ref__Field *field = level->fields;
        for (uint32_t count = level->field_count - level->inherited_count; count;
             count--, field++) {
            if (has_links(field) && is_recorded_in(object->ref__class, field) &&
                !each_link_in_field(object, field, visit, context)) {
                return false;
            }
        }
    }
    return true;
}

/* Only adoption, which may walk a whole graph, is worth a copy of its own. */

static bool each_link_in_rows(Rows rows, const Ref__Field *field, LinkVisitor visit,
                              void *context) {
    return each_link_in_rows_inline(rows, field, visit, context);
}

static bool each_link_of(const Ref *object, LinkVisitor visit, void *context) {
    return each_link_of_inline(object, visit, context);
}
