/* A setter that notifies one handler, in the quickest way that GObject has: by its GParamSpec. */
#include "../daily/tasks.h"

#include <glib-object.h>

typedef struct {
    GObject parent;
    float x;
} Node;

static GParamSpec *x_property;
static Node **nodes;
static size_t heard;

static void get_property(GObject *object, guint id, GValue *value, GParamSpec *property) {
    (void)id;
    (void)property;
    g_value_set_float(value, ((Node *)object)->x);
}

static void set_up_class(gpointer cls, gpointer data) {
    (void)data;
    G_OBJECT_CLASS(cls)->get_property = get_property;
    x_property = g_param_spec_float("x", NULL, NULL, 0, G_MAXFLOAT, 0,
                                    G_PARAM_READABLE | G_PARAM_STATIC_STRINGS);
    g_object_class_install_property(cls, 1, x_property);
}

static void hear(GObject *object, GParamSpec *property, gpointer total) {
    (void)object;
    (void)property;
    ++*(size_t *)total;
}

static void set_up_nodes(size_t size) {
    GType type = g_type_register_static_simple(G_TYPE_OBJECT, "Node", sizeof(GObjectClass),
                                               set_up_class, sizeof(Node), NULL, 0);
    nodes = g_new(Node *, size);
    for (size_t i = 0; i < size; i++) {
        nodes[i] = g_object_new(type, NULL);
        g_signal_connect(nodes[i], "notify", G_CALLBACK(hear), &heard);
    }
}

static size_t set_and_notify(size_t size) {
    heard = 0;
    for (size_t i = 0; i < size; i++) {
        nodes[i]->x++;
        g_object_notify_by_pspec(&nodes[i]->parent, x_property);
    }
    return heard;
}

const Task tasks[] = {{"notify", set_up_nodes, set_and_notify}, {0}};
