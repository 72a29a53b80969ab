#ifndef NODE_H
#define NODE_H

#include "engine.h"

/* An autoreleased copy of the list of children, which keeps them while they come and go. */
Nodes *node_list_children(const Node *self);

/* Steps the actions of the node and of all below it. */
void node_update(Node *self);

#endif
