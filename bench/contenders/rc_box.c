/* GLib's g_rc_box: plain structs behind a count that is not atomic. A GPtrArray keeps a frame's
 * objects alive. */
#include "contender.h"

#include <glib.h>
#include <string.h>

typedef struct {
    char *name;
    float x, y;
    GPtrArray *children; /* NULL in a leaf */
} Node;

static gint64 *integer_new(gint64 value) {
    gint64 *integer = g_rc_box_new(gint64);
    *integer = value;
    return integer;
}

static GPtrArray *frame_pool(void) {
    static GPtrArray *pool;
    if (!pool) {
        pool = g_ptr_array_new_with_free_func(g_rc_box_release);
    }
    return pool;
}

static uint64_t integer_frame(size_t count) {
    GPtrArray *pool = frame_pool();
    uint64_t sum = 0;
    for (size_t i = 0; i < count; i++) {
        gint64 *integer = integer_new((gint64)i);
        g_ptr_array_add(pool, integer);
        sum += (uint64_t)*integer;
    }
    g_ptr_array_set_size(pool, 0);
    return sum;
}

static uint64_t string_frame(size_t count, const char *text, size_t probe) {
    GPtrArray *pool = frame_pool();
    uint64_t sum = 0;
    for (size_t i = 0; i < count; i++) {
        char *string = g_rc_box_dup(strlen(text) + 1, (char *)text);
        g_ptr_array_add(pool, string);
        sum += (uint8_t)string[probe];
    }
    g_ptr_array_set_size(pool, 0);
    return sum;
}

static void create_held(void *slots, size_t count) {
    gint64 **integers = slots;
    for (size_t i = 0; i < count; i++) {
        integers[i] = integer_new((gint64)i);
    }
}

static void release_held(void *slots, size_t count) {
    gint64 **integers = slots;
    for (size_t i = 0; i < count; i++) {
        g_rc_box_release(integers[i]);
    }
}

static void retain_release_held(void *slots, size_t count) {
    gint64 **integers = slots;
    for (size_t i = 0; i < count; i++) {
        (void)g_rc_box_acquire(integers[i]);
    }
    observe(slots);
    release_held(slots, count);
}

static uint64_t sum_held(void *slots, size_t count) {
    gint64 **integers = slots;
    uint64_t sum = 0;
    for (size_t i = 0; i < count; i++) {
        sum += (uint64_t)*integers[i];
    }
    return sum;
}

static void *create_node(const char *name, float x, float y) {
    Node *node = g_rc_box_new(Node);
    *node = (Node){.name = g_strdup(name), .x = x, .y = y};
    return node;
}

static void clear_node(void *handle) {
    Node *node = handle;
    g_free(node->name);
    g_clear_pointer(&node->children, g_ptr_array_unref);
}

static void release_node(void *node) {
    g_rc_box_release_full(node, clear_node);
}

static void adopt_node(void *parent, void *child) {
    Node *node = parent;
    if (!node->children) {
        node->children = g_ptr_array_new_with_free_func(release_node);
    }
    g_ptr_array_add(node->children, child);
}

static void *clone_node(void *node) {
    const Node *source = node;
    Node *copy = create_node(source->name, source->x, source->y);
    if (source->children) {
        copy->children = g_ptr_array_new_full(source->children->len, release_node);
        for (guint i = 0; i < source->children->len; i++) {
            g_ptr_array_add(copy->children, clone_node(g_ptr_array_index(source->children, i)));
        }
    }
    return copy;
}

static NodeView view_node(void *handle) {
    const Node *node = handle;
    return (NodeView){node->name, node->x, node->y, node->children ? node->children->len : 0};
}

static void *child_of(void *node, size_t index) {
    return g_ptr_array_index(((Node *)node)->children, index);
}

const Contender contender = {
    .frame = {integer_frame, string_frame},
    .held = {create_held, retain_release_held, sum_held, release_held},
    .node = {create_node, adopt_node, clone_node, release_node, view_node, child_of},
};
