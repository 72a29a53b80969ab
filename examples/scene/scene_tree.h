/* What keeps a scene a tree: each node has one parent, and children stay in order of z. */
#ifndef SCENE_TREE_H
#define SCENE_TREE_H

#include "scene.h"

/** Moves `child` under `self`. False, with no change, if it is NULL or would contain itself. */
bool node_add_child(Node *self, Node *child);

/** Destroys `child`, unless something else holds it. False if it is not a child of `self`. */
bool node_remove_child(Node *self, Node *child);

void node_remove_from_parent(Node *self);

bool node_set_z(Node *self, int32_t z);

/** The first child with this name, borrowed, or NULL. */
Node *node_find_child(const Node *self, const char *name);

/** Updates `root` and all below it, parents first. An update may add, move and remove nodes. */
bool node_update_tree(Node *root, float dt);

/** Draws `root` and all below it, back to front. */
void node_draw_tree(Node *root);

#endif
