/* Where nodes are, and which of them are selected. Only the stage's children can be. */
#include "model.h"

#include <math.h>

/* Even a star or an empty group is this far across, so that a click can hit it. */
static const float LEAST_SIZE = 8;

static Area area_of_sprite(const Sprite *sprite) {
    Vec2 size = sprite ? sprite_get_size(sprite) : (Vec2){0, 0};
    float radians = sprite ? sprite_get_angle(sprite) * 3.14159265F / 180 : 0;
    float along = fabsf(cosf(radians)), across = fabsf(sinf(radians));
    float x = fmaxf(size.x * along + size.y * across, LEAST_SIZE) / 2;
    float y = fmaxf(size.x * across + size.y * along, LEAST_SIZE) / 2;
    return (Area){-x, -y, x, y};
}

Area editor_bounds_impl(const Editor *self, Node *node) {
    const Area nothing = {INFINITY, INFINITY, -INFINITY, -INFINITY};
    bool is_group = !sprite_cast(node) && node_children_count(node);
    Area all = is_group ? nothing : area_of_sprite(sprite_cast(node));
    REF_EACH(child, node_children, node) {
        Area part = editor_bounds(self, child);
        all = (Area){fminf(all.left, part.left), fminf(all.top, part.top),
                     fmaxf(all.right, part.right), fmaxf(all.bottom, part.bottom)};
    }
    Vec2 at = node_get_position(node);
    return (Area){at.x + all.left, at.y + all.top, at.x + all.right, at.y + all.bottom};
}

static bool contains(Area outer, Area inner) {
    return outer.left <= inner.left && inner.right <= outer.right && outer.top <= inner.top &&
           inner.bottom <= outer.bottom;
}

Node *editor_pick_impl(const Editor *self, Vec2 point) {
    Node *top = NULL;
    REF_EACH(node, node_children, stage_of(self)) {
        if (contains(editor_bounds(self, node), (Area){point.x, point.y, point.x, point.y})) {
            top = node;
        }
    }
    return top;
}

void editor_select_within_impl(Editor *self, Area area) {
    REF_EACH(node, node_children, stage_of(self)) {
        if (contains(area, editor_bounds(self, node))) {
            editor_selection_add(self, node);
        }
    }
}

/* Selects what comes onto the stage and drops what goes, be it by a command, an undo or a redo. */
void update_selection(RefChange change, Ref *object, const RefField *field, void *context) {
    (void)field;
    Editor *self = context;
    Node *stage = stage_of(self), *node = node_cast(object);
    if (change == REF_CHANGE_ENTERED && node && node_get_parent(node) == stage) {
        editor_selection_add(self, node);
    } else if (node == stage) {
        REF_EACH(selected, editor_selection, self) {
            if (node_get_parent(selected) != stage) {
                editor_selection_remove(self, selected);
            }
        }
    }
}
