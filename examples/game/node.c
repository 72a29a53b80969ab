/* The tree. refgen keeps each node's parent, so only the actions need any code. */
#include "engine.h"

void node_remove_impl(Node *self) {
    if (node_get_parent(self)) {
        node_children_remove(node_get_parent(self), self);
    }
}

bool node_run_impl(Node *self, Action *action) {
    return node_actions_append(self, action_clone(action));
}

void node_update_impl(Node *self) {
    REF_AUTO Node *kept = ref_retain(self); /* an action may take it from its parent */
    REF_EACH(action, node_actions, self) {
        if (!action_step(action, self)) {
            node_actions_remove(self, action);
        }
    }
    REF_EACH(child, node_children, self) {
        node_update(child);
    }
}
