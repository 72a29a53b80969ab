/* The tree. Its fields are readonly, so only these functions change it. */
#include "node.h"

bool node_add_impl(Node *self, Node *child) {
    for (const Node *above = self; above; above = node_get_parent(above)) {
        if (above == child) {
            return false;
        }
    }
    if (!node_priv_children_append(self, child)) {
        return false;
    }
    node_remove(child); /* the old parent lets go only now that the new one holds it */
    return node_priv_set_parent(child, self);
}

void node_remove_impl(Node *self) {
    Node *parent = node_get_parent(self);
    if (parent) {
        node_priv_set_parent(self, NULL); /* first, since the removal may destroy it */
        node_priv_children_remove(parent, self);
    }
}

bool node_run_impl(Node *self, Action *action) {
    return node_priv_actions_append(self, action_clone(action));
}

void node_draw_impl(const Node *self, SDL_Renderer *renderer, Vec2 origin) {
    Vec2 at = node_get_position(self);
    REF_EACH(child, node_children, self) {
        node_draw(child, renderer, (Vec2){origin.x + at.x, origin.y + at.y});
    }
}

Nodes *node_list_children(const Node *self) {
    Nodes *children = nodes_create();
    REF_EACH(child, node_children, self) {
        if (!children || !nodes_append(children, child)) {
            return NULL;
        }
    }
    return children;
}

void node_update(Node *self) {
    for (size_t i = 0; i < node_actions_count(self);) {
        if (action_step(node_actions_at(self, i), self)) {
            i++;
        } else {
            node_priv_actions_remove_at(self, i);
        }
    }
    REF_EACH(child, nodes, node_list_children(self)) {
        node_update(child);
    }
}
