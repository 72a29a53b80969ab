#include "world.h"

#include <stdlib.h>
#include <string.h>

struct texture *texture_copy(struct texture *texture) {
    struct texture *copy = malloc(sizeof *copy);
    if (copy) {
        *copy = *texture;
    }
    return copy;
}

void texture_free(struct texture *texture) {
    free(texture);
}

bool sprite_on_init(Sprite *self) {
    return strcmp(bp_entity_get_name(bp_as_entity(self)), "refused") != 0;
}

bool sprite_on_clone(Sprite *copy, const Sprite *source) {
    return copy != source;
}

void sprite_on_destroy(Sprite *self) {
    (void)self;
}

void http_device_on_destroy(HTTPDevice *self) {
    (void)self;
}

double node_weight_impl(Node *self) {
    return (double)node_children_count(self);
}

double sprite_weight_impl(Sprite *self) {
    return sprite_weight_super(self) + 0.5;
}

Node *node_find_impl(Node *self, const char *name, Node *arg_default) {
    Node *first = node_children_at(self, 0);
    return first && !strcmp(bp_entity_get_name(bp_as_entity(first)), name) ? first : arg_default;
}

const char *node_paint_impl(Node *self, BpBlend blend, BpVec2 at, RefBytes data, FILE *log) {
    fprintf(log, "paint %s at %g with %zu bytes\n", ref_class_name(ref_class_of(self)), at.x,
            data.size);
    return bp_blend_name(blend);
}
