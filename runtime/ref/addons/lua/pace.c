/*
 * Keeps the collector in step with what handles hold. Lua paces it by its own allocations, and
 * takes whatever waits for a finalizer for live, so left alone it falls ever further behind.
 */

#define HANDLE_WEIGHT 256 /* more than Lua has seen of it, since it outlives a collection */
#define DEBT_TO_PAY 4096
#define DEEPEST_WEIGHED 64

/* Collects. A collector that has been stopped stays so. */
static void pace_pay(lua_State *L, Bridge *bridge) {
    size_t kilobytes = bridge->debt / 1024;
    if (bridge->debt >= DEBT_TO_PAY) {
        bridge->debt = 0;
        if (lua_gc(L, LUA_GCISRUNNING) == 1) {
            lua_gc(L, LUA_GCSTEP, kilobytes < INT_MAX / 1024 ? (int)kilobytes : INT_MAX / 1024);
        }
    }
}

/* For an item that a script is storing. */
static inline void pace_store(Bridge *bridge, const Ref__Type *type, const void *value) {
    bridge->debt += type->size + (ref__is_text(type) ? ((const Ref__Value *)value)->text.size : 0);
}

/* What an object keeps in the state outlives a collection too, and may be all that is new there. */
static void pace_anchor(lua_State *L, Bridge *bridge) {
    int kilobytes = lua_gc(L, LUA_GCCOUNT);
    if (kilobytes > bridge->heap_kilobytes && bridge->heap_kilobytes > 0) {
        bridge->debt += (size_t)(kilobytes - bridge->heap_kilobytes) * 1024;
    }
    bridge->heap_kilobytes = kilobytes;
}

/* About how many bytes would be freed with the object. */
static size_t weight_of(const Ref *object, int depth) {
    const RefClass *cls = object->ref__class;
    size_t weight = cls->size;
    for (size_t i = 0; cls->flags & REF__OWNS && i < cls->field_count; i++) {
        const Ref__Field *field = ref__field_at(cls, i);
        const Ref__Type *type = field->item;
        size_t count = ref__field_count(field, object);
        weight += field->shape == REF__SINGLE ? 0 : count * type->size;
        bool leads_on = count && (ref__is_text(type) || type->kind == REF__OBJECT);
        for (Ref__Items items = {0}; leads_on && ref__field_next(field, object, &items);) {
            const Ref *child = type->kind == REF__OBJECT ? ref__load_object(items.item) : NULL;
            if (ref__is_text(type)) {
                weight += ref__text_length(items.item);
            } else if (depth < DEEPEST_WEIGHED && ref__count(child) == 1) {
                weight += weight_of(child, depth + 1);
            }
        }
    }
    return weight;
}

/* For the handle of a result, or NULL. If it alone holds the object, that is new. Collects. */
static void pace_result(lua_State *L, Handle *handle) {
    if (handle && !handle->weighed && ref__count(handle->object) == 1) {
        handle->weighed = true;
        handle->bridge->debt += weight_of(handle->object, 0);
        pace_pay(L, handle->bridge);
    }
}
