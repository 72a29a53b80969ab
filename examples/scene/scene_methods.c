/* The methods that scene.yaml declares. */
#include "scene_tree.h"

#include <stdio.h>

void node_update_impl(Node *self, float dt) {
    Vec2 position = node_get_position(self);
    Vec2 velocity = node_get_velocity(self);
    node_set_position(self, (Vec2){position.x + velocity.x * dt, position.y + velocity.y * dt});
}

/* A plain node only groups others. */
void node_draw_impl(Node *self, Vec2 at) {
    (void)self;
    (void)at;
}

void sprite_update_impl(Sprite *self, float dt) {
    sprite_update_super(self, dt);
    if (sprite_has_lifetime(self)) {
        sprite_set_lifetime(self, sprite_get_lifetime(self) - dt);
        if (sprite_get_lifetime(self) <= 0) {
            node_remove_from_parent(as_node(self));
        }
    }
}

void sprite_draw_impl(Sprite *self, Vec2 at) {
    printf("  %s (%s) at %g, %g\n", node_get_name(as_node(self)),
           image_get_file(sprite_get_image(self)), at.x, at.y);
}
