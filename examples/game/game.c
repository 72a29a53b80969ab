/* Bodies, collisions and the frame. */
#include "node.h"
#include "rocks.h"

static void shorten(float share, void *target) {
    Sprite *gauge = target;
    Sprite *body = sprite_cast(node_get_parent(gauge));
    node_run(gauge, tween_create(8, "size.x", body ? share * sprite_get_size(body).x : 0));
}

/* Callbacks are not saved, so a loaded body connects again. A clone need not: its own gauge hears.
 */
bool body_on_load(Body *self) {
    return body_hurt_connect(self, on_hurt_create_bound(shorten, body_get_gauge(self)));
}

bool body_on_init(Body *self) {
    return node_add(self, body_get_gauge(self)) && body_on_load(self);
}

bool body_hit_impl(Body *self) {
    body_set_damage(self, body_get_damage(self) + 1);
    body_hurt_emit(self, 1 - (float)body_get_damage(self) / (float)body_get_health(self));
    return body_get_damage(self) >= body_get_health(self);
}

static float distance_to_disc(const Sprite *disc, Vec2 point) {
    float x = node_get_position(disc).x - point.x;
    float y = node_get_position(disc).y - point.y;
    return SDL_sqrtf(x * x + y * y) - sprite_get_size(disc).x / 2;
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

static void collide(Game *game, Rock *rock, const Nodes *others) {
    REF_EACH(other, nodes, others) {
        Solid *solid = solid_cast(other);
        if (solid && node_get_parent(rock) && node_get_parent(other) &&
            solid_distance(solid, node_get_position(rock)) < sprite_get_size(rock).x / 2) {
            game_touched_emit(game, rock, solid);
        }
    }
}

void game_tick_impl(Game *self) {
    game_set_frame(self, game_get_frame(self) + 1);
    game_ticked_emit(self);
    node_update(game_get_stage(self));
    Nodes *actors = node_list_children(game_get_stage(self));
    REF_EACH(actor, nodes, actors) {
        if (rock_cast(actor)) {
            collide(self, rock_cast(actor), actors);
        }
    }
}
