/* GObject: final types whose fields are set directly, which is much faster than properties. A
 * GPtrArray keeps a frame's objects alive. Its map is GHashTable. */
#include "contender.h"

#include <glib-object.h>

G_DECLARE_FINAL_TYPE(BenchInteger, bench_integer, BENCH, INTEGER, GObject)
G_DECLARE_FINAL_TYPE(BenchString, bench_string, BENCH, STRING, GObject)
G_DECLARE_FINAL_TYPE(BenchNode, bench_node, BENCH, NODE, GObject)

// NOLINTBEGIN(bugprone-reserved-identifier): GLib's conventions
struct _BenchInteger {
    GObject parent;
    gint64 value;
};

struct _BenchString {
    GObject parent;
    char *text;
};

struct _BenchNode {
    GObject parent;
    char *name;
    float x, y;
    GPtrArray *children; /* NULL in a leaf */
};

G_DEFINE_TYPE(BenchInteger, bench_integer, G_TYPE_OBJECT)
G_DEFINE_TYPE(BenchString, bench_string, G_TYPE_OBJECT)
G_DEFINE_TYPE(BenchNode, bench_node, G_TYPE_OBJECT)
// NOLINTEND(bugprone-reserved-identifier)

static void bench_integer_class_init(BenchIntegerClass *klass G_GNUC_UNUSED) {}

static void bench_integer_init(BenchInteger *self G_GNUC_UNUSED) {}

static BenchInteger *bench_integer_new(gint64 value) {
    BenchInteger *self = g_object_new(bench_integer_get_type(), NULL);
    self->value = value;
    return self;
}

static void bench_string_finalize(GObject *object) {
    g_free(((BenchString *)object)->text);
    ((GObjectClass *)bench_string_parent_class)->finalize(object);
}

static void bench_string_class_init(BenchStringClass *klass) {
    G_OBJECT_CLASS(klass)->finalize = bench_string_finalize;
}

static void bench_string_init(BenchString *self G_GNUC_UNUSED) {}

static BenchString *bench_string_new(const char *text) {
    BenchString *self = g_object_new(bench_string_get_type(), NULL);
    self->text = g_strdup(text);
    return self;
}

static void bench_node_finalize(GObject *object) {
    BenchNode *self = (BenchNode *)object;
    g_free(self->name);
    g_clear_pointer(&self->children, g_ptr_array_unref);
    ((GObjectClass *)bench_node_parent_class)->finalize(object);
}

static void bench_node_class_init(BenchNodeClass *klass) {
    G_OBJECT_CLASS(klass)->finalize = bench_node_finalize;
}

static void bench_node_init(BenchNode *self G_GNUC_UNUSED) {}

static GPtrArray *frame_pool(void) {
    static GPtrArray *pool;
    if (!pool) {
        pool = g_ptr_array_new_with_free_func(g_object_unref);
    }
    return pool;
}

static uint64_t integer_frame(size_t count) {
    GPtrArray *pool = frame_pool();
    uint64_t sum = 0;
    for (size_t i = 0; i < count; i++) {
        BenchInteger *integer = bench_integer_new((gint64)i);
        g_ptr_array_add(pool, integer);
        sum += (uint64_t)integer->value;
    }
    g_ptr_array_set_size(pool, 0);
    return sum;
}

static uint64_t string_frame(size_t count, const char *text, size_t probe) {
    GPtrArray *pool = frame_pool();
    uint64_t sum = 0;
    for (size_t i = 0; i < count; i++) {
        BenchString *string = bench_string_new(text);
        g_ptr_array_add(pool, string);
        sum += (uint8_t)string->text[probe];
    }
    g_ptr_array_set_size(pool, 0);
    return sum;
}

static void create_held(void *slots, size_t count) {
    BenchInteger **integers = slots;
    for (size_t i = 0; i < count; i++) {
        integers[i] = bench_integer_new((gint64)i);
    }
}

static void release_held(void *slots, size_t count) {
    BenchInteger **integers = slots;
    for (size_t i = 0; i < count; i++) {
        g_object_unref(integers[i]);
    }
}

static void retain_release_held(void *slots, size_t count) {
    BenchInteger **integers = slots;
    for (size_t i = 0; i < count; i++) {
        g_object_ref(integers[i]);
    }
    observe(slots);
    release_held(slots, count);
}

static uint64_t sum_held(void *slots, size_t count) {
    BenchInteger **integers = slots;
    uint64_t sum = 0;
    for (size_t i = 0; i < count; i++) {
        sum += (uint64_t)integers[i]->value;
    }
    return sum;
}

static void *create_node(const char *name, float x, float y) {
    BenchNode *node = g_object_new(bench_node_get_type(), NULL);
    node->name = g_strdup(name);
    node->x = x;
    node->y = y;
    return node;
}

static void adopt_node(void *parent, void *child) {
    BenchNode *node = parent;
    if (!node->children) {
        node->children = g_ptr_array_new_with_free_func(g_object_unref);
    }
    g_ptr_array_add(node->children, child);
}

static void *clone_node(void *node) {
    const BenchNode *source = node;
    BenchNode *copy = create_node(source->name, source->x, source->y);
    if (source->children) {
        copy->children = g_ptr_array_new_full(source->children->len, g_object_unref);
        for (guint i = 0; i < source->children->len; i++) {
            g_ptr_array_add(copy->children, clone_node(g_ptr_array_index(source->children, i)));
        }
    }
    return copy;
}

static NodeView view_node(void *handle) {
    const BenchNode *node = handle;
    return (NodeView){node->name, node->x, node->y, node->children ? node->children->len : 0};
}

static void *child_of(void *node, size_t index) {
    return g_ptr_array_index(((BenchNode *)node)->children, index);
}

static uint64_t run_map(const MapScript *script) {
    GHashTable *map = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    uint64_t sum = 0;
    for (size_t i = 0; i < script->count; i++) {
        g_hash_table_insert(map, g_strdup(script->puts[i].text), GSIZE_TO_POINTER(i));
    }
    for (size_t i = 0; i < script->count; i++) {
        sum += GPOINTER_TO_SIZE(g_hash_table_lookup(map, script->gets[i].text));
    }
    for (size_t i = 0; i < script->count; i++) {
        sum += (uint64_t)g_hash_table_remove(map, script->removes[i].text);
    }
    g_hash_table_unref(map);
    return sum;
}

const Contender contender = {
    .frame = {integer_frame, string_frame},
    .held = {create_held, retain_release_held, sum_held, release_held},
    .node = {create_node, adopt_node, clone_node, g_object_unref, view_node, child_of},
    .map = run_map,
};
