/* The hooks and methods of things.yaml. */
#include "ref_values.h"
#include "things.h"

#include <string.h>

bool thing_on_init(Thing *self) {
    return strcmp(thing_get_name(self), "refused") != 0 && !thing_tags_has(self, "refused");
}

int32_t thing_grow_impl(Thing *self, int32_t by) {
    (void)self;
    return by / 2;
}

int32_t rock_grow_impl(Rock *self, int32_t by) {
    (void)self;
    return by / 4;
}

float rock_radius_impl(const Rock *self) {
    return (float)rock_get_weight(self);
}

const char *thing_describe_impl(Thing *self, const char *word, Op op, Vec2 where, RefBytes data,
                                Thing *other) {
    RefString *text = ref_string_create_format(
        "%s %s %s %d %d %s", thing_get_name(self), word ? word : "(none)", op_name(op),
        (int)where.y, (int)data.size, other ? thing_get_name(other) : "(none)");
    return text ? ref_string_get_value(text) : NULL;
}

Grid thing_spread_impl(const Thing *self, Grid grid) {
    (void)self;
    grid.cells[0] = grid.cells[11];
    return grid;
}

Thing *thing_spawn_impl(Thing *self, const char *name) {
    (void)self;
    return thing_create(name);
}

Thing *thing_following_impl(Thing *self) {
    return thing_get_next(self);
}

void thing_rename_impl(Thing *self, const char *name) {
    thing_set_name(self, name);
}

bool branch_on_init(Branch *self) {
    return strcmp(branch_get_name(self), "refused") != 0;
}

bool branch_lacks_impl(Branch *self, Ref *anything) {
    (void)self;
    return !anything;
}
