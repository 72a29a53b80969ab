/* Bodies, collisions and the frame. */
#include "rocks.h"

#include <math.h>

static void shorten(float share, void *target) {
    Sprite *gauge = target;
    Sprite *body = sprite_cast(node_get_parent(gauge));
    node_run(gauge, tween_create(8, "size.x", body ? share * sprite_get_size(body).x : 0));
}

/* Callbacks are not saved, so a loaded body connects again. A clone calls its own gauge. */
bool body_on_load(Body *self) {
    return body_hurt_connect(self, on_hurt_create_bound(shorten, body_get_gauge(self)));
}

bool body_on_init(Body *self) {
    return node_children_append(self, body_get_gauge(self)) && body_on_load(self);
}

bool body_hit_impl(Body *self) {
    body_set_damage(self, body_get_damage(self) + 1);
    body_hurt_emit(self, 1 - (float)body_get_damage(self) / (float)body_get_health(self));
    return body_get_damage(self) >= body_get_health(self);
}

static float distance_to_disc(const Sprite *disc, Vec2 point) {
    float x = node_get_position(disc).x - point.x;
    float y = node_get_position(disc).y - point.y;
    return sqrtf(x * x + y * y) - sprite_get_size(disc).x / 2;
}

float ship_distance_impl(const Ship *self, Vec2 point) {
    return distance_to_disc(as_sprite(self), point);
}

float shot_distance_impl(const Shot *self, Vec2 point) {
    return distance_to_disc(as_sprite(self), point);
}

float ground_distance_impl(const Ground *self, Vec2 point) {
    return node_get_position(self).y - sprite_get_size(self).y / 2 - point.y;
}

int32_t game_random_impl(Game *self, int32_t low, int32_t high) {
    game_set_seed(self, game_get_seed(self) * 1664525U + 1013904223U);
    return low + (int32_t)(game_get_seed(self) >> 8) % (high - low + 1);
}

static Solid *touched_by(const Rock *rock) {
    REF_EACH(other, node_children, node_get_parent(rock)) {
        Solid *solid = solid_cast(other);
        if (solid && solid_distance(solid, node_get_position(rock)) < sprite_get_size(rock).x / 2) {
            return solid;
        }
    }
    return NULL;
}

void game_tick_impl(Game *self) {
    game_set_frame(self, game_get_frame(self) + 1);
    game_ticked_emit(self);
    node_update(game_get_stage(self));
    REF_EACH(node, node_children, game_get_stage(self)) {
        Rock *rock = rock_cast(node);
        Solid *solid = rock ? touched_by(rock) : NULL;
        if (solid) {
            game_touched_emit(self, rock, solid);
            break; /* any other collision is still there in the next frame */
        }
    }
}
