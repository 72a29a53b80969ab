/* The hooks and methods of world.yaml. Most call back into the script, if it has asked them to. */
#include "world_code.h"

#include "ref_values.h"

#include <string.h>

Node *living_nodes[100000];
long living_count;
long damage_taken;

static void count_damage(int32_t damage, void *context) {
    (void)context;
    damage_taken += damage;
}

OnHit *damage_counter_create(void) {
    return on_hit_create(count_damage, NULL, NULL);
}

bool node_on_init(Node *self) {
    if (strcmp(node_get_name(self), "refused") == 0) {
        return false;
    }
    living_nodes[living_count++] = self;
    ref_string_create("something for the pool, which must not pile up");
    return true;
}

bool node_on_clone(Node *self, const Node *original) {
    (void)original;
    living_nodes[living_count++] = self;
    on_hit_call(node_get_on_copy(self), 0);
    return true;
}

void node_on_destroy(Node *self) {
    long index = --living_count;
    while (living_nodes[index] != self) {
        index--;
    }
    living_nodes[index] = living_nodes[living_count];
    on_hit_call(node_get_on_death(self), -1);
}

int32_t node_grow_impl(Node *self, int32_t by) {
    node_hit_emit(self, by);
    return by / 2;
}

int32_t rock_grow_impl(Rock *self, int32_t by) {
    (void)self;
    return by / 4;
}

float rock_radius_impl(const Rock *self) {
    return rock_get_weight(self) > 10 ? 2 : 1;
}

const char *node_greet_impl(Node *self, const char *word, Op op) {
    RefString *text =
        ref_string_create_format("%.20s %s %.20s", word, op_name(op), node_get_name(self));
    return text ? ref_string_get_value(text) : NULL;
}

Vec2 node_moved_impl(const Node *self, Vec2 by) {
    Vec2 position = node_get_position(self);
    return (Vec2){position.x + by.x, position.y + by.y};
}

Node *node_spawn_impl(Node *self, const char *name) {
    Node *child = node_create(name);
    return child && node_set_parent(child, self) ? child : NULL;
}

Node *node_pick_impl(Node *self, Node *other) {
    return other ? other : node_get_next(self);
}

RefBytes node_echo_impl(Node *self, RefBytes data) {
    (void)self;
    return data;
}

void node_strike_impl(Node *self, OnHit *with, int32_t damage) {
    on_hit_call(with, damage);
    node_met_emit(self, self, node_get_name(self), node_get_position(self));
}

const char *node_consult_impl(Node *self) {
    Node *made = maker_call(node_get_maker(self));
    node_set_position(self, placer_call(node_get_placer(self), SIDE_LEFT | SIDE_TOP));
    return namer_call(node_get_namer(self), made);
}

const char *node_label_impl(Node *self, const char *text) {
    return text ? text : node_get_note(self);
}
