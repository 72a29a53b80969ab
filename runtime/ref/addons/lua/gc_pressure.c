/*
 * Keeps the collector in step with what handles hold. Lua paces it by its own allocations, and
 * takes whatever waits for a finalizer for live, so left alone it falls ever further behind.
 */
#include "bridge.h"

#define DEBT_TO_PAY 4096
#define DEEPEST_WEIGHED 64

/* Runs a step of Lua's collector, which may run finalizers. A collector that is stopped stays so.
 */
static void pressure_apply(lua_State *L, Bridge *bridge) {
    size_t bytes = bridge->debt < INT_MAX ? bridge->debt : INT_MAX;
    if (bytes < DEBT_TO_PAY) {
        return;
    }
    bridge->debt = 0;
    if (lua_gc(L, LUA_GCISRUNNING) == 1) {
#if LUA_VERSION_NUM >= 505
        lua_gc(L, LUA_GCSTEP, bytes);
#else
        lua_gc(L, LUA_GCSTEP, (int)(bytes / 1024));
#endif
    }
}

/* Counts a value that a script is storing. */
static inline void pressure_add_value(Bridge *bridge, const Ref__Value *value) {
    bool is_text = value->kind == REF__STRING || value->kind == REF__BYTES;
    bridge->debt += (value->type ? value->type->size : 0) + (is_text ? value->text.size : 0);
}

/*
 * In generational mode, cycles grow old before a probe finds them, and then wait for ever rarer
 * major collections. So if the heap has quadrupled, this runs the five that are sure to free them.
 */
static void pressure_limit_growth(lua_State *L, Bridge *bridge, int kilobytes) {
    if (kilobytes < bridge->least_kilobytes || !bridge->least_kilobytes) {
        bridge->least_kilobytes = kilobytes;
    }
    if (kilobytes / 4 > bridge->least_kilobytes + 64 && lua_gc(L, LUA_GCISRUNNING) == 1) {
        bridge->collections_to_wait = 0;
        for (int i = 0; i < 5; i++) {
            lua_gc(L, LUA_GCCOLLECT);
        }
        bridge->least_kilobytes = bridge->heap_kilobytes = lua_gc(L, LUA_GCCOUNT);
    }
}

/*
 * An attachment outlives a collection too, and may be all that is new in Lua's heap. One that only
 * a probe can free outlives several. Collects.
 */
static void pressure_add_attachment(lua_State *L, Bridge *bridge) {
    size_t collections = bridge->last_probe_released ? 5 : 1;
    int kilobytes = lua_gc(L, LUA_GCCOUNT);
    if (kilobytes > bridge->heap_kilobytes && bridge->heap_kilobytes > 0) {
        bridge->debt += (size_t)(kilobytes - bridge->heap_kilobytes) * 1024 * collections;
    }
    bridge->heap_kilobytes = kilobytes;
    if (kilobytes > 0) {
        pressure_limit_growth(L, bridge, kilobytes);
    }
}

/* Returns about how many bytes would be freed with the object. */
static size_t pressure_of(const Ref *object, int depth) {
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
                weight += pressure_of(child, depth + 1);
            }
        }
    }
    return weight;
}

/* Counts a result's object if it is new, so that only its handle holds it. Collects. */
static void pressure_add_result(lua_State *L, Handle *handle) {
    if (handle && !handle->is_weighed && ref__count(handle->object) == 1) {
        handle->is_weighed = true;
        handle->bridge->debt += pressure_of(handle->object, 0);
        pressure_apply(L, handle->bridge);
    }
}
