/* The emit task with a GObject signal, which has a marshaller made for its signature. */
#include "tasks.h"

#include <glib-object.h>

static GObject *sender;
static guint hit;
static size_t heard;

static void hear(GObject *object, gint damage, gpointer total) {
    (void)object;
    *(size_t *)total += (size_t)damage;
}

static void set_up_listeners(size_t size) {
    (void)size;
    GType type = g_type_register_static_simple(G_TYPE_OBJECT, "Holder", sizeof(GObjectClass), NULL,
                                               sizeof(GObject), NULL, 0);
    hit = g_signal_new("hit", type, G_SIGNAL_RUN_LAST, 0, NULL, NULL, g_cclosure_marshal_VOID__INT,
                       G_TYPE_NONE, 1, G_TYPE_INT);
    sender = g_object_new(type, NULL);
    for (size_t i = 0; i < LISTENERS; i++) {
        g_signal_connect(sender, "hit", G_CALLBACK(hear), &heard);
    }
}

static size_t emit_hits(size_t size) {
    heard = 0;
    for (size_t i = 0; i < size / LISTENERS; i++) {
        g_signal_emit(sender, hit, 0, 1);
    }
    return heard;
}

const Task tasks[] = {{"emit", set_up_listeners, emit_hits}, {0}};
