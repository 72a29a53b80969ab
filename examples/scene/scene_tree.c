#include "scene_tree.h"

#include <string.h>

static bool is_within(const Node *node, const Node *ancestor) {
    while (node && node != ancestor) {
        node = node_get_parent(node);
    }
    return node != NULL;
}

bool node_add_child(Node *self, Node *child) {
    if (!child || is_within(self, child)) {
        return false;
    }
    if (node_get_parent(child) == self) {
        return true;
    }
    size_t index = node_children_count(self);
    while (index > 0 && node_get_z(node_children_at(self, index - 1)) > node_get_z(child)) {
        index--;
    }
    /* The new parent takes hold before the old one lets go. */
    if (!node_priv_children_insert(self, index, child)) {
        return false;
    }
    node_remove_from_parent(child);
    return node_priv_set_parent(child, self);
}

bool node_remove_child(Node *self, Node *child) {
    if (!child || node_get_parent(child) != self) {
        return false;
    }
    node_priv_set_parent(child, NULL); /* first, since the removal may destroy it */
    return node_priv_children_remove(self, child);
}

void node_remove_from_parent(Node *self) {
    Node *parent = node_get_parent(self);
    if (parent) {
        node_remove_child(parent, self);
    }
}

static int compare_z(Node *a, Node *b, void *context) {
    (void)context;
    return (node_get_z(a) > node_get_z(b)) - (node_get_z(a) < node_get_z(b));
}

bool node_set_z(Node *self, int32_t z) {
    int32_t old_z = node_get_z(self);
    Node *parent = node_get_parent(self);
    node_priv_set_z(self, z);
    if (parent && !node_priv_children_sort(parent, compare_z, NULL)) {
        node_priv_set_z(self, old_z);
        return false;
    }
    return true;
}

Node *node_find_child(const Node *self, const char *name) {
    for (size_t i = 0; i < node_children_count(self); i++) {
        Node *child = node_children_at(self, i);
        if (strcmp(node_get_name(child), name) == 0) {
            return child;
        }
    }
    return NULL;
}

static bool collect(Node *node, NodeList *nodes) {
    bool collected = node_list_append(nodes, node);
    for (size_t i = 0; collected && i < node_children_count(node); i++) {
        collected = collect(node_children_at(node, i), nodes);
    }
    return collected;
}

bool node_update_tree(Node *root, float dt) {
    REF_POOL_SCOPE("update");
    /* The list holds every node until the scope ends, so a node can remove itself. */
    NodeList *nodes = node_list_create();
    if (!nodes || !collect(root, nodes)) {
        return false;
    }
    for (size_t i = 0; i < node_list_count(nodes); i++) {
        Node *node = node_list_at(nodes, i);
        if (is_within(node, root)) {
            node_update(node, dt);
        }
    }
    return true;
}

static void draw_from(Node *node, Vec2 origin) {
    Vec2 position = node_get_position(node);
    Vec2 at = {origin.x + position.x, origin.y + position.y};
    size_t count = node_children_count(node);
    size_t i = 0;
    for (; i < count && node_get_z(node_children_at(node, i)) < 0; i++) {
        draw_from(node_children_at(node, i), at);
    }
    node_draw(node, at);
    for (; i < count; i++) {
        draw_from(node_children_at(node, i), at);
    }
}

void node_draw_tree(Node *root) {
    draw_from(root, (Vec2){0, 0});
}
