/* refgen: the code generated from schema/objects.yaml, used through its public functions. */
#include "contender.h"

#include "objects.h"

static uint64_t integer_frame(size_t count) {
    uint64_t sum = 0;
    for (size_t i = 0; i < count; i++) {
        sum += (uint64_t)integer_get_value(integer_create((int64_t)i));
    }
    ref_pool_clear(ref_pool_current());
    return sum;
}

static uint64_t string_frame(size_t count, const char *text, size_t probe) {
    uint64_t sum = 0;
    for (size_t i = 0; i < count; i++) {
        sum += (uint8_t)string_get_value(string_create(text))[probe];
    }
    ref_pool_clear(ref_pool_current());
    return sum;
}

static void create_held(void *slots, size_t count) {
    Integer **integers = slots;
    for (size_t i = 0; i < count; i++) {
        integers[i] = integer_new((int64_t)i);
    }
}

static void release_held(void *slots, size_t count) {
    Integer **integers = slots;
    for (size_t i = 0; i < count; i++) {
        ref_release(integers[i]);
    }
}

static void retain_release_held(void *slots, size_t count) {
    Integer **integers = slots;
    for (size_t i = 0; i < count; i++) {
        ref_retain(integers[i]);
    }
    observe(slots);
    release_held(slots, count);
}

static uint64_t sum_held(void *slots, size_t count) {
    Integer **integers = slots;
    uint64_t sum = 0;
    for (size_t i = 0; i < count; i++) {
        sum += (uint64_t)integer_get_value(integers[i]);
    }
    return sum;
}

static void *create_node(const char *name, float x, float y) {
    return node_new(name, x, y);
}

static void release_node(void *node) {
    ref_release((Node *)node);
}

static void adopt_node(void *parent, void *child) {
    node_children_append(parent, child);
    release_node(child);
}

static void *clone_node(void *node) {
    return node_new_clone(node);
}

static NodeView view_node(void *node) {
    return (NodeView){
        .name = node_get_name(node),
        .x = node_get_x(node),
        .y = node_get_y(node),
        .child_count = node_children_count(node),
    };
}

static void *child_of(void *node, size_t index) {
    return node_children_at(node, index);
}

static uint64_t run_map(const MapScript *script) {
    Table *map = table_new();
    uint64_t sum = 0;
    for (size_t i = 0; i < script->count; i++) {
        table_put(map, script->puts[i].text, (int64_t)i);
    }
    for (size_t i = 0; i < script->count; i++) {
        sum += (uint64_t)table_get(map, script->gets[i].text);
    }
    for (size_t i = 0; i < script->count; i++) {
        sum += table_remove(map, script->removes[i].text);
    }
    ref_release(map);
    return sum;
}

const Contender contender = {
    .frame = {integer_frame, string_frame},
    .held = {create_held, retain_release_held, sum_held, release_held},
    .node = {create_node, adopt_node, clone_node, release_node, view_node, child_of},
    .map = run_map,
};
