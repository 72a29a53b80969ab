/* Jansson's values. An array keeps a frame's objects alive; a node and a map are JSON objects. The
 * _nocheck calls skip the UTF-8 check, which no other contender makes. */
#include "contender.h"

#include <jansson.h>

static json_t *frame_pool(void) {
    static json_t *pool;
    if (!pool) {
        pool = json_array();
    }
    return pool;
}

static uint64_t integer_frame(size_t count) {
    json_t *pool = frame_pool();
    uint64_t sum = 0;
    for (size_t i = 0; i < count; i++) {
        json_t *integer = json_integer((json_int_t)i);
        json_array_append_new(pool, integer);
        sum += (uint64_t)json_integer_value(integer);
    }
    json_array_clear(pool);
    return sum;
}

static uint64_t string_frame(size_t count, const char *text, size_t probe) {
    json_t *pool = frame_pool();
    uint64_t sum = 0;
    for (size_t i = 0; i < count; i++) {
        json_t *string = json_string_nocheck(text);
        json_array_append_new(pool, string);
        sum += (uint8_t)json_string_value(string)[probe];
    }
    json_array_clear(pool);
    return sum;
}

static void create_held(void *slots, size_t count) {
    json_t **integers = slots;
    for (size_t i = 0; i < count; i++) {
        integers[i] = json_integer((json_int_t)i);
    }
}

static void release_held(void *slots, size_t count) {
    json_t **integers = slots;
    for (size_t i = 0; i < count; i++) {
        json_decref(integers[i]);
    }
}

static void retain_release_held(void *slots, size_t count) {
    json_t **integers = slots;
    for (size_t i = 0; i < count; i++) {
        json_incref(integers[i]);
    }
    observe(slots);
    release_held(slots, count);
}

static uint64_t sum_held(void *slots, size_t count) {
    json_t **integers = slots;
    uint64_t sum = 0;
    for (size_t i = 0; i < count; i++) {
        sum += (uint64_t)json_integer_value(integers[i]);
    }
    return sum;
}

static void *create_node(const char *name, float x, float y) {
    return json_pack("{s:s, s:f, s:f}", "name", name, "x", (double)x, "y", (double)y);
}

/* A leaf has no "children". */
static void adopt_node(void *parent, void *child) {
    if (!json_object_get(parent, "children")) {
        json_object_set_new(parent, "children", json_array());
    }
    json_array_append_new(json_object_get(parent, "children"), child);
}

static void *clone_node(void *node) {
    return json_deep_copy(node);
}

static void release_value(void *value) {
    json_decref(value);
}

static double number_at(const json_t *object, const char *key) {
    return json_number_value(json_object_get(object, key));
}

static NodeView view_node(void *node) {
    return (NodeView){
        .name = json_string_value(json_object_get(node, "name")),
        .x = (float)number_at(node, "x"),
        .y = (float)number_at(node, "y"),
        .child_count = json_array_size(json_object_get(node, "children")),
    };
}

static void *child_of(void *node, size_t index) {
    return json_array_get(json_object_get(node, "children"), index);
}

static uint64_t run_map(const MapScript *script) {
    json_t *map = json_object();
    uint64_t sum = 0;
    for (size_t i = 0; i < script->count; i++) {
        json_object_set_new_nocheck(map, script->puts[i].text, json_integer((json_int_t)i));
    }
    for (size_t i = 0; i < script->count; i++) {
        sum += (uint64_t)json_integer_value(json_object_get(map, script->gets[i].text));
    }
    for (size_t i = 0; i < script->count; i++) {
        sum += json_object_del(map, script->removes[i].text) == 0;
    }
    json_decref(map);
    return sum;
}

const Contender contender = {
    .frame = {integer_frame, string_frame},
    .held = {create_held, retain_release_held, sum_held, release_held},
    .node = {create_node, adopt_node, clone_node, release_value, view_node, child_of},
    .map = run_map,
};
